package robots

import (
	"errors"
	"fmt"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

func (m *robots) Atlas() mode.Atlas {
	return mode.Atlas{
		Pixels: true, Generators: maps.Arenas(), Seeded: []string{"blocks"}, Size: maps.ArenaSize, Ends: m.ends,
		SizeHelp: "Rescale the map to this many pixels; thin walls survive",
		Resize: func(original maps.Map, size grid.Size) (maps.Map, error) {
			scale := func(p *grid.Pos) *grid.Pos {
				if p == nil {
					return nil
				}
				return &grid.Pos{X: p.X * size.W / original.Grid.W, Y: p.Y * size.H / original.Grid.H}
			}
			return maps.Map{Grid: maps.Rescale(original.Grid, size), Start: scale(original.Start), Goal: scale(original.Goal)}, nil
		},
	}
}

// fieldCache keeps the field of the latest map, which both placing the ends and each run need.
type fieldCache struct {
	revision *mode.Revision
	field    *robot.Field
}

func (c *fieldCache) of(w *mode.World, pause func()) *robot.Field {
	if revision := w.Revision; c.revision != revision {
		*c = fieldCache{revision, robot.NewField(w.Grid, pause)}
	}
	return c.field
}

func vec(p grid.Pos) robot.Vec { return robot.Vec{X: float64(p.X), Y: float64(p.Y)} }

// ends puts the formation near the left edge of a built-in map. On any other, it finds far-apart
// places that the whole formation can travel between. Whether given ends can be used, the task checks.
func (m *robots) ends(w *mode.World, pause func()) (start, goal grid.Pos, err error) {
	if err := m.check(); err != nil {
		return start, goal, err
	}
	if w.BuiltIn() {
		inset := int(m.formation().Extent().X + m.body.Radius + 34)
		start, goal = grid.Pos{X: inset, Y: w.Grid.H / 2}, grid.Pos{X: w.Grid.W - inset, Y: w.Grid.H / 2}
	} else if w.GivenStart == nil || w.GivenGoal == nil {
		start, goal, err = m.farApart(w, pause)
	}
	if w.GivenStart != nil {
		start = *w.GivenStart
	}
	if w.GivenGoal != nil {
		goal = *w.GivenGoal
	}
	return start, goal, err
}

func (m *robots) farApart(w *mode.World, pause func()) (start, goal grid.Pos, err error) {
	reach := m.formation().Reach() + m.body.Radius
	roomy, step := m.fields.of(w, pause).Roomy(reach)
	g := grid.NewGraph(roomy, grid.Four)
	if start, goal, err = g.FarApart(); err != nil {
		return start, goal, fmt.Errorf("%s has no free disc %.0f px across for the formation; enlarge it with --size, lower --spacing, or give --start and --goal", w.Name(), 2*reach)
	}
	for _, given := range []*grid.Pos{w.GivenStart, w.GivenGoal} {
		if given == nil {
			continue
		}
		if coarse := (grid.Pos{X: given.X / step, Y: given.Y / step}); roomy.CheckEnd(coarse) == nil {
			start, goal = g.FarFrom(coarse), g.FarFrom(coarse)
		}
	}
	return grid.Pos{X: start.X * step, Y: start.Y * step}, grid.Pos{X: goal.X * step, Y: goal.Y * step}, nil
}

// arena is a task with the map to draw it on.
type arena struct {
	*robot.Task
	world *mode.World
	route []robot.Vec
}

func (m *robots) newArena(w *mode.World, field *robot.Field, pause func()) (arena, error) {
	task, err := robot.NewTask(field, m.formation(), m.body, vec(w.Start), vec(w.Goal), pause)
	if place, ok := errors.AsType[*robot.PlaceError](err); ok {
		return arena{}, &setting.Error{Name: string(place.Place), Err: errors.New(place.Reason)}
	}
	return arena{task, w, task.Route.Trace(task.Start, task.Goal)}, nil
}

// arenas returns the world's own, and then any extra ones for training.
func (m *robots) arenas(w *mode.World, pause func()) ([]arena, error) {
	own, err := m.newArena(w, m.fields.of(w, pause), pause)
	all := []arena{own}
	for i := 1; err == nil && m.learns() && m.command != replaying && i <= m.extraMaps; i++ {
		extra := mode.NewWorld(w.Atlas)
		extra.Map.Path, extra.MapSeed = "blocks", w.MapSeed+i
		if err = extra.Load(nil, pause); err == nil {
			all = append(all, arena{})
			all[i], err = m.newArena(extra, robot.NewField(extra.Grid, pause), pause)
		}
	}
	return all, err
}
