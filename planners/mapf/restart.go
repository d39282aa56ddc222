package mapf

import (
	"context"

	"pathlab/sim/work"
)

// A plan may be a local optimum even for joint searches, as when the agents pass each other in the wrong order.
// The refiner then begins again from a new first plan, and the planner keeps the best one. This is a random restart.

// A search of the largest group can take seconds, so it is tried at only one local optimum in this many.
const restartsPerLargestSearch = 2

func (r *refiner) isAtLocalOptimum() bool {
	sizes := len(jointSizes)
	if (r.restarts+1)%restartsPerLargestSearch != 0 {
		sizes--
	}
	return r.joint == nil && r.searches == sizes
}

// restart replaces the refiner by one for a new plan, unless LaCAM gives up.
func (p *Planner) restart(ctx context.Context, yield work.Yield) {
	paths, outcome := p.firstPaths(ctx, yield)
	if outcome != Solved {
		p.refiner.searches = 0
		return
	}
	restarts := p.refiner.restarts + 1
	p.refiner = newRefiner(&p.instance, paths)
	p.refiner.restarts = restarts
	for p.refiner.reserveNext() {
		yield.Now()
	}
}
