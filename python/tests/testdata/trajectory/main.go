// Trajectory steps the libraries directly, with no server, for the Python tests to compare with.
// It reads a seed and actions as JSON, and writes each step's outcome.
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/learn/navigation"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

type input struct {
	Seed   uint64
	Grid   []int
	Robots [][][2]float32
}

type robotStep struct {
	Observation, Rewards []float32
	Poses                [][3]float64
}

type gridStep struct {
	State  int
	Reward float64
}

func main() {
	var in input
	if err := json.NewDecoder(os.Stdin).Decode(&in); err != nil {
		log.Fatal(err)
	}
	out := struct {
		Grid   []gridStep
		Robots []robotStep
	}{Grid: walk(in), Robots: drive(in)}
	if err := json.NewEncoder(os.Stdout).Encode(out); err != nil {
		log.Fatal(err)
	}
}

// walk slips across an open map.
func walk(in input) (steps []gridStep) {
	g := grid.BuildGraph(grid.New(grid.Size{W: 30, H: 30}), grid.Eight, nil)
	start, goal := g.Cell(grid.Pos{X: 1, Y: 1}), g.Cell(grid.Pos{X: 28, Y: 28})
	plain := gridtest.Must(gridworld.New(g, start, goal, gridworld.Cost, nil))
	field := gridtest.Must(planners.NewField(g, grid.TerrainCost, goal, nil))
	env := gridtest.Must(gridworld.NewSlippery(plain, field, 0.5, 1, nil))
	source := random.New(in.Seed, 0)
	step := gridStep{State: int(start)}
	for _, action := range in.Grid {
		step.State, step.Reward = env.Step(step.State, action, source)
		if step.State == learn.End {
			break
		}
		steps = append(steps, step)
	}
	return steps
}

// drive takes three noisy robots among movers on the arena.
func drive(in input) (steps []robotStep) {
	body := robot.DefaultConfig()
	body.Noise = 0.1
	body.Movers = 4
	field := robot.NewField(maps.Arenas()[0].Make(maps.ArenaSize, 1), nil)
	formation := gridtest.Must(robot.NewFormation(robot.Triangle, 3, 50))
	start, goal := robot.Vec{X: 80, Y: 150}, robot.Vec{X: 700, Y: 150}
	task := gridtest.Must(robot.NewTask(field, formation, body, start, goal, nil))
	env := gridtest.Must(navigation.NewEnv(navigation.DefaultEnvConfig(task)))
	if err := env.ResetEpisode(0, task, in.Seed, 0); err != nil {
		log.Fatal(err)
	}
	for _, pairs := range in.Robots {
		var actions []navigation.Action
		for _, pair := range pairs {
			actions = append(actions, navigation.Action{Speed: pair[0], Turn: pair[1]})
		}
		if err := env.Step(actions); err != nil {
			log.Fatal(err)
		}
		step := robotStep{
			Observation: slices.Clone(env.SharedObservations()),
			Rewards:     slices.Clone(env.SharedRewards()),
		}
		for _, pose := range env.SharedEpisode(0).Poses {
			step.Poses = append(step.Poses, [3]float64{pose.X, pose.Y, pose.Heading})
		}
		steps = append(steps, step)
	}
	return steps
}
