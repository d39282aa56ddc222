package ppo

import (
	"fmt"
	"math"
)

// Config is PPO's settings.
type Config struct {
	// Hidden is the width of each hidden layer, in the actor and in the critic. Multiples of 16 are the quickest.
	Hidden []int
	// Iterations is the length of the training, over which the rate and the entropy bonus fall to 0.
	Iterations int
	// Horizon is how many steps each agent takes in an iteration.
	Horizon int
	// Epochs is how often an iteration goes over its samples, and Minibatch is how many make one gradient.
	Epochs, Minibatch int

	Rate        float64 // Adam's, at the start
	Discount    float64 // γ
	Lambda      float64 // λ: 0 trusts the critic's next value, and 1 only the rewards that followed
	Clip        float64 // ε: the share by which an iteration may profitably change an action's probability
	Entropy     float64 // the bonus for keeping actions uncertain, at the start
	MaxGradient float64 // the length to which a gradient is clipped

	Seed uint64
	// Workers is how many cores to use, or 0 for all. It never changes a result.
	Workers int
}

// DefaultConfig returns settings that suit small tasks.
func DefaultConfig() Config {
	return Config{
		Hidden:     []int{64, 64},
		Iterations: 100, Horizon: 64, Epochs: 4, Minibatch: 256,
		Rate: 1e-3, Discount: 0.99, Lambda: 0.95, Clip: 0.2, Entropy: 0.01, MaxGradient: 1,
	}
}

// Check returns an error that names a setting out of its range.
func (c *Config) Check() error {
	for _, field := range []struct {
		name             string
		value, low, high float64
	}{
		{name: "Iterations", value: float64(c.Iterations), low: 1, high: math.MaxInt32},
		{name: "Horizon", value: float64(c.Horizon), low: 1, high: 1 << 16},
		{name: "Epochs", value: float64(c.Epochs), low: 1, high: 1000},
		{name: "Minibatch", value: float64(c.Minibatch), low: 1, high: math.MaxInt32},
		{name: "Rate", value: c.Rate, low: 0, high: 1},
		{name: "Discount", value: c.Discount, low: 0, high: 1},
		{name: "Lambda", value: c.Lambda, low: 0, high: 1},
		{name: "Clip", value: c.Clip, low: 1e-6, high: 1},
		{name: "Entropy", value: c.Entropy, low: 0, high: 100},
		{name: "MaxGradient", value: c.MaxGradient, low: 1e-6, high: 1e6},
		{name: "Workers", value: float64(c.Workers), low: 0, high: 1 << 16},
	} {
		if !(field.value >= field.low && field.value <= field.high) {
			return fmt.Errorf("%s must be from %v to %v, not %v", field.name, field.low, field.high, field.value)
		}
	}
	return nil
}
