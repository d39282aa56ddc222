package rl

import (
	"cmp"
	"math"

	"pathlab/internal/view"
	"pathlab/learn/gridworld"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// evaluation is how good the table's greedy policy is.
type evaluation struct {
	// path is the playback, which takes the next-best action wherever the greedy one would go in circles.
	path    grid.Path
	circles bool
	// The tracks are the playback, the cheapest path, and one run of the policy with slips.
	learned, best, withSlips view.Track
	// These are expected costs, with slips. They are NaN if unknown.
	policyCost, leastCost float64
}

func (r *run) evaluate(yield work.Yield) (err error) {
	e := &r.evaluation
	e.best = view.NewTrack(r.graph, r.best)
	e.path = grid.Path{Start: r.start}
	if r.world != nil {
		var greedyErr error
		_, e.circles, greedyErr = r.world.plain.GreedyPath(r.table)
		e.path, err = r.world.plain.Playback(r.table)
		err = cmp.Or(err, greedyErr)
	}
	e.learned = view.NewTrack(r.graph, e.path)
	e.withSlips = e.learned
	if err != nil || r.world == nil || r.world.slippery == nil {
		return err
	}
	return r.evaluateWithSlips(r.world.slippery, yield)
}

func (r *run) evaluateWithSlips(env *gridworld.Slippery, yield work.Yield) error {
	e := &r.evaluation
	replay, err := env.Replay(r.table, r.source(showStream))
	if err != nil {
		return err
	}
	e.withSlips = view.NewTrack(r.graph, replay)
	if !env.Solvable() {
		return nil
	}
	e.policyCost, err = env.PolicyCost(r.table, yield)
	if err == nil && math.IsNaN(e.leastCost) {
		e.leastCost, err = env.OptimalCost(yield)
	}
	return err
}

func (r *run) reachable() bool { return r.best.End() == r.goal }

// reached reports whether the policy itself gets to the goal. With slips, even the best policy may aim at a wall
// and count on slipping, so circles are a fault only in one that is clearly worse than the best.
func (r *run) reached() bool {
	const nearlyBest = 1.05
	e := r.evaluation
	if e.policyCost <= nearlyBest*e.leastCost {
		return true
	}
	return e.path.End() == r.goal && !e.circles
}
