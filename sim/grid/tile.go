// Package grid is the tile world: terrain, special tiles, and the moves that they allow.
//
// A [Grid] is the editable map. A [Graph] is a snapshot of it that lists moves and answers
// reachability, so a later edit never changes a search or a simulation under way.
package grid

import "fmt"

// Tile is the kind of ground at one position.
type Tile uint8

// The six kinds of tile. The zero value is Floor.
const (
	Floor Tile = iota
	Grass
	Water
	Trap
	Special
	Obstacle
	TileKinds = iota
)

var tileFacts = [TileKinds]struct {
	name   string
	tenths Cost // the entry cost, in tenths
}{
	Floor:    {name: "floor", tenths: 2},
	Grass:    {name: "grass", tenths: 1},
	Water:    {name: "water", tenths: 10},
	Trap:     {name: "trap", tenths: 20},
	Special:  {name: "special", tenths: 2},
	Obstacle: {name: "obstacle"},
}

func (t Tile) String() string { return tileFacts[t].name }

// plain reports whether the tile is free and not special.
func (t Tile) plain() bool { return t < Special }

// Rate is the departure rate: an agent stays on the tile for 1/Rate on average. It is 0 for an obstacle.
func (t Tile) Rate() float64 {
	if t == Obstacle {
		return 0
	}
	return 10 / float64(tileFacts[t].tenths)
}

// EntryCost is the cost of stepping onto the tile in direction d. It is 0 for an obstacle.
func (t Tile) EntryCost(d Dir) Cost {
	if d.Diagonal() {
		return tileFacts[t].tenths * DiagonalTenth
	}
	return tileFacts[t].tenths * Tenth
}

// Cost is a fixed-point cost, so that sums are exact and the same on every platform.
type Cost int64

// Tenth is a cost of 0.1 and DiagonalTenth is √2 times that. Their ratio is a convergent of √2,
// correct to 15 digits, so the longest path on the largest map still compares correctly.
const (
	Tenth         Cost = 15_994_428
	DiagonalTenth Cost = 22_619_537
)

// Float converts the cost to the units that people read.
func (c Cost) Float() float64 { return float64(c) / float64(10*Tenth) }

// Pos is a position. (0,0) is the top left.
type Pos struct{ X, Y int }

// Add returns p moved by the offset q.
func (p Pos) Add(q Pos) Pos { return Pos{X: p.X + q.X, Y: p.Y + q.Y} }

// Sub returns the offset from q to p.
func (p Pos) Sub(q Pos) Pos { return Pos{X: p.X - q.X, Y: p.Y - q.Y} }

func (p Pos) String() string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

// Dir is one of the eight directions. The four straight ones come first.
type Dir uint8

// The directions, in the order in which moves are listed.
const (
	East Dir = iota
	South
	West
	North
	SouthEast
	SouthWest
	NorthWest
	NorthEast
)

var offsets = [8]Pos{
	East:      {X: 1},
	South:     {Y: 1},
	West:      {X: -1},
	North:     {Y: -1},
	SouthEast: {X: 1, Y: 1},
	SouthWest: {X: -1, Y: 1},
	NorthWest: {X: -1, Y: -1},
	NorthEast: {X: 1, Y: -1},
}

// Offset is one step in the direction.
func (d Dir) Offset() Pos { return offsets[d&7] }

// Diagonal reports whether a step changes both coordinates.
func (d Dir) Diagonal() bool { return d >= SouthEast }

func (d Dir) String() string { return [8]string{"E", "S", "W", "N", "SE", "SW", "NW", "NE"}[d] }
