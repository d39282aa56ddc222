package setup

import (
	"math"
	"slices"

	"pathlab/internal/setup/setting"
	"pathlab/sim/grid"
)

// carryScale keeps a scaled map as large in metres when it is made again with more or fewer pixels.
func (d *draft) carryScale(tiles *grid.Grid) error {
	before := d.stored.recipe.units(d.stored.tiles.Size)
	if !before.Metric() || !d.stored.inherited.Has("resolution") || tiles.Size == before.size {
		return nil
	}
	frame, err := before.frame.Rescale(before.size, tiles.Size)
	if err != nil {
		return &setting.Error{Name: "size", Err: err}
	}
	d.common.Resolution = frame.Resolution
	return nil
}

// carryPlaces follows a map that was made again from the same source, at another size or threshold.
// The places on the stored tiles stay on the same spot of the picture. Files that were for those tiles go.
func (d *draft) carryPlaces(tiles *grid.Grid) {
	if d.stored.binding {
		return // a resumed run refuses another map
	}
	scaleX := float64(tiles.W) / float64(d.stored.tiles.W)
	scaleY := float64(tiles.H) / float64(d.stored.tiles.H)
	if autoSize := (grid.Size{}); d.common.Size == autoSize && d.stored.recipe.Size == autoSize {
		// Exact, where the sizes have been rounded up to whole tiles.
		scaleX = float64(d.stored.recipe.Cell) / float64(d.common.Cell)
		scaleY = scaleX
	}
	scale := func(p grid.Pos) grid.Pos {
		return grid.Pos{
			X: min(int((float64(p.X)+0.5)*scaleX), tiles.W-1),
			Y: min(int((float64(p.Y)+0.5)*scaleY), tiles.H-1),
		}
	}
	d.carryEnd("start", &d.common.PinnedStart, tiles, scale)
	d.carryEnd("goal", &d.common.PinnedGoal, tiles, scale)
	for _, s := range d.declared.Without("start", "goal") {
		if !d.stored.inherited.Has(s.Name) || !slices.Contains(s.Outdaters, setting.NewMap) {
			continue
		}
		positioned, ok := s.Value.(setting.Positioned)
		if !ok {
			s.Reset()
			continue
		}
		for _, group := range positioned.Positions() {
			taken := map[grid.Pos]bool{}
			for _, p := range group {
				*p = nearestVacant(tiles, scale(*p), taken)
				taken[*p] = true
				d.Yield.Now()
			}
		}
	}
}

func (d *draft) carryEnd(name string, place **setting.Point, tiles *grid.Grid, scale func(grid.Pos) grid.Pos) {
	inherited := d.stored.inherited
	before := d.stored.recipe.units(d.stored.tiles.Size)
	sameMetres := before.Metric() && inherited.Has("resolution") && inherited.Has("origin")
	if *place == nil || !inherited.Has(name) || sameMetres {
		return
	}
	tile := nearestVacant(tiles, scale(before.TileAt(**place)), nil)
	*place = d.common.units(tiles.Size).PlaceOf(tile)
}

// nearestVacant looks in ever larger squares around a tile for a plain one that is not taken.
// Far from the spot the user would not know the place again, so it then gives the tile itself.
func nearestVacant(tiles *grid.Grid, from grid.Pos, taken map[grid.Pos]bool) grid.Pos {
	const farthest = 32
	for reach := range farthest {
		best, least := from, math.MaxInt
		for dy := -reach; dy <= reach; dy++ {
			for dx := -reach; dx <= reach; dx++ {
				p := from.Add(grid.Pos{X: dx, Y: dy})
				if distance := dx*dx + dy*dy; distance < least && tiles.At(p) < grid.Special && !taken[p] {
					best, least = p, distance
				}
			}
		}
		if least < math.MaxInt {
			return best
		}
	}
	return from
}
