package grid

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
)

// MaxSide is the greatest width and height of a grid.
const MaxSide = 4096

// Cell is a position as a dense index, y·width + x.
type Cell int32

// NoCell is the cell of every position off the map. A [Graph] treats it as an obstacle.
const NoCell Cell = -1

// Size is the extent of a grid, and converts between positions and cells.
type Size struct{ W, H int }

// Check refuses a size that no grid can have.
func (s Size) Check() error {
	if s.W < 1 || s.H < 1 || s.W > MaxSide || s.H > MaxSide {
		return fmt.Errorf("a map is from 1x1 to %dx%d tiles, not %v", MaxSide, MaxSide, s)
	}
	return nil
}

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.W, s.H) }

// Cells is the number of tiles.
func (s Size) Cells() int { return s.W * s.H }

// Contains reports whether p is on the map.
func (s Size) Contains(p Pos) bool { return uint(p.X) < uint(s.W) && uint(p.Y) < uint(s.H) }

// Cell returns the index of p, or [NoCell] if p is off the map.
func (s Size) Cell(p Pos) Cell {
	if uint(p.X) < uint(s.W) && uint(p.Y) < uint(s.H) { // Contains, written out so that callers still inline
		return Cell(p.Y*s.W + p.X)
	}
	return NoCell
}

// Pos is the inverse of [Size.Cell]. For [NoCell] it returns some position off the map.
func (s Size) Pos(c Cell) Pos {
	y := uint32(c) / uint32(s.W) // the quickest kind of division
	return Pos{X: int(c) - int(y)*s.W, Y: int(y)}
}

// Grid is an editable rectangle of tiles.
type Grid struct {
	Size
	tiles   []Tile
	portals map[Cell]Portal
}

// New returns a grid of floor. It panics on a size that fails [Size.Check].
func New(size Size) *Grid {
	if err := size.Check(); err != nil {
		panic(err)
	}
	return &Grid{Size: size, tiles: make([]Tile, size.Cells()), portals: map[Cell]Portal{}}
}

// Clone returns an independent copy.
func (g *Grid) Clone() *Grid {
	return &Grid{Size: g.Size, tiles: slices.Clone(g.tiles), portals: maps.Clone(g.portals)}
}

// Equal reports whether two grids have the same size, tiles and portals. A nil grid equals only nil.
// Functions cannot be compared, so two portals count as the same if they have one type and one landing.
func (g *Grid) Equal(other *Grid) bool {
	if g == nil || other == nil {
		return g == other
	}
	if g.Size != other.Size || !slices.Equal(g.tiles, other.tiles) || len(g.portals) != len(other.portals) {
		return false
	}
	for c, ours := range g.portals {
		theirs := other.portals[c]
		at := g.Pos(c)
		if reflect.TypeOf(ours) != reflect.TypeOf(theirs) || ours.Landing(at) != theirs.Landing(at) {
			return false
		}
	}
	return true
}

// At returns the tile at p. Everything off the map is an obstacle.
func (g *Grid) At(p Pos) Tile {
	if !g.Contains(p) {
		return Obstacle
	}
	return g.tiles[p.Y*g.W+p.X]
}

// Row returns the tiles of row y, for bulk reading and filling. It shares the grid's memory,
// and must not be used to add or remove special tiles.
func (g *Grid) Row(y int) []Tile { return g.tiles[y*g.W : (y+1)*g.W] }

// Set puts terrain at p, in place of any portal. A position off the map is ignored,
// and a value that is no kind of tile counts as an obstacle.
func (g *Grid) Set(p Pos, t Tile) {
	if !g.Contains(p) {
		return
	}
	c := Cell(p.Y*g.W + p.X)
	if g.tiles[c] == Special {
		delete(g.portals, c)
	}
	g.tiles[c] = min(t, Obstacle)
}

// SetPortal makes p a special tile. A position off the map is ignored. With a nil portal, the tile leads nowhere.
func (g *Grid) SetPortal(p Pos, portal Portal) {
	g.Set(p, Special)
	function, isFunction := portal.(PortalFunc)
	isNil := portal == nil || isFunction && function == nil
	if g.Contains(p) && !isNil {
		g.portals[g.Cell(p)] = portal
	}
}

// Portal returns the portal at p, or nil.
func (g *Grid) Portal(p Pos) Portal {
	if g.At(p) != Special {
		return nil
	}
	return g.portals[g.Cell(p)]
}

// Portals lists the special tiles in reading order.
func (g *Grid) Portals() iter.Seq2[Pos, Portal] {
	return func(yield func(Pos, Portal) bool) {
		for _, c := range slices.Sorted(maps.Keys(g.portals)) {
			if !yield(g.Pos(c), g.portals[c]) {
				return
			}
		}
	}
}

// Landing returns where a step onto p ends. That is p itself, unless p holds a portal whose landing is free.
func (g *Grid) Landing(p Pos) Pos {
	if portal := g.Portal(p); portal != nil {
		if to := portal.Landing(p); g.At(to) != Obstacle {
			return to
		}
	}
	return p
}

// CheckEnd says why p cannot be a start or a goal, or returns nil.
func (g *Grid) CheckEnd(p Pos) error {
	switch {
	case !g.Contains(p):
		return fmt.Errorf("%v is off the map, which runs from 0,0 to %d,%d", p, g.W-1, g.H-1)
	case g.At(p) == Obstacle:
		return fmt.Errorf("%v is on an obstacle; choose a free tile", p)
	case g.At(p) == Special:
		return fmt.Errorf("%v is on a special tile; choose a plain one", p)
	}
	return nil
}
