package grid

import (
	"encoding/binary"

	"pathlab/sim/work"
)

const (
	tilesPerWord  = 8
	tilesPerYield = 1 << 16
)

// findExits works out the legal directions from every tile.
//
// The plain version asks, for each free tile and each direction, whether the neighbour is free, and for a diagonal
// whether both tiles beside it are too. Two tricks make it quick enough to follow a brush stroke:
//   - Rows are rewritten as masks: a byte for each tile, 1 where it is free, with a margin of 0 all round.
//     So the edge of the map needs no test.
//   - Eight bytes are read as one word, so a single AND answers the question for eight tiles.
func (g *Graph) findExits(yield work.Yield) {
	g.exits = make([]Dirs, g.Cells())
	maskLength := 1 + g.W + 1 + tilesPerWord // the last word may reach past the margin
	above := make([]byte, maskLength)
	row := make([]byte, maskLength)
	below := make([]byte, maskLength)
	rowsPerYield := tilesPerYield / max(g.W, 1)
	g.fillMask(below, 0)
	for y := range g.H {
		above, row, below = row, below, above
		g.fillMask(below, y+1)
		g.findRowExits(g.exits[y*g.W:][:g.W], above, row, below)
		yield.Every(rowsPerYield, y+1)
	}
}

// fillMask writes the mask of row y, and notes which kinds of tile the row holds.
func (g *Graph) fillMask(mask []byte, y int) {
	const freeKinds = ^uint8(1 << Obstacle) // a bit for each kind, so that no branch is needed
	if y == g.H {
		clear(mask)
		return
	}
	kinds := g.kinds
	for x, t := range g.tiles[y*g.W:][:g.W] {
		kinds |= 1 << (t & 7)
		mask[x+1] = freeKinds >> (t & 7) & 1
	}
	g.kinds = kinds
}

// findRowExits fills one row of exits from three masks. Tile x is at x+1 in a mask.
func (g *Graph) findRowExits(out []Dirs, above, row, below []byte) {
	load := binary.LittleEndian.Uint64
	for x := 0; x < len(out); x += tilesPerWord {
		here := load(row[x+1:])
		east := here & load(row[x+2:])
		south := here & load(below[x+1:])
		west := here & load(row[x:])
		north := here & load(above[x+1:])
		exits := east<<East | south<<South | west<<West | north<<North
		if g.moves == Eight {
			exits |= (south & east & load(below[x+2:])) << SouthEast
			exits |= (south & west & load(below[x:])) << SouthWest
			exits |= (north & west & load(above[x:])) << NorthWest
			exits |= (north & east & load(above[x+2:])) << NorthEast
		}
		tiles := out[x:min(x+tilesPerWord, len(out))]
		for i := range tiles {
			tiles[i] = Dirs(exits)
			exits >>= 8
		}
	}
}
