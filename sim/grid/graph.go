package grid

import (
	"cmp"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"sync"

	"pathlab/sim/work"
)

// Moves is the number of directions in which an agent may step.
type Moves int

// The two neighbourhoods. A diagonal needs both tiles beside it free.
const (
	Four  Moves = 4
	Eight Moves = 8
)

// Check refuses any other number of directions.
func (m Moves) Check() error {
	if m != Four && m != Eight {
		return fmt.Errorf("an agent moves in 4 or 8 directions, not %d", m)
	}
	return nil
}

// Dirs is a set of directions, one bit each.
type Dirs uint8

// First returns the lowest direction in a set that is not empty.
// `s &= s - 1` removes that direction, so `for ; s != 0; s &= s - 1` visits them all.
func (s Dirs) First() Dir { return Dir(bits.TrailingZeros8(uint8(s))) & 7 }

// Has reports whether d is in the set.
func (s Dirs) Has(d Dir) bool { return s>>d&1 != 0 }

// Move is one legal step. To differs from Via when the tile stepped on is a working special.
type Move struct {
	From, Via, To Cell
	Dir           Dir
}

// Graph is an unchanging snapshot of a grid as a directed graph. It is safe for concurrent use.
// Like an obstacle, a cell off the map has no exits and cannot be reached.
type Graph struct {
	Size
	moves    Moves
	tiles    []Tile
	exits    []Dirs
	strides  [8]Cell
	kinds    uint8           // a bit for each kind of tile present
	portals  []Cell          // the specials that lead elsewhere, in reading order
	landings map[Cell]Cell   // special → landing
	sources  map[Cell][]Cell // landing → specials

	// These are worked out when they are first needed, and only once.
	regions func() *regions
	ranks   func() ([]int32, int)
}

// NewGraph takes a snapshot of g. It costs about a nanosecond and two bytes a tile.
// The zero Moves means [Four]. It panics on any other that fails [Moves.Check].
func NewGraph(g *Grid, moves Moves) *Graph { return BuildGraph(g, moves, nil) }

// BuildGraph is [NewGraph] for large maps: it yields as it goes.
// It copies the grid before it first yields, so edits made meanwhile do not reach the graph.
func BuildGraph(g *Grid, moves Moves, yield work.Yield) *Graph {
	moves = cmp.Or(moves, Four)
	if err := moves.Check(); err != nil {
		panic(err)
	}
	g = g.Clone()
	graph := &Graph{Size: g.Size, moves: moves, tiles: g.tiles}
	for d, offset := range offsets {
		graph.strides[d] = Cell(offset.Y*g.W + offset.X)
	}
	graph.findLandings(g, yield)
	graph.findExits(yield)
	graph.regions = sync.OnceValue(graph.labelRegions)
	graph.ranks = sync.OnceValues(graph.rankFree)
	return graph
}

// findLandings records the portals that work, which are those that land on another free tile.
func (g *Graph) findLandings(source *Grid, yield work.Yield) {
	const portalsPerYield = 4096
	g.landings = map[Cell]Cell{}
	g.sources = map[Cell][]Cell{}
	for at := range source.Portals() {
		from := g.Cell(at)
		to := g.Cell(source.Landing(at))
		if to == from {
			continue
		}
		g.portals = append(g.portals, from)
		g.landings[from] = to
		g.sources[to] = append(g.sources[to], from)
		yield.Every(portalsPerYield, len(g.portals))
	}
}

// Moves returns the neighbourhood.
func (g *Graph) Moves() Moves { return g.moves }

// Tile returns the tile at c.
func (g *Graph) Tile(c Cell) Tile {
	if uint(c) < uint(len(g.tiles)) {
		return g.tiles[c]
	}
	return Obstacle
}

// Exits returns the directions in which a step from c is legal.
func (g *Graph) Exits(c Cell) Dirs {
	if uint(c) < uint(len(g.exits)) {
		return g.exits[c]
	}
	return 0
}

// Stride is what a step in direction d adds to a cell.
func (g *Graph) Stride(d Dir) Cell { return g.strides[d&7] }

// Has reports whether the map holds a tile of kind t.
func (g *Graph) Has(t Tile) bool { return g.kinds>>t&1 != 0 }

// Portals lists the special tiles that lead elsewhere, in reading order.
func (g *Graph) Portals() []Cell { return slices.Clone(g.portals) }

// PortalCount is the length of [Graph.Portals], without the cost of the list.
func (g *Graph) PortalCount() int { return len(g.portals) }

// EntryCosts returns the cheapest and the dearest straight step on the map.
func (g *Graph) EntryCosts() (least, most Cost) {
	least = Trap.EntryCost(East)
	for t := range Obstacle {
		if g.Has(t) {
			least = min(least, t.EntryCost(East))
			most = max(most, t.EntryCost(East))
		}
	}
	return least, max(least, most)
}

// Landing returns where a step onto c ends.
func (g *Graph) Landing(c Cell) Cell {
	if uint(c) < uint(len(g.tiles)) && g.tiles[c] == Special {
		if to, ok := g.landings[c]; ok {
			return to
		}
	}
	return c
}

// Move returns the step from c in direction d, which must be one of c's exits.
func (g *Graph) Move(c Cell, d Dir) Move {
	via := c + g.strides[d&7]
	return Move{From: c, Via: via, To: g.Landing(via), Dir: d}
}

// Cost returns what a move costs.
func (g *Graph) Cost(m Move) Cost { return g.tiles[m.Via].EntryCost(m.Dir) }

// MovesFrom lists the moves that start at c.
func (g *Graph) MovesFrom(c Cell) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for exits := g.Exits(c); exits != 0; exits &= exits - 1 {
			if !yield(g.Move(c, exits.First())) {
				return
			}
		}
	}
}

// Entrances appends the tiles onto which a step ends at c: c itself, unless it leads elsewhere,
// and the specials that land on it. Exits are symmetric, so their neighbours are c's predecessors.
func (g *Graph) Entrances(dst []Cell, c Cell) []Cell {
	if len(g.portals) == 0 {
		return append(dst, c)
	}
	return g.entrances(dst, c)
}

func (g *Graph) entrances(dst []Cell, c Cell) []Cell {
	if g.Landing(c) == c {
		dst = append(dst, c)
	}
	return append(dst, g.sources[c]...)
}

// SharedRanks numbers the free tiles from 0 in reading order, for tables that skip obstacles.
// Every obstacle has the rank `free`. All callers share the one slice, and must not change it.
func (g *Graph) SharedRanks() (ranks []int32, free int) { return g.ranks() }

func (g *Graph) rankFree() ([]int32, int) {
	ranks := make([]int32, len(g.tiles))
	free := int32(0)
	for c, t := range g.tiles {
		if t != Obstacle {
			ranks[c] = free
			free++
		}
	}
	for c, t := range g.tiles {
		if t == Obstacle {
			ranks[c] = free
		}
	}
	return ranks, int(free)
}
