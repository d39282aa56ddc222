package mapf

import "pathlab/sim/grid"

// A vertex is a tile, numbered so that each block of 8×8 tiles makes the 64 bits of one word.
// From the lowest bit up, it holds three bits of x, three bits of y, and the number of the block.
type vertex int32

const nowhere vertex = -1

const (
	blockSide  = 8
	blockTiles = blockSide * blockSide
)

func (v vertex) block() int32 { return int32(v >> 6) }
func (v vertex) bit() uint    { return uint(v & 63) }

// parity is the colour of the tile on a chessboard, in the lowest bit. The other bits mean nothing.
func (v vertex) parity() uint32 { return uint32(v ^ v>>3) }

// lattice is the map as a graph of vertices. It has a margin of empty blocks, so each block in use has four beside it.
type lattice struct {
	size         grid.Size
	blocksAcross int
	free         []uint64        // by block: a bit for each free tile
	adjacent     []adjacencyList // by vertex
}

// adjacencyList has a vertex's neighbours first, and then nowhere.
type adjacencyList [4]vertex

func newLattice(g *grid.Graph) lattice {
	blocksFor := func(tiles int) int { return (tiles+blockSide-1)/blockSide + 2 }
	blocks := blocksFor(g.W) * blocksFor(g.H)
	l := lattice{
		size:         g.Size,
		blocksAcross: blocksFor(g.W),
		free:         make([]uint64, blocks),
		adjacent:     make([]adjacencyList, blocks*blockTiles),
	}
	for c := range grid.Cell(g.Cells()) {
		at := g.Pos(c)
		v := l.vertexAt(at)
		if g.Tile(c) != grid.Obstacle {
			l.free[v.block()] |= 1 << v.bit()
		}
		list := &l.adjacent[v]
		*list = adjacencyList{nowhere, nowhere, nowhere, nowhere}
		count := 0
		for exits := g.Exits(c); exits != 0; exits &= exits - 1 {
			list[count] = l.vertexAt(at.Add(exits.First().Offset()))
			count++
		}
	}
	return l
}

func (l *lattice) neighbours(v vertex) []vertex {
	list := &l.adjacent[v]
	count := len(list)
	for count > 0 && list[count-1] == nowhere {
		count--
	}
	return list[:count]
}

func (l *lattice) isDeadEnd(v vertex) bool { return l.adjacent[v][1] == nowhere }

// isNarrow reports whether a tile has at most two neighbours, as in a corridor.
func (l *lattice) isNarrow(v vertex) bool { return l.adjacent[v][2] == nowhere }

func (l *lattice) vertexAt(p grid.Pos) vertex {
	x, y := uint(p.X), uint(p.Y)
	blockX, blockY := x/blockSide+1, y/blockSide+1 // past the margin
	block := blockY*uint(l.blocksAcross) + blockX
	return vertex(block*blockTiles + y%blockSide*blockSide + x%blockSide)
}

func (l *lattice) vertexOf(c grid.Cell) vertex { return l.vertexAt(l.size.Pos(c)) }

func (l *lattice) cellOf(v vertex) grid.Cell {
	block := uint32(v.block())
	across := uint32(l.blocksAcross)
	blockX, blockY := int(block%across)-1, int(block/across)-1
	x := blockX*blockSide + int(v.bit()%blockSide)
	y := blockY*blockSide + int(v.bit()/blockSide)
	return l.size.Cell(grid.Pos{X: x, Y: y})
}
