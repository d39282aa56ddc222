package rl

import (
	"math"
	"slices"

	"pathlab/internal/mode"
	"pathlab/learn/gridworld"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// verdict is what the judges find.
type verdict struct {
	path                  grid.Path
	learned, best, replay mode.Track
	circles               bool    // the playback had to leave the greedy policy
	policyCost, leastCost float64 // expected, with slipping; NaN if unknown
}

func (r *run) judge(pause func()) error {
	v := &r.verdict
	if v.path = (grid.Path{Start: r.start}); r.env != nil {
		v.path = gridworld.Playback(r.graph, r.table, r.start, r.goal)
	}
	v.circles = slices.ContainsFunc(v.path.Moves, func(m grid.Move) bool { return r.table.Row(int(m.From))[m.Dir] < r.table.Value(int(m.From)) })
	v.learned, v.best = mode.NewTrack(r.graph, v.path), mode.NewTrack(r.graph, r.best)
	if r.slippery == nil {
		return nil
	}
	v.replay = mode.NewTrack(r.graph, r.slippery.Replay(r.table, random.New(uint64(r.world.Seed), showStream)))
	if r.slippery.Solvable() {
		if v.policyCost = r.slippery.PolicyCost(r.table, pause); math.IsNaN(v.leastCost) {
			v.leastCost = r.slippery.OptimalCost(pause)
		}
	}
	return nil
}
