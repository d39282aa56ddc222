package ppo

import (
	"math"
	"testing"

	"pathlab/sim/random"
)

// cartPoleSteps is the length at which an episode is cut. The task counts as solved at a mean of 475.
const cartPoleSteps = 500

// cart is the task of Barto, Sutton and Anderson (1983): push a cart left or right to keep a pole upright on it.
type cart struct {
	x, speed, angle, spin float64
	steps                 int
}

func (c *cart) push(force float64) Status {
	const gravity, poleMass, totalMass, halfLength, dt = 9.8, 0.1, 1.1, 0.5, 0.02
	sin, cos := math.Sincos(c.angle)
	drive := (force + poleMass*halfLength*c.spin*c.spin*sin) / totalMass
	angular := (gravity*sin - cos*drive) / (halfLength * (4./3 - poleMass*cos*cos/totalMass))
	linear := drive - poleMass*halfLength*angular*cos/totalMass
	c.x += dt * c.speed
	c.speed += dt * linear
	c.angle += dt * c.spin
	c.spin += dt * angular
	c.steps++
	switch {
	case math.Abs(c.x) > 2.4 || math.Abs(c.angle) > 12*math.Pi/180:
		return Terminated
	case c.steps == cartPoleSteps:
		return Truncated
	}
	return Running
}

type cartPoles struct {
	carts    []cart
	statuses []Status
	source   random.Source
}

func newCartPoles(count int, seed uint64) *cartPoles {
	e := &cartPoles{carts: make([]cart, count), statuses: make([]Status, count), source: *random.New(seed, 0)}
	for i := range count {
		e.begin(i)
	}
	return e
}

func (e *cartPoles) begin(i int) {
	small := func() float64 { return e.source.Between(-0.05, 0.05) }
	e.carts[i] = cart{x: small(), speed: small(), angle: small(), spin: small()}
	e.statuses[i] = Running
}

func (e *cartPoles) Shape() Shape { return Shape{Agents: len(e.carts), Actions: 2, Features: 4} }

func (e *cartPoles) Current() Outcome {
	o := Outcome{Statuses: e.statuses}
	for _, c := range e.carts {
		o.Observations = append(o.Observations, float32(c.x), float32(c.speed), float32(c.angle), float32(c.spin))
		o.Rewards = append(o.Rewards, 1)
	}
	return o
}

func (e *cartPoles) Step(actions []int) {
	for i, action := range actions {
		if e.statuses[i] == Running {
			e.statuses[i] = e.carts[i].push(float64(20*action - 10))
		} else {
			e.begin(i)
		}
	}
}

// meanLength plays 100 new episodes, with the actor's likelier action each time.
func meanLength(l *Learner) (mean float64) {
	const episodes = 100
	pass := l.Actor().NewPass()
	for seed := range uint64(episodes) {
		e := newCartPoles(1, 1000+seed)
		for e.statuses[0] == Running {
			action := 0
			if logits := pass.Forward(e.Current().Observations); logits[1] > logits[0] {
				action = 1
			}
			e.Step([]int{action})
		}
		mean += float64(e.carts[0].steps) / episodes
	}
	return mean
}

func TestSolvesCartPole(t *testing.T) {
	for seed := range uint64(3) {
		config := DefaultConfig()
		config.Hidden = []int{32, 32}
		config.Rate = 3e-3
		config.Seed = seed
		l := mustNew(t, config, newCartPoles(8, 2*seed), newCartPoles(8, 2*seed+1))
		before := meanLength(l)
		for range config.Iterations {
			l.Iterate(nil)
		}
		if after := meanLength(l); before > 200 || after < 475 {
			t.Errorf("seed %d: the pole stands for %.0f steps at first, and %.0f after training", seed, before, after)
		}
	}
}
