package maps

import (
	"image"
	"math/rand/v2"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Maze is a perfect maze by recursive division: exactly one route joins any two free tiles.
// Rooms lie at odd coordinates, so an even width or height leaves a thicker wall on that side.
func Maze(size grid.Size, seed uint64) *grid.Grid { return drawMaze(size, seed, nil) }

func drawMaze(size grid.Size, seed uint64, yield work.Yield) *grid.Grid {
	m := mazeBuilder{tiles: grid.New(size), random: mapRandom(seed), yield: yield}
	// A side too short for a border is a single corridor.
	whole := chamber{
		first: grid.Pos{X: min(1, (size.W-1)/2), Y: min(1, (size.H-1)/2)},
		rooms: grid.Size{W: max(1, (size.W-1)/2), H: max(1, (size.H-1)/2)},
	}
	fill(m.tiles, image.Rect(0, 0, size.W, size.H), grid.Obstacle)
	fill(m.tiles, whole.area(), grid.Floor)
	m.divide(whole)
	return m.tiles
}

// chamber is a block of rooms with no walls between them yet.
type chamber struct {
	first grid.Pos // the top left room
	rooms grid.Size
}

func (c chamber) area() image.Rectangle {
	return image.Rect(0, 0, 2*c.rooms.W-1, 2*c.rooms.H-1).Add(image.Point(c.first))
}

type mazeBuilder struct {
	tiles  *grid.Grid
	random *rand.Rand
	yield  work.Yield
	walls  int
}

// divide splits a chamber across its longer side by a wall with one door, and then divides both halves.
func (m *mazeBuilder) divide(c chamber) {
	if c.rooms.W < 2 || c.rooms.H < 2 {
		return
	}
	before, after := c, c
	wall := c.area()
	var door grid.Pos
	if c.rooms.W > c.rooms.H || c.rooms.W == c.rooms.H && m.random.IntN(2) == 0 {
		before.rooms.W = 1 + m.random.IntN(c.rooms.W-1)
		after.rooms.W -= before.rooms.W
		after.first.X += 2 * before.rooms.W
		door = grid.Pos{X: after.first.X - 1, Y: c.first.Y + 2*m.random.IntN(c.rooms.H)}
		wall.Min.X, wall.Max.X = door.X, door.X+1
	} else {
		before.rooms.H = 1 + m.random.IntN(c.rooms.H-1)
		after.rooms.H -= before.rooms.H
		after.first.Y += 2 * before.rooms.H
		door = grid.Pos{X: c.first.X + 2*m.random.IntN(c.rooms.W), Y: after.first.Y - 1}
		wall.Min.Y, wall.Max.Y = door.Y, door.Y+1
	}
	fill(m.tiles, wall, grid.Obstacle)
	m.tiles.Set(door, grid.Floor)
	m.walls++
	m.yield.Every(4096, m.walls)
	m.divide(before)
	m.divide(after)
}
