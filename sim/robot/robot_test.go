package robot_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

func episode(g *grid.Grid, config robot.Config, robots int, start, goal robot.Vec) *robot.Episode {
	task := gridtest.Must(robot.NewTask(robot.NewField(g, nil), robot.NewFormation(robot.Triangle, robots, 50), config, start, goal, nil))
	e := &robot.Episode{}
	e.Reset(task, random.New(1, 0), false)
	return e
}

func open(robots int) *robot.Episode {
	return episode(grid.New(grid.Size{W: 400, H: 400}), robot.DefaultConfig(), robots, robot.Vec{X: 200, Y: 200}, robot.Vec{X: 300, Y: 200})
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

func TestKinematicsMatchTheClosedForms(t *testing.T) {
	const time = 3.0
	for name, c := range map[string]struct{ left, right, x, y, heading float64 }{
		"line":   {30, 30, 90, 0, 0},
		"spin":   {-5, 5, 0, 0, 2},
		"circle": {15, 30, 22.5 * math.Sin(time), 22.5 * (1 - math.Cos(time)), time}, // v = 22.5 and ω = 1
		"limit":  {900, 900, 150, 0, 0},
	} {
		e := open(1)
		for range 30 {
			e.Drive(0, c.left, c.right)
		}
		if p := e.Poses[0]; !near(p.X-200, c.x) || !near(p.Y-200, c.y) || !near(p.Heading, c.heading) {
			t.Errorf("%s: %+v", name, p)
		}
	}
}

func TestTheTurnRateLimitsSpinsAndWheels(t *testing.T) {
	e := open(1)
	e.TurnRate = 90
	whole := e.Spin(0, 1)
	if e.Drive(0, -500, 500); whole || !near(e.Poses[0].Heading, 2*math.Pi/20) {
		t.Errorf("two ticks turned %v", e.Poses[0].Heading)
	}
}

func scatter(t *rapid.T) (*grid.Grid, robot.Vec) {
	size := grid.Size{W: rapid.IntRange(1, 60).Draw(t, "w"), H: rapid.IntRange(1, 60).Draw(t, "h")}
	g, source := grid.New(size), random.New(rapid.Uint64().Draw(t, "seed"), 0)
	for range rapid.IntRange(0, 60).Draw(t, "pixels") {
		g.Set(grid.Pos{X: source.IntN(size.W), Y: source.IntN(size.H)}, grid.Obstacle)
	}
	return g, robot.Vec{X: source.Between(0, float64(size.W)), Y: source.Between(0, float64(size.H))}
}

// eachBlocked visits the corner of every blocked pixel, those around the map included.
func eachBlocked(g *grid.Grid, visit func(x, y float64)) {
	for y := -1; y <= g.H; y++ {
		for x := -1; x <= g.W; x++ {
			if g.At(grid.Pos{X: x, Y: y}) == grid.Obstacle {
				visit(float64(x), float64(y))
			}
		}
	}
}

func TestRaysAndDiscsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, from := scatter(t)
		field := robot.NewField(g, nil)
		for k := range 40 {
			d, want := robot.Facing(float64(k)*math.Pi/20+1e-9), 30.0
			eachBlocked(g, func(x, y float64) {
				x0, x1, y0, y1 := (x-from.X)/d.X, (x+1-from.X)/d.X, (y-from.Y)/d.Y, (y+1-from.Y)/d.Y
				if enter, leave := max(min(x0, x1), min(y0, y1), 0), min(max(x0, x1), max(y0, y1)); enter <= leave {
					want = min(want, enter)
				}
			})
			if got := field.Cast(from, d, 30); !near(got, want) {
				t.Fatalf("from %v along %v: %v, want %v", from, d, got, want)
			}
		}
		nearest := math.Inf(1)
		eachBlocked(g, func(x, y float64) {
			nearest = min(nearest, math.Hypot(max(0, x-from.X, from.X-x-1), max(0, y-from.Y, from.Y-y-1)))
		})
		if math.Abs(field.Clearance(from)-nearest) > 1 || nearest > 2 && (!field.Fits(from, nearest-0.01) || field.Fits(from, nearest+0.01)) {
			t.Fatalf("at %v the nearest wall is %v away, and the clearance %v", from, nearest, field.Clearance(from))
		}
	})
}

func TestNothingCrossesAOnePixelDiagonalWall(t *testing.T) {
	g, config := grid.New(grid.Size{W: 200, H: 200}), robot.DefaultConfig()
	for i := range 200 {
		g.Set(grid.Pos{X: i, Y: 199 - i}, grid.Obstacle)
	}
	config.MaxSpeed, config.Tick, config.Radius = 2000, 1, 2
	for k := range 720 { // at 45°, the ray runs exactly through the corners of pixels
		e := episode(g, config, 1, robot.Vec{X: 50, Y: 50}, robot.Vec{X: 40, Y: 40})
		direction := robot.Facing(float64(k) * math.Pi / 360)
		hit := e.Start.Add(direction.Mul(e.Field.Cast(e.Start, direction, 1000)))
		e.Spin(0, float64(k)*math.Pi/360)
		if contact := e.Drive(0, 2000, 2000); !contact || e.Poses[0].X+e.Poses[0].Y > 199 || hit.X+hit.Y > 200+1e-9 {
			t.Fatalf("heading %d: the ray ends at %v and the robot at %v", k, hit, e.Poses[0])
		}
	}
}

func TestRobotsAreSolid(t *testing.T) {
	e := open(2)
	e.MaxSpeed, e.Poses[0], e.Poses[1] = 2000, robot.Pose{Vec: robot.Vec{X: 100, Y: 100}}, robot.Pose{Vec: robot.Vec{X: 150, Y: 100}}
	if !e.Drive(0, 2000, 2000) || e.Poses[0].X > 135 || e.Contacts != 1 {
		t.Errorf("%v, with %d contacts", e.Poses, e.Contacts)
	}
}

func TestFormationsAreRigidAndKeepTheirSpacing(t *testing.T) {
	for shape := range robot.Ring + 1 {
		for n := 2; n <= robot.MaxRobots; n++ {
			f, closest := robot.NewFormation(shape, n, 50), math.Inf(1)
			for i, a := range f.Slots {
				for _, b := range f.Slots[:i] {
					closest = min(closest, a.Sub(b).Length())
				}
			}
			if !near(closest, 50) || len(f.Links) < 2*n-3 {
				t.Errorf("%v of %d: closest %v, with %d links", shape, n, closest, len(f.Links))
			}
		}
	}
}

func TestScoresWorkedOutOnPaper(t *testing.T) {
	// The leader steps 10 px ahead of its slot and stays there for two ticks: the area is off by 50·10/2 each time.
	e := open(3)
	e.Poses[0].X += 10
	e.EndTick()
	if e.EndTick(); !near(e.Score().Formation, 500) || !near(e.Score().Trajectory, 0) || e.Score().InRange != 1 {
		t.Errorf("%+v", e.Score())
	}
	// One robot of three goes round a triangle 40 long and 15 high: the areas 300, 0 and 0 have the variance 20,000.
	for _, side := range []float64{15, -15} {
		e = open(3)
		for _, step := range []robot.Vec{{X: 20, Y: side}, {X: 20, Y: -side}} {
			e.Poses[1].Vec = e.Poses[1].Add(step)
			e.EndTick()
		}
		if !near(e.Score().Trajectory, 20_000) {
			t.Errorf("%+v", e.Score())
		}
	}
	// A pair 70 apart, and turned, is 10 px from each slot after the best fit.
	pair := []robot.Pose{{Vec: robot.Vec{X: 5, Y: 5}}, {Vec: robot.Vec{X: 47, Y: 61}}}
	if got := robot.NewFormation(robot.Line, 2, 50).Disruption(pair); !near(got, 10) {
		t.Error(got)
	}
}

func TestTheMeanOfPerfectEpisodesIsExactlyOne(t *testing.T) {
	var summary robot.Summary
	for range 100 {
		summary.Add(robot.Score{Arrived: true, InRange: 1})
	}
	if summary.CleanSuccess != 1 || summary.InRange != 1 {
		t.Errorf("%+v", summary)
	}
}
