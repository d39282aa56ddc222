package board_test

import (
	"slices"
	"testing"

	"pathlab/planners/jps/internal/board"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// eachMap runs a check on maps whose sides fall on and around the ends of words.
func eachMap(check func(b *board.Board, free func(grid.Pos) bool)) {
	sides := []int{1, 2, 61, 62, 63, 64, 65, 127, 130}
	source := random.New(1, 0)
	for _, w := range sides {
		for _, h := range sides {
			tiles := grid.New(grid.Size{W: w, H: h})
			for range source.IntN(w*h/(1+source.IntN(60)) + 1) {
				tiles.Set(grid.Pos{X: source.IntN(w), Y: source.IntN(h)}, grid.Obstacle)
			}
			free := func(p grid.Pos) bool { return tiles.Contains(p) && tiles.At(p) != grid.Obstacle }
			check(board.New(grid.NewGraph(tiles, grid.Eight)), free)
		}
	}
}

func TestAScanFindsTheWallThatSteppingDoes(t *testing.T) {
	eachMap(func(b *board.Board, free func(grid.Pos) bool) {
		for c := range grid.Cell(b.Cells()) {
			for d := range grid.Dir(4) {
				want := 1
				for free(board.Along(b.Pos(c), d, want)) {
					want++
				}
				view := &b.Views[d]
				if got := view.Walls.Next(view.Bit(b.Pos(c))); got != want {
					t.Fatalf("%v: the wall %v of %v is %d away, not %d", b.Size, d, b.Pos(c), want, got)
				}
			}
		}
	})
}

func TestCornersAreNumberedInReadingOrder(t *testing.T) {
	eachMap(func(b *board.Board, free func(grid.Pos) bool) {
		var want []grid.Pos
		for c := range grid.Cell(b.Cells()) {
			at := b.Pos(c)
			isCorner := false
			for d := grid.SouthEast; d <= grid.NorthEast; d++ {
				tip := at.Add(d.Offset())
				sidesFree := free(grid.Pos{X: tip.X, Y: at.Y}) && free(grid.Pos{X: at.X, Y: tip.Y})
				isCorner = isCorner || free(at) && sidesFree && !free(tip)
			}
			if b.IsCorner(at) != isCorner || isCorner && int(b.CornerAt(at)) != len(want) {
				t.Fatalf("%v: %v should be a corner: %v, with number %d", b.Size, at, isCorner, len(want))
			}
			if isCorner {
				want = append(want, at)
			}
		}
		if got := slices.Collect(b.Corners()); !slices.Equal(got, want) || b.CornerCount() != len(want) {
			t.Fatalf("%v: %d corners %v, want %v", b.Size, b.CornerCount(), got, want)
		}
	})
}
