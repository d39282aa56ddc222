package planners_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/sim/grid"
)

func buildAll(g *grid.Graph, metric grid.Metric, goals []grid.Cell) []*planners.Field {
	return gridtest.Must(gridtest.Must(planners.NewFieldBuilder(g, metric, nil)).BuildAll(goals))
}

func TestFieldsMadeTogetherMatchTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		p.Moves = grid.Four
		g, start, goal := p.Graph()
		goals := slices.Repeat([]grid.Cell{start}, 2*planners.FieldsPerBatch)
		chosen := rapid.IntRange(0, len(goals)-1).Draw(t, "chosen")
		goals[chosen] = goal
		for _, metric := range []grid.Metric{grid.MoveCount, grid.TerrainCost} {
			checkOracle(t, g, buildAll(g, metric, goals)[chosen], p.Distances(metric == grid.MoveCount))
		}
	})
}

func TestFieldsMadeTogetherEqualThoseMadeSingly(t *testing.T) {
	size := grid.Size{W: 70, H: 50}
	for name, tiles := range map[string]*grid.Grid{
		"terrain":                maps.Terrain(size, 3),
		"open":                   grid.New(size),
		"a maze":                 maps.Maze(size, 3),
		"two columns":            grid.New(grid.Size{W: 2, H: 9}),
		"distances past 15 bits": gridtest.Draw(","+strings.Repeat("^", 2000), strings.Repeat("^", 2001)),
		"too many turns for the sweeps": gridtest.Draw(
			strings.Repeat("..#...", 200),
			strings.Repeat("..#..#", 200),
			strings.Repeat(".....#", 200),
		),
	} {
		g := grid.NewGraph(tiles, grid.Four)
		source := rand.New(rand.NewPCG(1, 0))
		goals := make([]grid.Cell, 50) // some are obstacles
		for i := range goals {
			goals[i] = grid.Cell(source.IntN(g.Cells()))
		}
		for _, metric := range []grid.Metric{grid.MoveCount, grid.TerrainCost} {
			for i, field := range buildAll(g, metric, goals) {
				if !reflect.DeepEqual(field, gridtest.Must(planners.NewField(g, metric, goals[i], nil))) {
					t.Errorf("%s, metric %d: the field of %v differs", name, metric, g.Pos(goals[i]))
				}
			}
		}
	}
}

func TestBuildAllRefusesAGoalOffTheMap(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw(".."), grid.Four)
	builder := gridtest.Must(planners.NewFieldBuilder(g, grid.MoveCount, nil))
	if _, err := builder.BuildAll([]grid.Cell{0, 2}); !errors.Is(err, planners.ErrOffMap) {
		t.Error(err)
	}
}
