package grid

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"sync"
)

// Moves is the number of directions in which an agent may step.
type Moves int

// The two neighbourhoods. A diagonal needs both tiles beside it free.
const (
	Four  Moves = 4
	Eight Moves = 8
)

// Dirs is a set of directions, one bit each.
type Dirs uint8

// First returns the lowest direction in a set that is not empty.
// `for ; s != 0; s &= s - 1` so visits them all.
func (s Dirs) First() Dir { return Dir(bits.TrailingZeros8(uint8(s))) & 7 }

// Has reports whether d is in the set.
func (s Dirs) Has(d Dir) bool { return s>>d&1 != 0 }

// Move is one legal step. To differs from Via when the tile stepped on is a working special.
type Move struct {
	From, Via, To Cell
	Dir           Dir
}

// Graph is an unchanging snapshot of a grid as a directed graph. It is safe for concurrent use.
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
	regions  func() *regions
	ranks    func() ([]int32, int)
}

// NewGraph takes a snapshot of g. It costs about a nanosecond and two bytes a tile.
func NewGraph(g *Grid, moves Moves) *Graph {
	graph := &Graph{
		Size: g.Size, moves: moves, tiles: slices.Clone(g.tiles),
		landings: map[Cell]Cell{}, sources: map[Cell][]Cell{},
	}
	for d, offset := range offsets {
		graph.strides[d] = g.Cell(offset)
	}
	for at := range g.Portals() {
		if from, to := g.Cell(at), g.Cell(g.Landing(at)); to != from {
			graph.portals = append(graph.portals, from)
			graph.landings[from] = to
			graph.sources[to] = append(graph.sources[to], from)
		}
	}
	graph.findExits()
	graph.regions = sync.OnceValue(graph.labelRegions)
	graph.ranks = sync.OnceValues(graph.rankFree)
	return graph
}

// findExits works on eight tiles at a time, one to a byte, so that a snapshot can follow a brush stroke.
func (g *Graph) findExits() {
	const word = 8
	g.exits = make([]Dirs, g.Cells())
	var rows [3][]byte // 1 where free, with a blocked margin
	for i := range rows {
		rows[i] = make([]byte, g.W+2+word)
	}
	load := binary.LittleEndian.Uint64
	for y := -1; y < g.H; y++ {
		rows[0], rows[1], rows[2] = rows[1], rows[2], rows[0]
		above, row, below := rows[0], rows[1], rows[2]
		clear(below)
		if y+1 < g.H {
			kinds := g.kinds
			for x, t := range g.tiles[(y+1)*g.W:][:g.W] {
				kinds |= 1 << (t & 7)
				below[x+1] = ^uint8(1<<Obstacle) >> (t & 7) & 1
			}
			g.kinds = kinds
		}
		for x := 0; y >= 0 && x < g.W; x += word {
			here := load(row[x+1:])
			e, s, w, n := here&load(row[x+2:]), here&load(below[x+1:]), here&load(row[x:]), here&load(above[x+1:])
			exits := e<<East | s<<South | w<<West | n<<North
			if g.moves == Eight {
				exits |= (s&e&load(below[x+2:]))<<SouthEast | (s&w&load(below[x:]))<<SouthWest |
					(n&w&load(above[x:]))<<NorthWest | (n&e&load(above[x+2:]))<<NorthEast
			}
			out := g.exits[y*g.W+x:][:min(word, g.W-x)]
			for i := range out {
				out[i], exits = Dirs(exits), exits>>8
			}
		}
	}
}

// Moves returns the neighbourhood.
func (g *Graph) Moves() Moves { return g.moves }

// Tile returns the tile at c.
func (g *Graph) Tile(c Cell) Tile { return g.tiles[c] }

// Exits returns the directions in which a step from c is legal.
func (g *Graph) Exits(c Cell) Dirs { return g.exits[c] }

// Stride is what a step in direction d adds to a cell.
func (g *Graph) Stride(d Dir) Cell { return g.strides[d&7] }

// Has reports whether the map holds a tile of kind t.
func (g *Graph) Has(t Tile) bool { return g.kinds>>t&1 != 0 }

// Portals lists the special tiles that lead elsewhere. The caller must not change the slice.
func (g *Graph) Portals() []Cell { return g.portals }

// EntryCosts returns the cheapest and the dearest straight step on the map.
func (g *Graph) EntryCosts() (least, most Cost) {
	least = Trap.EntryCost(East)
	for t := range Obstacle {
		if g.Has(t) {
			least, most = min(least, t.EntryCost(East)), max(most, t.EntryCost(East))
		}
	}
	return least, max(least, most)
}

// Landing returns where a step onto c ends.
func (g *Graph) Landing(c Cell) Cell {
	if g.tiles[c] == Special {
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
		for s := g.exits[c]; s != 0 && yield(g.Move(c, s.First())); s &= s - 1 {
			continue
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

// Ranks numbers the free tiles from 0 in reading order, for tables that skip obstacles.
// Every obstacle has the rank `free`. The caller must not change the slice.
func (g *Graph) Ranks() (ranks []int32, free int) { return g.ranks() }

func (g *Graph) rankFree() ([]int32, int) {
	ranks, free := make([]int32, len(g.tiles)), int32(0)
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
