package robot_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// scatter draws a map with some blocked pixels, and a point on it.
func scatter(t *rapid.T) (*grid.Grid, robot.Vec) {
	size := grid.Size{W: rapid.IntRange(1, 60).Draw(t, "w"), H: rapid.IntRange(1, 60).Draw(t, "h")}
	g := grid.New(size)
	source := random.New(rapid.Uint64().Draw(t, "seed"), 0)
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

func TestRaysMatchBruteForce(t *testing.T) {
	const reach = 30.0
	rapid.Check(t, func(t *rapid.T) {
		g, from := scatter(t)
		field := robot.NewField(g, nil)
		for k := range 40 {
			d := robot.Facing(float64(k)*math.Pi/20 + 1e-9)
			want := reach
			eachBlocked(g, func(x, y float64) {
				x0, x1 := (x-from.X)/d.X, (x+1-from.X)/d.X
				y0, y1 := (y-from.Y)/d.Y, (y+1-from.Y)/d.Y
				enter := max(min(x0, x1), min(y0, y1), 0)
				leave := min(max(x0, x1), max(y0, y1))
				if enter <= leave {
					want = min(want, enter)
				}
			})
			if got := field.Cast(from, d, reach); !near(got, want) {
				t.Fatalf("from %v along %v: %v, want %v", from, d, got, want)
			}
		}
	})
}

func TestDiscsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, at := scatter(t)
		field := robot.NewField(g, nil)
		nearest := math.Inf(1)
		eachBlocked(g, func(x, y float64) {
			nearest = min(nearest, math.Hypot(max(0, x-at.X, at.X-x-1), max(0, y-at.Y, at.Y-y-1)))
		})
		if math.Abs(field.Clearance(at)-nearest) > 1 {
			t.Fatalf("at %v the nearest wall is %v away, and the clearance %v", at, nearest, field.Clearance(at))
		}
		fineError := math.Abs(field.FineClearance(at) - nearest)
		if fineError > 0.71 || nearest < 10 && fineError > 1e-6 {
			t.Fatalf("at %v the nearest wall is %v away, not %v", at, nearest, field.FineClearance(at))
		}
		if nearest > 0.02 && (!field.Fits(at, nearest-0.01) || field.Fits(at, nearest+0.01)) {
			t.Fatalf("at %v the largest disc should have the radius %v", at, nearest)
		}
	})
}

func TestARayOfAnyReachEndsAtTheEdge(t *testing.T) {
	for _, reach := range []float64{1000, 1e300, math.Inf(1)} {
		if got := openField.Cast(robot.Vec{X: 0.5, Y: 0.5}, robot.Vec{X: 1}, reach); got != 399.5 {
			t.Errorf("with the reach %v: %v", reach, got)
		}
	}
}

var offTheMap = []robot.Vec{
	{X: -30, Y: 200}, {X: 200, Y: -0.5}, {X: 400, Y: 200}, {X: 430, Y: 200}, {X: 200, Y: 9000},
	{X: math.NaN(), Y: 200}, {X: 200, Y: math.Inf(-1)},
}

func TestAllThatIsOffTheMapIsWall(t *testing.T) {
	route := openTask(1).Route
	for _, at := range offTheMap {
		for k := range 8 {
			if got := openField.Cast(at, robot.Facing(float64(k)), 100); got != 0 {
				t.Errorf("a ray from %v is %v long", at, got)
			}
		}
		if openField.Clearance(at) != 0 || openField.Fits(at, 0.1) || route.Reaches(at) {
			t.Errorf("%v is free", at)
		}
		if cost, _ := route.At(at); !math.IsInf(cost, 1) || len(route.Trace(at, openGoal)) != 2 {
			t.Errorf("%v has a route, at the cost %v", at, cost)
		}
	}
}
