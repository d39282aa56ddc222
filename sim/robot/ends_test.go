package robot_test

import (
	"errors"
	"image"
	"os"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

// outline returns the four walls of a room, from the top one clockwise.
func outline(r image.Rectangle) []image.Rectangle {
	return []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+2),
		image.Rect(r.Max.X-2, r.Min.Y, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Max.Y-2, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+2, r.Max.Y),
	}
}

func within(p robot.Vec, r image.Rectangle) bool { return image.Pt(int(p.X), int(p.Y)).In(r) }

func TestDefaultEndsPreferTheInside(t *testing.T) {
	size := grid.Size{W: 800, H: 700}
	building := image.Rect(120, 120, 680, 580)
	infield := building.Inset(50)
	track := func(inner image.Rectangle) []image.Rectangle { return append(outline(building), outline(inner)...) }
	withDoor := outline(building)[:3]
	withDoor = append(withDoor, image.Rect(120, 120, 122, 300), image.Rect(120, 400, 122, 580))
	wideInfield := building.Inset(90)
	for name, c := range map[string]struct {
		walls  []image.Rectangle
		robots int
		not    image.Rectangle
	}{
		"a closed building":         {walls: outline(building), robots: 3},
		"a building with a door":    {walls: withDoor, robots: 3},
		"a track":                   {walls: track(wideInfield), robots: 3, not: wideInfield},
		"a lone robot on its track": {walls: track(infield), robots: 1, not: infield},
	} {
		field := robot.NewField(drawn(size, c.walls...), nil)
		start, goal, err := robot.DefaultEnds(field, triangle(c.robots), robot.DefaultConfig(), nil)
		if err != nil {
			t.Fatal(name, err)
		}
		other := gridtest.Must(robot.OtherEnd(field, triangle(c.robots), robot.DefaultConfig(), goal, nil))
		for _, end := range []robot.Vec{start, goal, other} {
			if !within(end, building) || within(end, c.not) {
				t.Errorf("%s has an end at %v", name, end)
			}
		}
		if min(goal.Sub(start).Length(), goal.Sub(other).Length()) < 500 {
			t.Errorf("%s: %v, %v and %v are near each other", name, start, goal, other)
		}
	}
}

func TestAHollowObstacleIsNoBuilding(t *testing.T) {
	first := image.Rect(100, 100, 230, 230)
	second := image.Rect(400, 400, 530, 530)
	field := robot.NewField(drawn(grid.Size{W: 630, H: 630}, slices.Concat(outline(first), outline(second))...), nil)
	start, goal, err := robot.DefaultEnds(field, triangle(3), robot.DefaultConfig(), nil)
	if err != nil || goal.Sub(start).Length() < 600 {
		t.Error(start, goal, err)
	}
}

func TestEndsAreFoundForALineThatMustBeTurned(t *testing.T) {
	shaft := robot.NewField(grid.New(grid.Size{W: 60, H: 900}), nil)
	start, goal, err := robot.DefaultEnds(shaft, line(8), robot.DefaultConfig(), nil)
	if err != nil || goal.Sub(start).Length() < 450 {
		t.Fatal(start, goal, err)
	}
	gridtest.Must(robot.NewTask(shaft, line(8), robot.DefaultConfig(), start, goal, nil))
}

func TestAMapWithNoRoomHasNoEnds(t *testing.T) {
	for _, side := range []int{1, 40} {
		field := robot.NewField(grid.New(grid.Size{W: side, H: side}), nil)
		_, _, err := robot.DefaultEnds(field, triangle(3), robot.DefaultConfig(), nil)
		if !errors.Is(err, robot.ErrNoRoom) {
			t.Errorf("a side of %d: %v", side, err)
		}
	}
}

func TestAGivenEndOffTheMapStillGetsAnOther(t *testing.T) {
	for _, at := range offTheMap[:5] {
		for _, robots := range []int{1, 3} {
			other, err := robot.OtherEnd(openField, triangle(robots), robot.DefaultConfig(), at, nil)
			if err != nil || !openField.Fits(other, 7.5) {
				t.Error(at, other, err)
			}
		}
	}
}

func TestDefaultEndsOfPublicMapsMakeATask(t *testing.T) {
	for _, name := range []string{"basement_fixed_rectangle.png", "cave.png", "hm3d_1.png", "hm3d_2.png"} {
		data := gridtest.Must(os.ReadFile(gridtest.Data(t, "png", name)))
		m := gridtest.Must(maps.ReadImage(data, maps.ImageOptions{Cell: 1, Threshold: maps.DefaultThreshold}))
		field := robot.NewField(m.Grid, nil)
		for _, robots := range []int{1, 3} {
			start, goal, err := robot.DefaultEnds(field, triangle(robots), robot.DefaultConfig(), nil)
			if err != nil {
				t.Fatal(name, err)
			}
			task := gridtest.Must(robot.NewTask(field, triangle(robots), robot.DefaultConfig(), start, goal, nil))
			if got := summary(task, follow, 2, 1); got.CleanSuccess != 1 {
				t.Errorf("%d robots on %s, from %v to %v: %+v", robots, name, start, goal, got)
			}
		}
	}
}
