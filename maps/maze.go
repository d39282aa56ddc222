package maps

import (
	"math/rand/v2"

	"pathlab/sim/grid"
)

// Maze is a perfect maze by recursive division: exactly one route joins any two free tiles.
// Rooms lie at odd coordinates, so an even width or height leaves a thicker wall on that side.
func Maze(size grid.Size, seed uint64) *grid.Grid {
	g := grid.New(size)
	fill(g, 0, 0, size.W, size.H, grid.Obstacle)
	// A side too short for a border is a single corridor.
	low := grid.Pos{X: min(1, (size.W-1)/2), Y: min(1, (size.H-1)/2)}
	rooms := grid.Size{W: max(1, (size.W-1)/2), H: max(1, (size.H-1)/2)}
	fill(g, low.X, low.Y, low.X+2*rooms.W-1, low.Y+2*rooms.H-1, grid.Floor)
	divide(g, mapRandom(seed), low, rooms)
	return g
}

// divide splits a chamber of rooms, whose first room is at low, by a wall with one door.
func divide(g *grid.Grid, random *rand.Rand, low grid.Pos, rooms grid.Size) {
	if rooms.W < 2 || rooms.H < 2 {
		return
	}
	if rooms.W > rooms.H || rooms.W == rooms.H && random.IntN(2) == 0 {
		left := 1 + random.IntN(rooms.W-1)
		x := low.X + 2*left - 1
		fill(g, x, low.Y, x+1, low.Y+2*rooms.H-1, grid.Obstacle)
		g.Set(grid.Pos{X: x, Y: low.Y + 2*random.IntN(rooms.H)}, grid.Floor)
		divide(g, random, low, grid.Size{W: left, H: rooms.H})
		divide(g, random, grid.Pos{X: x + 1, Y: low.Y}, grid.Size{W: rooms.W - left, H: rooms.H})
		return
	}
	top := 1 + random.IntN(rooms.H-1)
	y := low.Y + 2*top - 1
	fill(g, low.X, y, low.X+2*rooms.W-1, y+1, grid.Obstacle)
	g.Set(grid.Pos{X: low.X + 2*random.IntN(rooms.W), Y: y}, grid.Floor)
	divide(g, random, low, grid.Size{W: rooms.W, H: top})
	divide(g, random, grid.Pos{X: low.X, Y: y + 1}, grid.Size{W: rooms.W, H: rooms.H - top})
}
