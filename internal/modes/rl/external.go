package rl

import (
	"fmt"

	"pathlab/internal/job"
	"pathlab/internal/setup"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// ExternalSchema has the settings of `learn` that still matter when another program learns:
// those of the map, the slips and the reward.
func ExternalSchema() *setup.Schema {
	schema := *Kind.Schema
	learners := new(options).declare(nil).Without("stochastic", "bias", "beta", "action-bias", "reward")
	schema.Omits = learners.Values().Names()
	return &schema
}

// External is the mode's environment and picture, for a learner in another program.
type External struct {
	learn.Env
	Graph       *grid.Graph
	Start, Goal grid.Cell

	setup    setup.Setup
	slippery *gridworld.Slippery // or nil
}

// NewExternal returns the environment of a setup that was made with [ExternalSchema].
func NewExternal(s setup.Setup) (*External, error) {
	if s.Fault != nil {
		return nil, s.Fault
	}
	bytes := int64(s.Tiles.Cells()) * int64(s.Moves) * gridworld.BytesPerPair
	if err := job.CheckMemory(bytes, fmt.Sprintf("a %v map", s.Tiles.Size), "use a smaller map"); err != nil {
		return nil, err
	}
	r := &run{setup: s}
	s.Bind(r.declare)
	r.graph, r.start, r.goal = s.Graph(nil)
	w, err := r.newWorld(nil)
	if err != nil {
		return nil, err
	}
	return &External{Env: w.Env, Graph: r.graph, Start: r.start, Goal: r.goal, setup: s, slippery: w.slippery}, nil
}

// Outcomes appends all that an action may lead to. There are none where no agent ever acts.
func (x *External) Outcomes(dst []learn.Outcome, state, action int) []learn.Outcome {
	cell := grid.Cell(state)
	if tile := x.Graph.Tile(cell); cell == x.Goal || tile == grid.Obstacle || tile == grid.Special {
		return dst
	}
	plain := x.Env
	if x.slippery != nil {
		if all := x.slippery.Outcomes(dst, state, action); len(all) > len(dst) {
			return all
		}
		plain = x.slippery.Env // nothing slips on a tile that is cut off from the goal
	}
	next, reward := plain.Step(state, action, nil)
	return append(dst, learn.Outcome{Chance: 1, Next: next, Reward: reward})
}

// Frame is one moment of an [External] episode.
type Frame struct {
	*External
	At     grid.Cell
	Facing grid.Dir
	Steps  int
	Return float64
}

// Tiles is the map.
func (f Frame) Tiles() *grid.Grid { return f.setup.Tiles }

// Draw paints the map and the agent.
func (f Frame) Draw(v *view.View) {
	v.Terrain(f.setup.Tiles, nil)
	v.Ends(f.setup.Start, f.setup.Goal)
	v.Agent(view.Middle(f.Graph.Pos(f.At)), f.Facing, v.MarkerSize(), sprites.Hero)
}

// Report says how the episode stands.
func (f Frame) Report() view.Report {
	report := view.Report{Verdict: view.Neutral.Says("On the way", ""), Legend: view.TerrainLegend(f.Graph)}
	if f.At == f.Goal {
		report.Verdict = view.Success.Says("Arrived", "")
	}
	report.Add("Steps", spell.Count(f.Steps))
	report.Add("Return", spell.Amount(f.Return))
	return report
}
