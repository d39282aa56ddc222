package robot_test

import (
	"fmt"
	"log"

	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Three robots drive straight ahead for a second. Then a controller takes them to the goal.
func Example() {
	field := robot.NewField(grid.New(grid.Size{W: 400, H: 200}), nil)
	formation, err := robot.NewFormation(robot.Triangle, 3, 50)
	if err != nil {
		log.Fatal(err)
	}
	start, goal := robot.Vec{X: 100, Y: 100}, robot.Vec{X: 300, Y: 100}
	task, err := robot.NewTask(field, formation, robot.DefaultConfig(), start, goal, nil)
	if err != nil {
		log.Fatal(err)
	}

	var episode robot.Episode
	episode.Reset(task, random.New(1, 0), robot.Exact)
	ahead := robot.Command{Drives: true, Wheels: robot.Wheels{Left: 30, Right: 30}}
	for range 10 {
		if err := episode.Step([]robot.Command{ahead, ahead, ahead}); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("centre: %.0f\n", robot.CentreOf(episode.Poses))

	controller := robot.NewFollow(&episode)
	for !episode.Done() {
		controller.Tick()
	}
	fmt.Println("arrived:", episode.Status() == robot.Arrived, "contacts:", episode.Contacts)
	// Output:
	// centre: {130 100}
	// arrived: true contacts: 0
}

// A TurtleBot3 Burger with a lidar crosses a room of 6 m by 3, mapped at 5 cm a pixel, among four movers.
func ExampleBurger() {
	const pixelsPerMetre = 20
	field := robot.NewField(grid.New(grid.Size{W: 6 * pixelsPerMetre, H: 3 * pixelsPerMetre}), nil)
	config := robot.Burger().Scaled(pixelsPerMetre)
	config.Rays = 360
	config.Fan = 360
	config.Movers = 4
	lone, err := robot.NewFormation(robot.Line, 1, robot.BurgerSpacing*pixelsPerMetre)
	if err != nil {
		log.Fatal(err)
	}
	start, goal, err := robot.DefaultEnds(field, lone, config, nil)
	if err != nil {
		log.Fatal(err)
	}
	task, err := robot.NewTask(field, lone, config, start, goal, nil)
	if err != nil {
		log.Fatal(err)
	}

	var episode robot.Episode
	episode.Reset(task, random.New(1, 0), robot.Exact)
	controller := robot.NewFollow(&episode)
	for !episode.Done() {
		controller.Tick()
	}
	fmt.Printf("route: %.0f m\n", task.RouteLength()/pixelsPerMetre)
	fmt.Println("clean:", episode.Score().Clean(), "ranges:", len(episode.Readings[0].Ranges))
	// Output:
	// route: 6 m
	// clean: true ranges: 360
}
