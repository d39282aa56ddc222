package planners_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/sim/grid"
)

func TestOnDemandOraclesMatchTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gridtest.Random(t)
		g, start, goal := p.Graph()
		toGoal := gridtest.Must(planners.NewOnDemand(g, goal))
		toStart := gridtest.Must(toGoal.ForGoal(start))
		toStart.Distance(goal) // the two share a search
		checkOracle(t, g, toGoal, p.Distances(false))
		p.Goal = p.Start
		checkOracle(t, g, toStart, p.Distances(false))
	})
}

func TestOnDemandSearchesOnceForAWholePath(t *testing.T) {
	o := gridtest.Must(planners.NewOnDemand(grid.NewGraph(gridtest.Draw("....."), grid.Four), 4))
	for c := range grid.Cell(5) {
		o.Distance(c)
		if o.Expanded() != 4 {
			t.Errorf("after cell %d, it has expanded %d tiles", c, o.Expanded())
		}
	}
}

func TestOnDemandChecksItsArguments(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw("..."), grid.Four)
	if _, err := planners.NewOnDemand(g, -1); !errors.Is(err, planners.ErrOffMap) {
		t.Errorf("goal -1: %v", err)
	}
	if _, err := gridtest.Must(planners.NewOnDemand(g, 0)).ForGoal(3); !errors.Is(err, planners.ErrOffMap) {
		t.Errorf("goal 3: %v", err)
	}
	if _, err := planners.NewOnDemand(nil, 0); !errors.Is(err, planners.ErrNoGraph) {
		t.Errorf("with no graph: %v", err)
	}
}
