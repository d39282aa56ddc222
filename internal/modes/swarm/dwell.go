package swarm

import (
	"math"

	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// dwell is the time spent on each tile.
type dwell struct {
	times []float64 // by cell
	most  float64
	// underWay lists the stays that have not ended, but are in the times for now.
	underWay []stay
	steps    int // of a plan, that have been counted
}

// stay is a tile with an agent on it, and the tile's time before that agent came.
type stay struct {
	cell   grid.Cell
	before float64
}

func (d *dwell) at(c grid.Cell) float64 { return d.times[c] }

// add counts a stay that has ended.
func (d *dwell) add(size grid.Size, c grid.Cell, time float64) {
	d.dropUnderWay()
	d.count(size, c, time)
}

func (d *dwell) count(size grid.Size, c grid.Cell, time float64) {
	if d.times == nil {
		d.times = make([]float64, size.Cells())
	}
	d.times[c] += time
	d.most = max(d.most, d.times[c])
}

// countUnderWay counts the time since each agent's last move, unless it is at its goal.
// Without that, a swarm that has not moved yet would show nothing, and nor would the tiles of a jam.
func (d *dwell) countUnderWay(c *crowd, now float64) {
	d.dropUnderWay()
	for agent, m := range c.members {
		if _, goal := c.ends(agent); m.move.To == goal {
			continue
		}
		s := stay{cell: m.move.To}
		if d.times != nil {
			s.before = d.times[s.cell]
		}
		d.underWay = append(d.underWay, s)
		d.count(c.graph.Size, s.cell, now-m.since)
	}
}

func (d *dwell) dropUnderWay() {
	for _, s := range d.underWay {
		d.times[s.cell] = s.before
	}
	d.underWay = d.underWay[:0]
}

// tint has a square-root scale, since a few tiles hold agents far longer than the rest.
func (d *dwell) tint(c grid.Cell) sprites.Color {
	if d.at(c) == 0 {
		return 0
	}
	return view.Heat(math.Sqrt(d.at(c) / d.most))
}
