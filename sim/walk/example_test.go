package walk_test

import (
	"fmt"
	"math"

	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/walk"
)

// rowOracle gives distances along a single row of floor. Package planners has oracles for any map.
type rowOracle struct{ goal grid.Cell }

func (o rowOracle) Distance(c grid.Cell) grid.Cost {
	steps := max(c-o.goal, o.goal-c)
	return grid.Cost(steps) * grid.Floor.EntryCost(grid.East)
}

// With no pull, four tiles take 4² steps on average. With a strong one they take 4. A step on floor takes 0.2.
func Example() {
	tiles, _ := grid.Parse(".....")
	model := &walk.Model{Graph: grid.NewGraph(tiles, grid.Four)}
	for _, beta := range []float64{0, 100} {
		model.Beta = beta
		mean, _ := model.ExpectedTime(0, 4, rowOracle{goal: 4}, nil)
		fmt.Printf("β = %v: %.1f\n", beta, mean)
	}
	// Output:
	// β = 0: 3.2
	// β = 100: 0.8
}

// In a corridor, the agent behind cannot pass the one in front, and so arrives second.
func ExampleSwarm() {
	tiles, _ := grid.Parse(".....")
	model := &walk.Model{Graph: grid.NewGraph(tiles, grid.Four), Beta: 2}
	agents := []walk.Agent{
		{Start: 0, Goal: 4, Oracle: rowOracle{goal: 4}},
		{Start: 1, Goal: 4, Oracle: rowOracle{goal: 4}},
	}
	swarm, _ := walk.NewSwarm(model, agents, walk.SwarmConfig{Arrival: walk.Leave}, random.New(1, 0))
	for !math.IsInf(swarm.Next(), 1) {
		event, _ := swarm.Step()
		if swarm.AtGoal(event.Agent) {
			fmt.Println("agent", event.Agent, "arrives")
		}
	}
	// Output:
	// agent 1 arrives
	// agent 0 arrives
}
