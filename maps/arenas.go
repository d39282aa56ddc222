package maps

import (
	"image"
	"slices"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// ArenaSize is the size, in pixels, at which the robots' maps are drawn.
var ArenaSize = grid.Size{W: 800, H: 300}

// arenaBorder is the thickness, in pixels, of the wall around an arena.
const arenaBorder = 4

// Arenas lists the built-in maps for robots, the default first. At another size they are rescaled.
func Arenas() []Generator {
	wall := image.Rect
	fixed := func(name string, walls ...image.Rectangle) Generator {
		draw := func(size grid.Size, _ uint64, yield work.Yield) *grid.Grid { return walled(size, walls, yield) }
		return Generator{Name: name, draw: withoutEnds(draw)}
	}
	return []Generator{
		fixed("arena",
			wall(350, 138, 445, 195),
			wall(195, 0, 205, 55), wall(235, 250, 245, 300),
			wall(595, 0, 605, 60), wall(560, 240, 570, 300),
		),
		{Name: "empty", draw: withoutEnds(drawOpen)},
		fixed("slalom", wall(210, 0, 222, 170), wall(394, 130, 406, 300), wall(578, 0, 590, 170)),
		fixed("trap", wall(350, 94, 456, 100), wall(350, 200, 456, 206), wall(450, 94, 456, 206)),
		fixed("gap", wall(395, 0, 405, 130), wall(395, 170, 405, 300)),
		{Name: "blocks", Seeded: true, draw: withoutEnds(drawBlocks)},
		{Name: "course", Seeded: true, draw: drawCourse},
	}
}

// Blocks scatters blocks, far enough apart that three robots can always pass.
func Blocks(size grid.Size, seed uint64) *grid.Grid { return drawBlocks(size, seed, nil) }

func drawBlocks(size grid.Size, seed uint64, yield work.Yield) *grid.Grid {
	const lane = 88
	random := mapRandom(seed)
	var blocks []image.Rectangle
	for range 60 {
		block := image.Rect(0, 0, 25+random.IntN(55), 25+random.IntN(65))
		block = block.Add(image.Pt(170+random.IntN(460-block.Dx()), random.IntN(ArenaSize.H-block.Dy())))
		// A sliver between a block and the border would only be a snare.
		if block.Min.Y < lane {
			block = block.Sub(image.Pt(0, block.Min.Y))
		} else if below := ArenaSize.H - block.Max.Y; below < lane {
			block = block.Add(image.Pt(0, below))
		}
		if !slices.ContainsFunc(blocks, block.Inset(-lane).Overlaps) {
			blocks = append(blocks, block)
		}
	}
	return walled(size, blocks, yield)
}

func walled(size grid.Size, walls []image.Rectangle, yield work.Yield) *grid.Grid {
	g := grid.New(ArenaSize)
	fill(g, image.Rect(0, 0, g.W, arenaBorder), grid.Obstacle)
	fill(g, image.Rect(0, g.H-arenaBorder, g.W, g.H), grid.Obstacle)
	fill(g, image.Rect(0, 0, arenaBorder, g.H), grid.Obstacle)
	fill(g, image.Rect(g.W-arenaBorder, 0, g.W, g.H), grid.Obstacle)
	for _, wall := range walls {
		fill(g, wall, grid.Obstacle)
	}
	return Rescale(g, size, yield)
}

// Rescale stretches a map to a size. A tile is an obstacle if any that it covers is, so thin walls survive.
func Rescale(g *grid.Grid, size grid.Size, yield work.Yield) *grid.Grid {
	if size == g.Size {
		return g
	}
	scaled := grid.New(size)
	for y := range size.H {
		yield.Every(16, y)
		row := scaled.Row(y)
		for line := y * g.H / size.H; line < ceilDiv((y+1)*g.H, size.H); line++ {
			source := g.Row(line)
			for x := range row {
				if slices.Contains(source[x*g.W/size.W:ceilDiv((x+1)*g.W, size.W)], grid.Obstacle) {
					row[x] = grid.Obstacle
				}
			}
		}
	}
	return scaled
}
