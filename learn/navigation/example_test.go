package navigation_test

import (
	"fmt"
	"log"

	"pathlab/learn/navigation"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// course is the task of three standard robots on the random course of a seed.
func course(seed uint64, yield work.Yield) (*robot.Task, error) {
	formation, err := robot.NewFormation(robot.Triangle, 3, 50)
	if err != nil {
		return nil, err
	}
	m := maps.Course(maps.ArenaSize, seed)
	vec := func(p *grid.Pos) robot.Vec { return robot.Vec{X: float64(p.X), Y: float64(p.Y)} }
	field := robot.NewField(m.Grid, yield)
	return robot.NewTask(field, formation, robot.DefaultConfig(), vec(m.Start), vec(m.Goal), yield)
}

// The shipped policy crosses a course that it has never seen.
func Example() {
	task, err := course(1, nil)
	if err != nil {
		log.Fatal(err)
	}
	scores, err := robot.Evaluation{Task: task, Episodes: 10, Seed: 1}.Run(navigation.Shipped().NewController, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("arrivals:", robot.Summarize(scores).Arrivals)
	// Output: arrivals: 10
}

// Robots that only ever turn on the spot run out of time.
func ExampleEnv() {
	task, err := course(1, nil)
	if err != nil {
		log.Fatal(err)
	}
	env, err := navigation.NewEnv(navigation.DefaultEnvConfig(task))
	if err != nil {
		log.Fatal(err)
	}
	env.Reset(1)
	for env.Status(0) == robot.Running {
		if err := env.Step([]navigation.Action{{Turn: 1}, {Turn: 1}, {Turn: -1}}); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(env.Features()[8:12])
	fmt.Println("timed out:", env.Status(0) == robot.TimedOut)
	// Output:
	// [ray_8 goal_ahead goal_aside goal_distance]
	// timed out: true
}

// A training, cut to two iterations on one course. For a policy that works, set Courses to the function course
// instead of Tasks, and leave the rest of the config as it is.
func ExampleTrainer() {
	task, err := course(1, nil)
	if err != nil {
		log.Fatal(err)
	}
	config := navigation.DefaultConfig()
	config.Tasks = []*robot.Task{task}
	config.Robots = 12
	config.PPO.Iterations = 2
	config.ValidationEpisodes = 1
	trainer, err := navigation.NewTrainer(config, nil)
	if err != nil {
		log.Fatal(err)
	}
	for !trainer.Done() {
		if err := trainer.Iterate(nil); err != nil {
			log.Fatal(err)
		}
	}
	for _, record := range trainer.Records(trainer.Best(), 0) {
		fmt.Println(record.Iteration, record.Samples, record.Validation.CleanSuccess)
	}
	// Output:
	// 1 768 0
	// 2 1536 0
}
