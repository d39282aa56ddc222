package learn

import (
	"cmp"
	"errors"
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
)

// methods says what each method is made of.
var methods = [...]struct {
	name string
	// newRule returns the rule for the steps of episodes. Each trainer gets its own, so a rule may have a memory.
	newRule func(*random.Source) Rule
	sweeps  bool
}{
	QLearning: {name: "q", newRule: newQUpdate},
	Sweeping:  {name: "sweeping", newRule: newQUpdate, sweeps: true},
}

func newQUpdate(*random.Source) Rule { return QUpdate }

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
	Alpha float64
	// Noisy says that an action's outcome is random. If the environment draws from the source that it is given,
	// the trainer finds that out for itself, in its first review.
	Noisy bool
	// Stages is how many times a falling α is halved. More are slower and more exact. At 0 the trainer chooses.
	Stages int
	// Episodes, if not 0, ends training after that many even if the values have not settled.
	Episodes int
}

// Check returns an error if no training could use these parameters.
func (c Config) Check() error {
	switch {
	case !c.Method.known():
		return fmt.Errorf("there is no method %d", int(c.Method))
	case c.Noisy && methods[c.Method].sweeps:
		return errors.New("sweeping remembers one outcome for each action, so it cannot learn a noisy environment")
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
