package learn

import "pathlab/sim/random"

// Agent is a table of action values, the ε-greedy policy that acts on them, and the rule that improves them.
// Agents may share a table.
type Agent struct {
	Table *Table
	Rule  Rule
	// Alpha is the learning rate α: how far one update moves a value, from 0 to 1.
	Alpha float64
	// Gamma is the discount γ: what a reward is worth if it comes one step later, from 0 to 1.
	Gamma float64
	// Epsilon is the chance ε of exploring.
	Epsilon float64
	// OnUpdate, if set, hears of each update just before it is made.
	OnUpdate func(Update)
}

// Act is the ε-greedy policy. With chance ε it takes any allowed action, and otherwise any of the best of them.
// Some action must be allowed.
func (a *Agent) Act(state int, allowed Actions, source *random.Source) int {
	return choose(allowed, a.Table.bestAmong(state, allowed), a.exploreBelow(), source.Uint64())
}

// exploreBelow is ε on the scale of 32 random bits.
func (a *Agent) exploreBelow() int64 { return int64(a.Epsilon * (1 << 32)) }

// choose picks from the best actions, or with chance ε from all that are allowed.
// The high half of the random draw decides which, and the low half picks.
func choose(allowed, best Actions, exploreBelow int64, draw uint64) int {
	if int64(draw>>32) < exploreBelow {
		best = allowed
	}
	return best.Pick(draw)
}
