package maps_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// span is the rows from top up to, but not including, bottom.
type span struct{ top, bottom int }

// squareCrosses reports whether a square of an odd side can slide from the start to the goal. It looks only at the
// tiles. It sweeps from left to right, and keeps the spans of rows that the square can have reached in each column.
func squareCrosses(m maps.Map, side int) bool {
	tiles := m.Grid
	rows := make([][]grid.Tile, tiles.H)
	for y := range rows {
		rows[y] = tiles.Row(y)
	}
	lastWall := make([]int, tiles.H) // by row: the latest column that holds a wall
	holds := func(s span, y int) bool { return s.top <= y-side/2 && y+side/2 < s.bottom }
	var reached, next []span
	for right := 0; right <= m.Goal.X+side/2; right++ {
		next = next[:0]
		top := 0
		for y, row := range rows {
			if row[right] == grid.Obstacle {
				lastWall[y] = right
			}
			if right-lastWall[y] >= side {
				continue
			}
			free := span{top: top, bottom: y}
			top = y + 1
			if free.bottom-free.top < side {
				continue
			}
			joins := func(s span) bool { return min(s.bottom, free.bottom)-max(s.top, free.top) >= side }
			atStart := right == m.Start.X+side/2 && holds(free, m.Start.Y)
			if atStart || slices.ContainsFunc(reached, joins) {
				next = append(next, free)
			}
		}
		reached, next = next, reached
	}
	return slices.ContainsFunc(reached, func(s span) bool { return holds(s, m.Goal.Y) })
}

func TestTheCrossingCheckKnowsAGapsWidth(t *testing.T) {
	arenas := maps.Arenas()
	gap := arenas[slices.IndexFunc(arenas, func(g maps.Generator) bool { return g.Name == "gap" })]
	m := maps.Map{Grid: gap.Make(maps.ArenaSize, 0), Start: &grid.Pos{X: 70, Y: 70}, Goal: &grid.Pos{X: 730, Y: 230}}
	if !squareCrosses(m, 39) || squareCrosses(m, 41) {
		t.Error("the gap of 40 px should pass a square of 39, and none of 41")
	}
}

func isClearAround(tiles *grid.Grid, centre grid.Pos, radius int) bool {
	for y := centre.Y - radius; y <= centre.Y+radius; y++ {
		if slices.Contains(tiles.Row(y)[centre.X-radius:centre.X+radius+1], grid.Obstacle) {
			return false
		}
	}
	return true
}

// A robot of the default size is 15 px across, so it fits in the square with room to spare.
func TestEveryCourseCanBeCrossed(t *testing.T) {
	starts := map[grid.Pos]bool{}
	goals := map[grid.Pos]bool{}
	for seed := range uint64(2000) {
		m := maps.Course(maps.ArenaSize, seed)
		if !squareCrosses(m, 35) {
			t.Fatalf("seed %d cannot be crossed", seed)
		}
		if !isClearAround(m.Grid, *m.Start, 60) || !isClearAround(m.Grid, *m.Goal, 60) {
			t.Fatalf("seed %d has no room around %v or %v", seed, m.Start, m.Goal)
		}
		starts[*m.Start] = true
		goals[*m.Goal] = true
	}
	if len(starts) < 1000 || len(goals) < 1000 {
		t.Errorf("there are only %d starts and %d goals", len(starts), len(goals))
	}
}

func TestACourseStretchesWithItsEnds(t *testing.T) {
	arenas := maps.Arenas()
	generator := arenas[len(arenas)-1]
	if generator.Name != "course" || !generator.Seeded {
		t.Fatalf("the last arena is %+v", generator)
	}
	size := grid.Size{W: 1600, H: 900}
	plain := maps.Course(maps.ArenaSize, 7)
	large := gridtest.Must(generator.BuildMap(size, 7, nil))
	if !large.Grid.Equal(maps.Rescale(plain.Grid, size, nil)) || !large.Grid.Equal(generator.Make(size, 7)) {
		t.Error("the tiles are not those of the same course")
	}
	stretched := func(p *grid.Pos) grid.Pos { return grid.Pos{X: 2 * p.X, Y: 3 * p.Y} }
	if *large.Start != stretched(plain.Start) || *large.Goal != stretched(plain.Goal) {
		t.Errorf("%v and %v became %v and %v", plain.Start, plain.Goal, large.Start, large.Goal)
	}
	if _, err := generator.BuildMap(grid.Size{}, 7, nil); err == nil {
		t.Error("a course of no size was built")
	}
}

// checkCourseDigest pins what a seed means, on which trained policies and their scores depend.
func checkCourseDigest(t *testing.T) {
	const want = "bd7468bbb69d"
	var all bytes.Buffer
	for seed := range uint64(20) {
		if err := maps.WriteTOML(&all, maps.Course(maps.ArenaSize, seed)); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprintf("%.6x", sha256.Sum256(all.Bytes())); got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

func BenchmarkCourse(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		maps.Course(maps.ArenaSize, seed)
	}
}
