package maps

import (
	"image"
	"math/rand/v2"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// The layout of a course, in pixels at [ArenaSize].
const (
	courseEndRoom = 60 // the free radius around the start and the goal
	coursePassage = 36 // the least opening beside or through an obstacle
	courseLane    = 60 // the least free width between one obstacle and the next
	courseWall    = 10 // the thickness of a wall
)

// Course is a random obstacle course, with a start on the left and a goal on the right.
//
// At [ArenaSize], 60 px are clear around each end, and a disc under 36 px across can always get from one to the other.
// That holds because each obstacle has a strip of columns to itself and leaves 36 rows of it open, and a free lane
// from top to bottom joins each strip to the next. At another size the course is stretched, and its gaps with it.
// Like [grid.New], it panics on a size that no grid can have.
func Course(size grid.Size, seed uint64) Map { return drawCourse(size, seed, nil) }

func drawCourse(size grid.Size, seed uint64, yield work.Yield) Map {
	c := course{random: mapRandom(seed)}
	start := c.end()
	goal := c.end()
	goal.X = ArenaSize.W - 1 - goal.X

	var walls []image.Rectangle
	left := start.X + courseEndRoom + c.between(10, 70)
	for {
		obstacle := c.obstacle()
		width := obstacle.width()
		if left+width > goal.X-courseEndRoom {
			break
		}
		for _, part := range obstacle {
			walls = append(walls, part.Add(image.Pt(left, 0)))
		}
		left += max(c.between(130, 250), width+courseLane)
	}
	stretch := func(p grid.Pos) *grid.Pos {
		return &grid.Pos{X: p.X * size.W / ArenaSize.W, Y: p.Y * size.H / ArenaSize.H}
	}
	return Map{Grid: walled(size, walls, yield), Start: stretch(start), Goal: stretch(goal)}
}

// course draws the parts of one course. It uses whole numbers only, so every platform draws the same.
type course struct{ random *rand.Rand }

// shape is an obstacle as a union of rectangles, with its left edge at x = 0.
type shape []image.Rectangle

func (s shape) width() int {
	width := 0
	for _, part := range s {
		width = max(width, part.Max.X)
	}
	return width
}

// between includes both of its limits.
func (c course) between(least, most int) int { return least + c.random.IntN(most-least+1) }

func (c course) coin() bool { return c.random.IntN(2) == 0 }

// end picks a place near the left border.
func (c course) end() grid.Pos {
	const inset = arenaBorder + courseEndRoom
	return grid.Pos{X: c.between(inset, inset+16), Y: c.between(inset, ArenaSize.H-1-inset)}
}

func (c course) obstacle() shape {
	kinds := [...]func() shape{c.block, c.sideWall, c.wallWithGap, c.u, c.slantedWall, c.pillars}
	return kinds[c.random.IntN(len(kinds))]()
}

// awayFromBorders picks the top row for something of that height, with a passage above it and another below.
func (c course) awayFromBorders(height int) int {
	const margin = arenaBorder + coursePassage
	return c.between(margin, ArenaSize.H-margin-height)
}

// atABorder picks the top row for something of that height that touches the top or the bottom.
func (c course) atABorder(height int) int {
	if c.coin() {
		return 0
	}
	return ArenaSize.H - height
}

func (c course) block() shape {
	width := c.between(25, 90)
	height := c.between(30, 120)
	top := c.awayFromBorders(height)
	return shape{image.Rect(0, top, width, top+height)}
}

func (c course) sideWall() shape {
	length := c.between(60, 190)
	top := c.atABorder(length)
	return shape{image.Rect(0, top, courseWall, top+length)}
}

func (c course) wallWithGap() shape {
	gap := c.between(coursePassage, 96)
	top := c.between(arenaBorder, ArenaSize.H-arenaBorder-gap)
	return shape{image.Rect(0, 0, courseWall, top), image.Rect(0, top+gap, courseWall, ArenaSize.H)}
}

// u opens toward the start, so it traps a robot that only heads for the goal.
func (c course) u() shape {
	const thickness = 6
	width := c.between(70, 125)
	depth := c.between(40, 115)
	top := c.awayFromBorders(width)
	bottom := top + width
	return shape{
		image.Rect(0, top, depth, top+thickness),
		image.Rect(0, bottom-thickness, depth, bottom),
		image.Rect(depth-thickness, top, depth, bottom),
	}
}

// slantedWall leans either way, by at most 45°. It grows from a border, or stands free.
func (c course) slantedWall() shape {
	height := c.between(90, 190)
	lean := c.between(30, 90)
	top := c.awayFromBorders(height)
	if c.coin() {
		top = c.atABorder(height)
	}
	mirrored := c.coin()
	rows := make(shape, height)
	for row := range rows {
		left := lean * row / (height - 1)
		if mirrored {
			left = lean - left
		}
		rows[row] = image.Rect(left, top+row, left+courseWall+2, top+row+1) // wider, since the slant thins it
	}
	return rows
}

// pillars is a column of one to three discs. Each has a band of rows to itself, with half a passage at each edge.
func (c course) pillars() shape {
	const halfPassage = coursePassage / 2
	const margin = arenaBorder + halfPassage
	count := c.between(1, 3)
	band := (ArenaSize.H - 2*margin) / count
	radius := c.between(12, min(45, band/2-halfPassage))
	var rows shape
	for i := range count {
		top := margin + i*band + c.between(halfPassage, band-halfPassage-2*radius)
		rows = append(rows, disc(top, radius)...)
	}
	return rows
}

// disc covers the pixels whose centres are inside a circle. Lengths are doubled, to make those centres whole numbers.
func disc(top, radius int) shape {
	rows := make(shape, 2*radius)
	for row := range rows {
		dy := 2*(row-radius) + 1
		half := radius
		for (2*half-1)*(2*half-1)+dy*dy > 4*radius*radius {
			half--
		}
		rows[row] = image.Rect(radius-half, top+row, radius+half, top+row+1)
	}
	return rows
}
