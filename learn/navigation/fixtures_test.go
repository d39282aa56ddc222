package navigation

import (
	"image"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

func triangle(robots int) robot.Formation {
	return gridtest.Must(robot.NewFormation(robot.Triangle, robots, 50))
}

// room is an open map with those walls.
func room(width, height int, walls ...image.Rectangle) *robot.Field {
	g := grid.New(grid.Size{W: width, H: height})
	for _, wall := range walls {
		for y := wall.Min.Y; y < wall.Max.Y; y++ {
			for x := wall.Min.X; x < wall.Max.X; x++ {
				g.Row(y)[x] = grid.Obstacle
			}
		}
	}
	return robot.NewField(g, nil)
}

// across is the task of crossing a field from left to right.
func across(field *robot.Field, robots int, body robot.Config) *robot.Task {
	start := robot.Vec{X: 60, Y: float64(field.H) / 2}
	goal := robot.Vec{X: float64(field.W) - 60, Y: start.Y}
	return gridtest.Must(robot.NewTask(field, triangle(robots), body, start, goal, nil))
}

// courseFor is the random course of a seed.
func courseFor(body robot.Config, seed uint64) *robot.Task {
	m := maps.Course(maps.ArenaSize, seed)
	vec := func(p *grid.Pos) robot.Vec { return robot.Vec{X: float64(p.X), Y: float64(p.Y)} }
	return gridtest.Must(robot.NewTask(robot.NewField(m.Grid, nil), triangle(3), body, vec(m.Start), vec(m.Goal), nil))
}

// smallFields have a pillar at one of a few places. They are made once, to keep the tests quick.
var smallFields = func() (fields []*robot.Field) {
	for top := 10; top < 90; top += 20 {
		fields = append(fields, room(220, 100, image.Rect(115, top, 125, top+10)))
	}
	return fields
}()

// smallConfig is a training that takes a few milliseconds an iteration.
func smallConfig(robots int) Config {
	body := robot.DefaultConfig()
	body.MaxTicks = 120
	var tasks []*robot.Task
	for _, field := range smallFields {
		tasks = append(tasks, across(field, robots, body))
	}
	c := DefaultConfig()
	c.Courses = func(seed uint64, _ work.Yield) (*robot.Task, error) { return tasks[seed%uint64(len(tasks))], nil }
	c.Variety.Movers = 1
	c.Robots = 54
	c.PPO.Hidden = []int{16}
	c.PPO.Horizon = 8
	c.PPO.Iterations = 20
	c.ValidationEpisodes = 2
	return c
}
