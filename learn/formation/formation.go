// Package formation teaches robots to cross a map in formation, by tabular Q-learning.
//
// A [Learner] says what a robot observes, which actions it has and how it is paid. An [Env] applies that to
// an episode, and takes actions from outside. A [Team] chooses those actions from [Tables], and learns.
//
// To see how robots learn, read team.go, round.go and env.go, and then one learner: guided.go or classic.go.
package formation

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"pathlab/learn"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// State is what a robot observes, packed into a number. Stored tables depend on the packing.
type State = uint32

// Observation is what a tabular learner's robot chooses its action by.
type Observation struct {
	State   State
	Allowed learn.Actions
}

// Learner is a way to learn the task with tables. [Guided] and [Classic] are two.
type Learner interface {
	fmt.Stringer
	// Traits returns the facts about it that never change.
	Traits() Traits
	// Formulate returns its observations, actions and rewards, for one environment.
	Formulate(config Config) Formulation[Observation]
	// Alpha returns the learning rate of an episode.
	Alpha(config Config, progress Progress) float64
	// WarmUp returns a policy that overrules the table early in training, or nil. It is asked at each tick.
	WarmUp(config *Config, progress Progress) WarmUp
}

// Traits are a learner's fixed facts.
type Traits struct {
	Actions int
	// SharedTable says that all robots use one table. Otherwise each has its own.
	SharedTable bool
	// Placement is how its episodes of training start.
	Placement robot.Placement
}

// WarmUp is a policy that needs no table.
type WarmUp func(allowed learn.Actions, source *random.Source) (action int)

// Progress says how far training has come.
type Progress struct {
	// Iteration counts the episodes before this one, and Iterations is the number over which rates fall.
	Iteration, Iterations int
	// Ticks counts the ticks of training so far.
	Ticks int
}

// Config holds a learner and its parameters.
type Config struct {
	Learner Learner
	// Alpha is the learning rate. At 0 it is the learner's own: 0.1 for guided, and 0.7 for classic.
	Alpha float64
	// Gamma is the discount, and Epsilon the chance of exploring.
	Gamma, Epsilon float64
	// Caution is the range within which a wall rules a heading out. It is in units (see [robot.Config.Unit]),
	// so one value suits every scale.
	Caution float64
	// SpeedStep is what accelerating adds to the speed, in units a second.
	SpeedStep float64
	// StraightStart makes classic drive straight for the first iterations/8 ticks of training.
	StraightStart bool
	// RandomStart makes classic act at random for the first ten iterations.
	RandomStart bool
}

// DefaultConfig returns the standard parameters.
func DefaultConfig(learner Learner) Config {
	return Config{Learner: learner, Gamma: 0.9, Epsilon: 0.2, Caution: 20, SpeedStep: 10, StraightStart: true}
}

// Check returns an error if no training could use these parameters.
func (c Config) Check() error {
	if c.Learner == nil {
		return errors.New("there is no learner; start from DefaultConfig")
	}
	if c.Gamma == 1 {
		return errors.New("γ must be below 1: no state is terminal, so the values would grow for ever")
	}
	rates := learn.Config{Alpha: c.Alpha, Gamma: c.Gamma, Epsilon: c.Epsilon}
	return cmp.Or(rates.Check(), checkAmount("Caution", c.Caution), checkAmount("SpeedStep", c.SpeedStep))
}

func checkAmount(name string, x float64) error {
	if x >= 0 && x <= math.MaxFloat64 {
		return nil
	}
	return fmt.Errorf("%s must be a finite number from 0 up, not %v", name, x)
}
