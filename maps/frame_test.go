package maps_test

import (
	"math"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestFramesAgainstWorkedNumbers(t *testing.T) {
	turtle := maps.Frame{Resolution: 0.05, X: -10, Y: -10}
	quarter := maps.Frame{Resolution: 0.5, X: 1, Y: 2, Yaw: math.Pi / 2}
	slanted := maps.Frame{Resolution: 0.5, X: 1, Y: 2, Yaw: math.Atan2(3, 4)} // cos 0.8, sin 0.6
	for _, c := range []struct {
		frame        maps.Frame
		height       int
		pixel, world [2]float64
	}{
		{frame: turtle, height: 384, pixel: [2]float64{0, 384}, world: [2]float64{-10, -10}},
		{frame: turtle, height: 384, pixel: [2]float64{0.5, 0.5}, world: [2]float64{-9.975, 9.175}},
		{frame: turtle, height: 384, pixel: [2]float64{160, 194}, world: [2]float64{-2, -0.5}},
		// 2 m along the bottom edge, which points up, and 3 m along the left edge, which points left.
		{frame: quarter, height: 10, pixel: [2]float64{4, 4}, world: [2]float64{-2, 4}},
		// (1, 2) + 5·(0.8, 0.6) + 10·(−0.6, 0.8)
		{frame: slanted, height: 30, pixel: [2]float64{10, 10}, world: [2]float64{-1, 13}},
	} {
		x, y := c.frame.ToMetres(c.pixel[0], c.pixel[1], c.height)
		if !near(x, c.world[0]) || !near(y, c.world[1]) {
			t.Errorf("%+v: got %v, %v m", c, x, y)
		}
		x, y = c.frame.ToPixels(c.world[0], c.world[1], c.height)
		if !near(x, c.pixel[0]) || !near(y, c.pixel[1]) {
			t.Errorf("%+v: got %v, %v px", c, x, y)
		}
	}
}

func TestHeadingsAgainstWorkedNumbers(t *testing.T) {
	const degree = math.Pi / 180
	for _, c := range []struct{ yaw, screen, world float64 }{
		{yaw: 0, screen: 90, world: -90}, // down the screen
		{yaw: 90, screen: 0, world: 90},
		{yaw: 30, screen: -45, world: 75},
		{yaw: 90, screen: -135, world: -135}, // 225°, wrapped
	} {
		frame := maps.Frame{Resolution: 1, Yaw: c.yaw * degree}
		world := frame.HeadingToWorld(c.screen*degree) / degree
		screen := frame.HeadingToScreen(c.world*degree) / degree
		if !near(world, c.world) || !near(screen, c.screen) {
			t.Errorf("%+v: got %v° in the world and %v° on the screen", c, world, screen)
		}
	}
}

func TestARescaledFrameKeepsTheGround(t *testing.T) {
	frame := maps.Frame{Resolution: 0.05, X: -7, Y: -10.5, Yaw: 0.3}
	from := grid.Size{W: 286, H: 423}
	if same := gridtest.Must(frame.Rescale(from, from)); same != frame {
		t.Errorf("the same size gave %+v", same)
	}
	doubled := gridtest.Must(frame.Rescale(from, grid.Size{W: 572, H: 846}))
	wantX, wantY := frame.ToMetres(100, 50, 423)
	x, y := doubled.ToMetres(200, 100, 846)
	if doubled.Resolution != 0.025 || !near(x, wantX) || !near(y, wantY) {
		t.Errorf("%+v moves %v, %v to %v, %v", doubled, wantX, wantY, x, y)
	}
	rounded := gridtest.Must(frame.Rescale(from, grid.Size{W: 95, H: 141}))
	if !near(rounded.Resolution, 0.15) {
		t.Errorf("a third of the size gave %+v", rounded)
	}
	_, err := frame.Rescale(from, grid.Size{W: 800, H: 846})
	if err == nil || !strings.Contains(err.Error(), "such as 572x846") {
		t.Errorf("a stretch gave %v", err)
	}
	if _, err := frame.Rescale(from, grid.Size{}); err == nil {
		t.Error("a map of no size got a frame")
	}
}
