package navigation

import (
	"errors"
	"fmt"
	"math"

	"pathlab/learn/ppo"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// FirstCourseSeed is the least seed that a trainer asks a course for. Evaluate on lower ones.
const FirstCourseSeed = 1 << 63

// Courses makes the task of a seed: the same task each time, and for the same robots whatever the seed.
// Several goroutines may call it at once. A seed that gives a [robot.PlaceError] is passed over.
type Courses func(seed uint64, yield work.Yield) (*robot.Task, error)

// Config describes a training. Start from [DefaultConfig], and set either Courses or Tasks.
type Config struct {
	// Courses gives fresh tasks throughout the training, and others to validate on.
	Courses Courses
	// Tasks are a fixed set to train on instead. Validation then uses new episodes of the same tasks.
	Tasks []*robot.Task

	Observe Observe
	// Hold is how many ticks a decision lasts. At 0 it is the time to drive about 4/3 of a radius at top speed.
	Hold int
	// Weights multiply the terms of the reward. Those of Contact and Nearness start at a tenth,
	// and are full after an eighth of the iterations.
	Weights Terms
	Variety Variety

	// Robots is about how many drive at once in each world, whatever the size of the formation.
	// An iteration has PPO.Horizon samples for each.
	Robots int
	// PPO has the seed, the number of iterations and the number of cores, too.
	PPO ppo.Config

	// Each of the Worlds trains a network of its own. Every ExchangeEvery iterations, [worlds.Best] gives all the
	// weights of the one that has earned most since the last time, and [worlds.Merge] gives all their mean.
	Worlds        int
	Exchange      worlds.Exchange
	ExchangeEvery int

	// ValidationEpisodes are played every ValidateEvery iterations, more often at first, and after the last.
	ValidationEpisodes, ValidateEvery int
}

// Variety is how training episodes differ from their tasks, so that a policy copes with more than those.
// The zero value trains on the tasks as they are. Validation always does.
type Variety struct {
	// Anywhere is the share of the episodes that start at a random place, with random headings.
	Anywhere float64
	// Faulty is the share of the episodes that have at least this Noise and Drift.
	Faulty, Noise, Drift float64
	// One task in three gets at least this many Movers, if it has room for them.
	Movers int
	// Retry is the chance that an episode which did not end cleanly is played again from its start.
	// Most are soon easy, and this spends more of the training on those that are not.
	Retry float64
}

// DefaultConfig returns a training of about 39 million samples, which takes a little over two minutes of one core.
func DefaultConfig() Config {
	return Config{
		Weights: DefaultWeights(),
		Variety: Variety{Anywhere: 0.3, Faulty: 0.3, Noise: 0.2, Drift: 0.2, Movers: 8, Retry: 0.8},
		Robots:  384,
		PPO: ppo.Config{
			Hidden:     []int{64, 64},
			Iterations: 1600, Horizon: 64, Epochs: 1, Minibatch: 768,
			Rate: 2e-3, Discount: 0.99, Lambda: 0.9, Clip: 0.2, Entropy: 0.01, MaxGradient: 1,
			Seed: 1,
		},
		Worlds: 1, Exchange: worlds.Merge, ExchangeEvery: 5,
		ValidationEpisodes: 100, ValidateEvery: 100,
	}
}

// weightsAt returns the weights after so many iterations. Contact and nearness are cheap at first.
// A robot that cannot yet steer would otherwise learn that it is best to stand still, and never learn more.
func (c *Config) weightsAt(iterations int) Terms {
	share := min(1, 0.1+0.9*8*float64(iterations)/float64(c.PPO.Iterations))
	weights := c.Weights
	weights[Contact] *= share
	weights[Nearness] *= share
	return weights
}

// MaxWorlds is the most worlds that a training can have.
const MaxWorlds = 128

// Check returns an error that names a setting out of its range.
func (c *Config) Check() error {
	if (c.Courses == nil) == (len(c.Tasks) == 0) {
		return errors.New("a training needs either Courses or Tasks, and not both")
	}
	for _, field := range []struct {
		name             string
		value, low, high float64
	}{
		{name: "Hold", value: float64(c.Hold), low: 0, high: MaxHold},
		{name: "Anywhere", value: c.Variety.Anywhere, low: 0, high: 1},
		{name: "Faulty", value: c.Variety.Faulty, low: 0, high: 1},
		{name: "Noise", value: c.Variety.Noise, low: 0, high: 1},
		{name: "Drift", value: c.Variety.Drift, low: 0, high: 1},
		{name: "Movers", value: float64(c.Variety.Movers), low: 0, high: robot.MaxMovers},
		{name: "Retry", value: c.Variety.Retry, low: 0, high: 0.95},
		{name: "Robots", value: float64(c.Robots), low: 1, high: 1 << 16},
		{name: "Worlds", value: float64(c.Worlds), low: 1, high: MaxWorlds},
		{name: "ExchangeEvery", value: float64(c.ExchangeEvery), low: 1, high: math.MaxInt32},
		{name: "ValidationEpisodes", value: float64(c.ValidationEpisodes), low: 1, high: 100_000},
		{name: "ValidateEvery", value: float64(c.ValidateEvery), low: 1, high: math.MaxInt32},
	} {
		if !(field.value >= field.low && field.value <= field.high) {
			return fmt.Errorf("%s must be from %v to %v, not %v", field.name, field.low, field.high, field.value)
		}
	}
	if c.Exchange != worlds.None && c.Exchange != worlds.Best && c.Exchange != worlds.Merge {
		return fmt.Errorf("there is no exchange %d", int(c.Exchange))
	}
	return errors.Join(c.Observe.check(), c.Weights.check(), c.PPO.Check())
}
