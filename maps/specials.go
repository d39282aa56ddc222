package maps

import (
	"image"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// Specials is a row of halls whose doors zigzag. Jumps cross the walls and teleports join the halls.
// Some lead on toward the right, and others lead back.
func Specials(size grid.Size, seed uint64) *grid.Grid { return drawSpecials(size, seed, nil) }

func drawSpecials(size grid.Size, seed uint64, _ work.Yield) *grid.Grid {
	g := grid.New(size)
	random := mapRandom(seed)
	halls := min(max(size.W/8, 2), 8)
	if size.W < 7 || size.H < 5 {
		return g // no room for a wall, a door and a special
	}
	wall := func(i int) int { return i * size.W / halls }
	inside := func(hall int) grid.Pos {
		return grid.Pos{X: wall(hall) + 1 + random.IntN(wall(hall+1)-wall(hall)-1), Y: 1 + random.IntN(size.H-2)}
	}
	for i := 1; i < halls; i++ {
		height := max(2, size.H/16)
		door := random.IntN(size.H / 4)
		if i%2 == 1 {
			door = size.H - height - door
		}
		fill(g, image.Rect(wall(i), 0, wall(i)+1, size.H), grid.Obstacle)
		fill(g, image.Rect(wall(i), door, wall(i)+1, door+height), grid.Floor)
	}
	// With no special beside another, none can close a door or a hall.
	place := func(at grid.Pos, portal grid.Portal) {
		for d := range grid.Dir(8) {
			if g.At(at.Add(d.Offset())) == grid.Special {
				return
			}
		}
		g.SetPortal(at, portal)
	}
	for i := 1; i < halls; i++ {
		earlier := random.IntN(i)
		side := 1 // the jump leads to the right
		if i%3 == 2 {
			side = -1
		}
		besideWall := grid.Pos{X: wall(i) - side, Y: size.H/3 + random.IntN(size.H/3+1)}
		place(besideWall, grid.Jump{By: grid.Pos{X: 3 * side}})
		if i%2 == 1 {
			place(inside(i-1), grid.Teleport{To: inside(min(i+1, halls-1))})
		}
		if i%2 == 0 || halls == 2 {
			place(inside(i), grid.Teleport{To: inside(earlier)})
		}
	}
	return g
}
