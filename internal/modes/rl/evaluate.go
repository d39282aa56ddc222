package rl

import (
	"cmp"
	"math"

	"pathlab/internal/view"
	"pathlab/learn"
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
	// slipsPath is the run with slips, and slipsCost what it cost.
	slipsPath grid.Path
	slipsCost float64
	// askedFor says that not even the best policy for this γ and these rewards takes a cheapest path.
	askedFor bool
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
	switch {
	case err != nil || r.world == nil:
		return err
	case r.world.slippery != nil:
		e.askedFor = r.config.Gamma < 1 && r.trainer.Settled()
		return r.evaluateWithSlips(r.world.slippery, yield)
	case !r.reached() || e.excess() > 0:
		e.askedFor, err = r.bestPolicyIsDearer(yield)
	}
	return err
}

// excess is how much more the learned path costs than the cheapest, as a share of that.
func (e evaluation) excess() float64 {
	const rounding = 1e-9
	if excess := e.learned.Cost()/e.best.Cost() - 1; excess > rounding {
		return excess
	}
	return 0
}

// bestPolicyIsDearer finds out whether more training could mend a policy. Unless training has settled,
// it asks a learner that soon does.
func (r *run) bestPolicyIsDearer(yield work.Yield) (bool, error) {
	config := r.trainerConfig()
	switch {
	case config.Gamma == 1 && r.reward == gridworld.Cost:
		return false, nil
	case r.trainer.Settled() || r.graph.Cells() > quickToSolve:
		return r.trainer.Settled(), nil
	}
	table, err := gridworld.NewTable(r.graph)
	if err != nil {
		return false, err
	}
	exact := learn.Config{Method: learn.Sweeping, Gamma: config.Gamma}
	trainer, err := learn.NewTrainer(r.world.plain, table, exact, r.source(showStream))
	if err != nil {
		return false, err
	}
	trainer.Finish(yield)
	path, circles, err := r.world.plain.GreedyPath(table)
	return circles || path.Cost(r.graph) > r.best.Cost(r.graph), err
}

func (r *run) evaluateWithSlips(env *gridworld.Slippery, yield work.Yield) error {
	e := &r.evaluation
	replay, err := env.Replay(r.table, r.source(showStream))
	if err != nil {
		return err
	}
	e.withSlips = view.NewTrack(r.graph, replay)
	e.slipsPath = replay
	e.slipsCost = env.Cost(replay)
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
