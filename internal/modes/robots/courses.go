package robots

import (
	"fmt"

	"pathlab/internal/job"
	"pathlab/internal/setup"
	"pathlab/internal/store/memo"
	"pathlab/internal/view"
	"pathlab/learn/navigation"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

const courseMap = "course"

// onCourses reports whether a neural learner would train on fresh courses, and not on the setup's own map.
func onCourses(s setup.Setup) bool { return s.Value("map") == courseMap }

// checkCoursesFit refuses courses so large that those which a training keeps would not fit in memory.
func checkCoursesFit(size grid.Size) error {
	const kept, bytesPerPixel = 100, 10
	what := fmt.Sprintf("training on courses of %v", size)
	return job.CheckMemory(kept*bytesPerPixel*int64(size.Cells()), what, "use a smaller --size")
}

// coursesFor makes courses of a setup's size, for its robots.
func coursesFor(s setup.Setup, shape robot.Formation) navigation.Courses {
	generator, _ := atlas.Generator(courseMap)
	size := s.Tiles.Size
	body := optionsOf(s).body.Config
	return func(seed uint64, yield work.Yield) (*robot.Task, error) {
		m, err := generator.BuildMap(size, seed, yield)
		if err != nil {
			return nil, err
		}
		field := robot.NewField(m.Grid, yield)
		rememberTiles(field, m.Grid)
		start, goal := view.Middle(*m.Start), view.Middle(*m.Goal)
		return robot.NewTask(field, shape, body, robot.Vec(start), robot.Vec(goal), yield)
	}
}

// trainingTiles holds the map of each field in training, to draw it by.
var trainingTiles memo.Table[robot.Field, *grid.Grid]

// rememberTiles returns the tiles of a field, which are the given ones if it is new.
func rememberTiles(field *robot.Field, tiles *grid.Grid) *grid.Grid {
	known, _ := trainingTiles.Get(field, func() (*grid.Grid, error) { return tiles, nil })
	return known
}
