package worlds_test

import (
	"fmt"
	"log"

	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Four worlds train side by side, and merge their tables every ten iterations.
func Example() {
	field := robot.NewField(grid.New(grid.Size{W: 400, H: 200}), nil)
	triangle, err := robot.NewFormation(robot.Triangle, 3, 50)
	check(err)
	start, goal := robot.Vec{X: 100, Y: 100}, robot.Vec{X: 300, Y: 100}
	task, err := robot.NewTask(field, triangle, robot.DefaultConfig(), start, goal, nil)
	check(err)

	team := formation.DefaultConfig(formation.Guided{})
	config := worlds.Config{Team: team, Worlds: 4, Exchange: worlds.Merge, MergeEvery: 10, Schedule: 200, Seed: 1}
	trainer, err := worlds.New(config, task)
	check(err)
	check(trainer.Train(200, nil))

	greedy := func(e *robot.Episode, source *random.Source) (robot.Controller, error) {
		return formation.Greedy(team, trainer.Worlds[0].Tables, e, source)
	}
	scores, err := robot.Evaluation{Task: task, Episodes: 10, Seed: 2}.Run(greedy, nil)
	check(err)
	fmt.Println("merges:", worlds.Exchanges(trainer.History))
	fmt.Println("arrivals:", robot.Summarize(scores).Arrivals)
	// Output:
	// merges: 20
	// arrivals: 10
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
