package formation

import (
	"math"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// posed has the goal at 400,100, and robot 0 at 100,100 with one neighbour 50 px east and one 80 px south.
func posed(walls ...grid.Pos) *robot.Episode {
	g, e := grid.New(grid.Size{W: 500, H: 300}), &robot.Episode{}
	for _, wall := range walls {
		g.Set(wall, grid.Obstacle)
	}
	e.Reset(gridtest.Must(robot.NewTask(robot.NewField(g, nil), robot.NewFormation(robot.Triangle, 3, 50), robot.DefaultConfig(),
		robot.Vec{X: 200, Y: 200}, robot.Vec{X: 400, Y: 100}, nil)), random.New(1, 0), false)
	e.Poses = []robot.Pose{{Vec: robot.Vec{X: 100, Y: 100}}, {Vec: robot.Vec{X: 150, Y: 100}, Heading: math.Pi}, {Vec: robot.Vec{X: 100, Y: 180}}}
	return e
}

func TestClassicReward(t *testing.T) {
	e := posed()
	if got := ClassicReward(e, 0); got != 30000/300+100-10-1 {
		t.Error(got)
	}
	if e.Poses[0].Vec = e.Goal; ClassicReward(e, 0) != 30000-10-10-1 {
		t.Error(ClassicReward(e, 0))
	}
}

func TestClassicStateHoldsExactlyItsParts(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*robot.Episode)
		seen   bool
	}{
		"own heading":           {func(e *robot.Episode) { e.Poses[0].Heading = 0.5 }, true},
		"within its bucket":     {func(e *robot.Episode) { e.Poses[0].Heading = 0.3 }, false},
		"goal in another 90°":   {func(e *robot.Episode) { e.Goal = robot.Vec{X: 120, Y: 130} }, true},
		"goal in the same 90°":  {func(e *robot.Episode) { e.Goal = robot.Vec{X: 130, Y: 120} }, false},
		"neighbour too close":   {func(e *robot.Episode) { e.Poses[1].X = 134 }, true},
		"still in range":        {func(e *robot.Episode) { e.Poses[1].X = 136 }, false},
		"neighbour too far":     {func(e *robot.Episode) { e.Poses[1].X = 166 }, true},
		"neighbour's direction": {func(e *robot.Episode) { e.Poses[2].X = 160 }, true},
		"neighbour's heading":   {func(e *robot.Episode) { e.Poses[2].Heading = -1 }, true},
	} {
		e := posed()
		before := ClassicState(e, 0)
		if c.change(e); (ClassicState(e, 0) != before) != c.seen || ClassicState(e, 0) >= 8*2*(3*8*8)*(3*8*8) {
			t.Errorf("%s: %d became %d", name, before, ClassicState(e, 0))
		}
	}
}

func TestClassicActionsAndFirstUpdate(t *testing.T) {
	e := posed(grid.Pos{X: 118, Y: 100}, grid.Pos{X: 85, Y: 100}, grid.Pos{X: 100, Y: 125})
	crew := Crew{Config: DefaultConfig(Classic), Brain: NewBrain(DefaultConfig(Classic), 3)}
	crew.Begin(e, random.New(1, 0), &Lesson{Iterations: 1000})
	// East is blocked. West is as near but outside the fan, and south is beyond 20 px.
	if len(crew.Brain) != 3 || crew.members[0].offered != learn.All(11)&^1 {
		t.Fatalf("%d tables, and the actions %b", len(crew.Brain), crew.members[0].offered)
	}
	crew.Tick(e) // the straight start, at the cruising speed
	if got, want := crew.Brain[0].Row(0)[straight], 0.7*ClassicReward(e, 0); math.Abs(e.Poses[0].X-103.78) > 1e-9 || got != want {
		t.Errorf("at %v the value is %v, want %v", e.Poses[0], got, want)
	}
}

func TestMergeIsTheVisitWeightedMean(t *testing.T) {
	brains := make([]Brain, 3)
	for i, entry := range []struct {
		state  State
		value  float64
		visits uint32
	}{{7, 10, 1}, {7, 20, 3}, {9, 5, 2}} {
		brains[i] = NewBrain(DefaultConfig(Guided), 3)
		table := brains[i][0]
		row := table.Number(entry.state)
		table.Update(row, 2, entry.value, 1)
		table.Visits[row*headings+2] = entry.visits
	}
	Merge(brains)
	for _, brain := range brains {
		if table := brain[0]; table.Row(table.Number(7))[2] != 17.5 || table.Row(table.Number(9))[2] != 5 || slices.Max(table.Visits) != 0 {
			t.Errorf("%v", table.Values())
		}
	}
}
