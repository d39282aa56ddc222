package mode

import (
	"fmt"

	"pathlab/internal/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// Atlas is a family of maps. In the window, modes of one family share a world.
type Atlas struct {
	// Pixels says that a tile is one pixel of a continuous world, and is only free or blocked.
	Pixels     bool
	Generators []maps.Generator
	Seeded     []string  // the generators whose map depends on the seed
	Size       grid.Size // of a generated map, by default
	SizeHelp   string
	// Resize fits a map from a file to --size, or says why not.
	Resize func(maps.Map, grid.Size) (maps.Map, error)
	// Ends checks the start and the goal that were given, and chooses those that were not.
	Ends func(w *World, pause func()) (start, goal grid.Pos, err error)
}

// Names lists the built-in maps.
func (a Atlas) Names() []string {
	names := make([]string, len(a.Generators))
	for i, g := range a.Generators {
		names[i] = g.Name
	}
	return names
}

// Tiles is the atlas of the grid modes.
func Tiles() Atlas {
	size := grid.Size{W: 40, H: 36}
	return Atlas{
		Generators: maps.Generators(), Seeded: []string{"terrain", "maze", "specials"}, Size: size, Ends: tileEnds,
		SizeHelp: fmt.Sprintf("The size of a generated map, in tiles; auto is %v", size),
		Resize: func(m maps.Map, _ grid.Size) (maps.Map, error) {
			return m, fmt.Errorf("the map is %v, and --size is for generated maps; leave it out, or shrink an image with --cell", m.Grid.Size)
		},
	}
}

func tileEnds(w *World, _ func()) (start, goal grid.Pos, err error) {
	for i, given := range []*grid.Pos{w.GivenStart, w.GivenGoal} {
		if given != nil {
			if err := w.Grid.CheckEnd(*given); err != nil {
				return start, goal, &setting.Error{Name: []string{"start", "goal"}[i], Err: err}
			}
		}
	}
	if w.GivenStart != nil && w.GivenGoal != nil {
		return *w.GivenStart, *w.GivenGoal, nil
	}
	switch g := grid.NewGraph(w.Grid, grid.Four); {
	case w.GivenStart != nil:
		return *w.GivenStart, g.FarFrom(*w.GivenStart), nil
	case w.GivenGoal != nil:
		return g.FarFrom(*w.GivenGoal), *w.GivenGoal, nil
	default:
		if start, goal, err = g.FarApart(); err != nil {
			err = fmt.Errorf("%s: %w", w.Name(), err)
		}
		return start, goal, err
	}
}
