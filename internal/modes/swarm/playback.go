package swarm

import (
	"math"
	"slices"

	"pathlab/internal/view"
)

func (p *planned) Draw(v *view.View) {
	if p.solved() {
		step := int(math.Ceil(p.clock))
		p.countDwell(step)
		p.pose(step)
	}
	p.drawGround(v)
	p.crowd.draw(v, p.clock)
}

// countDwell brings the time on each tile up to a step, while that heatmap is on show.
func (p *planned) countDwell(step int) {
	if step < p.dwell.steps {
		p.dwell = dwell{}
	}
	for ; p.heatmap == timeHeat && p.dwell.steps < step; p.dwell.steps++ {
		for agent := range p.trips {
			if p.dwell.steps < p.plan.Arrival(agent) {
				p.dwell.add(p.graph.Size, p.plan.At(agent, p.dwell.steps), 1)
			}
		}
	}
}

// pose arranges the crowd for a step, with the steps before it as trails.
func (p *planned) pose(step int) {
	if step == p.posed {
		return
	}
	p.posed = step
	first := max(0, step-trailSize)
	if len(p.trips) > 4*mostDecorated {
		first = max(0, step-1)
	}
	// Each path is a cache miss, and in a loop that does nothing else the misses overlap.
	p.places = slices.Grow(p.places[:0], len(p.trips))[:len(p.trips)]
	for agent := range p.places {
		p.places[agent] = p.plan.At(agent, first)
	}
	for agent, at := range p.places {
		p.crowd.members[agent] = standingAt(at)
		for t := first; t < step; t++ {
			if move, moves := p.graph.Between(p.plan.At(agent, t), p.plan.At(agent, t+1)); moves {
				p.crowd.move(agent, move, float64(t))
			}
		}
	}
}
