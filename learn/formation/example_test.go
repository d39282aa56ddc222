package formation_test

import (
	"fmt"
	"log"

	"pathlab/learn/formation"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Three robots train for 200 episodes, and then cross the map without exploring.
func Example() {
	const iterations = 200
	task := openGround()
	config := formation.DefaultConfig(formation.Guided{})
	tables, err := formation.NewTables(config.Learner, len(task.Slots))
	check(err)
	team, err := formation.NewTeam(config, tables)
	check(err)

	source := random.New(1, 0)
	var episode robot.Episode
	for i := range iterations {
		episode.Reset(task, source, robot.Jittered)
		check(team.BeginTraining(&episode, source, formation.Progress{Iteration: i, Iterations: iterations}))
		for !episode.Done() {
			team.Tick()
		}
	}

	episode.Reset(task, source, robot.Exact)
	greedy, err := formation.Greedy(config, tables, &episode, source)
	check(err)
	for !episode.Done() {
		greedy.Tick()
	}
	fmt.Println("clean success:", episode.Score().Clean())
	// Output: clean success: true
}

// Any code may choose the actions. The guided learner's action 0 is to go along the route.
func ExampleEnv() {
	config := formation.DefaultConfig(formation.Guided{})
	env, err := formation.NewEnv(config.Learner.Formulate(config))
	check(err)
	var episode robot.Episode
	episode.Reset(openGround(), random.New(1, 0), robot.Exact)
	env.Reset(&episode)

	actions := []int{0, 0, 0}
	status := robot.Running
	for status == robot.Running {
		for who := range actions {
			env.Sense(who) // a policy would choose from what this returns
		}
		status, err = env.Step(actions)
		check(err)
	}
	fmt.Println("arrived:", status == robot.Arrived, "ticks:", episode.Ticks)
	// Output: arrived: true ticks: 47
}

func openGround() *robot.Task {
	field := robot.NewField(grid.New(grid.Size{W: 400, H: 200}), nil)
	triangle, err := robot.NewFormation(robot.Triangle, 3, 50)
	check(err)
	start, goal := robot.Vec{X: 100, Y: 100}, robot.Vec{X: 300, Y: 100}
	task, err := robot.NewTask(field, triangle, robot.DefaultConfig(), start, goal, nil)
	check(err)
	return task
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
