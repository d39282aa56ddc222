package mapf

import "pathlab/sim/grid"

// A vertex is a tile, numbered within blocks of 8×8, so that a block's tiles are the bits of one word.
// There is a margin of blocked blocks all round.
type vertex int32

const nowhere vertex = -1

type lattice struct {
	size   grid.Size
	across int      // blocks in a row
	free   []uint64 // by block
	links  []links  // by vertex
}

// links lists a vertex's neighbours first, and then nowhere.
type links [4]vertex

func (l *links) list() []vertex {
	n := len(l)
	for n > 0 && l[n-1] == nowhere {
		n--
	}
	return l[:n]
}

func newLattice(g *grid.Graph) *lattice {
	l := &lattice{size: g.Size, across: (g.W+7)/8 + 2}
	l.free = make([]uint64, l.across*((g.H+7)/8+2))
	l.links = make([]links, 64*len(l.free))
	for y := range g.H {
		for x := range g.W {
			at := grid.Pos{X: x, Y: y}
			v, n := l.vertexAt(at), 0
			if g.Tile(g.Cell(at)) != grid.Obstacle {
				l.free[v>>6] |= 1 << (v & 63)
			}
			l.links[v] = links{nowhere, nowhere, nowhere, nowhere}
			for exits := g.Exits(g.Cell(at)); exits != 0; exits, n = exits&(exits-1), n+1 {
				l.links[v][n] = l.vertexAt(at.Add(exits.First().Offset()))
			}
		}
	}
	return l
}

func (l *lattice) vertexAt(p grid.Pos) vertex {
	return vertex(((p.Y>>3+1)*l.across+p.X>>3+1)<<6 | p.Y&7<<3 | p.X&7)
}

func (l *lattice) vertexOf(c grid.Cell) vertex { return l.vertexAt(l.size.Pos(c)) }

func (l *lattice) cellOf(v vertex) grid.Cell {
	block := int(v >> 6)
	return l.size.Cell(grid.Pos{X: (block%l.across-1)<<3 | int(v&7), Y: (block/l.across-1)<<3 | int(v>>3&7)})
}

// compass tells which of two neighbouring tiles is nearer one goal, from a single bit for each tile.
// Neighbours' distances differ by exactly one, and a distance's lowest bit follows from the tile's
// colour on a chessboard, so only the next bit needs storing.
type compass struct {
	bits   []uint64
	colour uint32 // of the goal
}

func colourOf(v vertex) uint32 { return uint32(v^v>>3) & 1 }

// farther is 1 for a step between neighbours that leads away from the goal, and 0 for one toward it.
func (c *compass) farther(from, to vertex) uint32 {
	return (uint32(c.bits[from>>6]>>(from&63)^c.bits[to>>6]>>(to&63)) ^ uint32(from^from>>3) ^ c.colour ^ 1) & 1
}

func (c *compass) nearer(from, to vertex) bool { return c.farther(from, to) == 0 }

// flood is a breadth-first search that moves a whole block's frontier at a time.
type flood struct {
	*lattice
	unseen, arriving []uint64
	waves            []wave
	touched          []int32
}

type wave struct {
	block int32
	tiles uint64
}

func newFlood(l *lattice) *flood {
	n := len(l.free)
	return &flood{l, make([]uint64, n), make([]uint64, n), make([]wave, n+1), make([]int32, n+1)}
}

// from returns the compass of a goal, and the distance to it from a start, or -1 if there is no path.
func (f *flood) from(goal, start vertex) (compass, int32) {
	const west, east = 0x0101010101010101, 0x8080808080808080
	c, distance := compass{make([]uint64, len(f.free)), colourOf(goal)}, int32(-1)
	unseen, arriving, touched, row := f.unseen, f.arriving, f.touched, int32(f.across)
	copy(unseen, f.free)
	touched[0], arriving[goal>>6] = int32(goal>>6), 1<<(goal&63)
	for level, count := int32(0), 1; count > 0; level++ {
		waves, plane := f.waves[:count], -uint64(level>>1&1)
		for i, block := range touched[:count] {
			tiles := arriving[block]
			waves[i], arriving[block] = wave{block, tiles}, 0
			unseen[block] &^= tiles
			c.bits[block] |= tiles & plane
		}
		if distance < 0 && unseen[start>>6]>>(start&63)&1 == 0 {
			distance = level
		}
		count = 0
		spill := func(block int32, tiles uint64) {
			if tiles &= unseen[block]; tiles != 0 {
				if touched[count] = block; arriving[block] == 0 {
					count++
				}
				arriving[block] |= tiles
			}
		}
		for _, w := range waves {
			t := w.tiles
			spill(w.block, t&^east<<1|t&^west>>1|t<<8|t>>8)
			spill(w.block+1, t&east>>7)
			spill(w.block-1, t&west<<7)
			spill(w.block+row, t>>56)
			spill(w.block-row, t<<56)
		}
	}
	return c, distance
}
