package learn

import (
	"cmp"
	"fmt"

	"pathlab/sim/random"
)

// Method is a way to learn.
type Method int

const (
	// QLearning updates the value of an action only when that action is tried.
	QLearning Method = iota
	// Sweeping also remembers what each action did, and plans on that model by prioritised sweeping.
	// It keeps one outcome for each action, so it is for deterministic environments.
	Sweeping
	// Sarsa learns the values of the ε-greedy policy itself, from the action that it takes next.
	Sarsa
	// SarsaExpected learns the same values with less noise, by the rule [ExpectedSarsa].
	SarsaExpected
	// DynaQ is Q-learning that also learns again from steps that it remembers. It is for deterministic environments.
	DynaQ
	// ByValueIteration plays no episodes. It holds one review after another, with α = 1.
	// If the environment is an [MDP], each action gets its mean over all outcomes, so noise does no harm.
	ByValueIteration
)

// methods says what each method is made of.
var methods = [...]struct {
	name string
	// newRule returns the rule for the steps of episodes. Each trainer gets its own, so a rule may have a memory.
	newRule func(*random.Source) Rule
	sweeps  bool
	reviews reviewing
	// remembers says that it keeps one outcome for each action.
	remembers bool
}{
	QLearning: {name: "q", newRule: stateless(QUpdate), reviews: mayReview},

	Sarsa:         {name: "sarsa", newRule: newSarsa},
	SarsaExpected: {name: "expected-sarsa", newRule: stateless(ExpectedSarsa)},
	DynaQ:         {name: "dyna-q", newRule: newDynaQ, remembers: true},

	Sweeping: {
		name: "sweeping", newRule: stateless(QUpdate), sweeps: true, reviews: alwaysReviews, remembers: true,
	},
	ByValueIteration: {name: "value-iteration", newRule: stateless(QUpdate), reviews: onlyReviews},
}

// reviewing says when a method holds reviews.
type reviewing int

const (
	neverReviews reviewing = iota // their update is Q-learning's, which would undo that of SARSA
	mayReview
	alwaysReviews
	onlyReviews
)

func stateless(rule Rule) func(*random.Source) Rule {
	return func(*random.Source) Rule { return rule }
}

// Remembers reports whether the method keeps one outcome for each action, and so cannot learn a noisy environment.
func (m Method) Remembers() bool { return m.known() && methods[m].remembers }

func (m Method) known() bool { return m >= 0 && int(m) < len(methods) }

func (m Method) String() string {
	if !m.known() {
		return fmt.Sprintf("Method(%d)", int(m))
	}
	return methods[m].name
}

// Config holds the parameters of training.
type Config struct {
	Method Method
	// Gamma is the discount, and Epsilon the chance of exploring.
	Gamma, Epsilon float64
	// Alpha is the learning rate. At 0 it is 1 in a deterministic environment, and falls by stages in a noisy one.
	// Without reviews, which tell the two apart, it falls from 0.5 to nearly 0 over the episodes.
	Alpha float64
	// Noisy says that an action's outcome is random. If the environment draws from the source that it is given,
	// the trainer finds that out for itself, in its first review.
	Noisy bool
	// Stages is how many times a falling α is halved. More are slower and more exact. At 0 the trainer chooses.
	Stages int
	// Episodes, if not 0, ends training after that many even if the values have not settled.
	// Where there are no episodes, it counts reviews.
	// Without reviews nothing shows that they have, so 0 then means ten for each start, and at least 500.
	Episodes int
	// NoReviews leaves [QLearning] with its episodes alone, as in a textbook.
	NoReviews bool
	// OwnStartOnly begins every episode at the task's own start.
	OwnStartOnly bool
}

// Reviews reports whether the training holds reviews. Only [QLearning] has the choice.
func (c Config) Reviews() bool {
	if !c.Method.known() {
		return false
	}
	reviews := methods[c.Method].reviews
	return reviews > mayReview || reviews == mayReview && !c.NoReviews
}

// Plays reports whether the training has episodes.
func (c Config) Plays() bool { return c.Method.known() && methods[c.Method].reviews != onlyReviews }

// Check returns an error if no training could use these parameters.
func (c Config) Check() error {
	switch {
	case !c.Method.known():
		return fmt.Errorf("there is no method %d", int(c.Method))
	case c.Noisy && c.Method.Remembers():
		return fmt.Errorf("%v remembers one outcome for each action, so it cannot learn a noisy environment", c.Method)
	case c.Stages < 0 || c.Stages > maxStages:
		return fmt.Errorf("there must be from 0 to %d stages, not %d", maxStages, c.Stages)
	case c.Episodes < 0:
		return fmt.Errorf("the limit on episodes must be 0 or more, not %d", c.Episodes)
	}
	return cmp.Or(checkShare("α", c.Alpha), checkShare("γ", c.Gamma), checkShare("ε", c.Epsilon))
}

func checkShare(name string, x float64) error {
	if x >= 0 && x <= 1 {
		return nil
	}
	return fmt.Errorf("%s must be from 0 to 1, not %v", name, x)
}
