package navigation

import (
	"errors"
	"slices"

	"pathlab/learn/neural"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Controller drives one episode by a policy. Each robot draws its action from the network's probabilities,
// as it did in training, and holds it for [Policy.Hold] ticks.
type Controller struct {
	episode  *robot.Episode
	source   random.Source
	policy   *Policy
	pass     *neural.Pass
	table    [Choices]Action
	observer observer
	held     int // the ticks left of the last decision
	// The rest is by robot.
	observations  []float32
	probabilities [][Choices]float32
	chosen        []int

	commands []robot.Command
}

// Control returns the controller of an episode that has been reset, or a [BodyError].
// It seeds itself with one number from the source.
func (p *Policy) Control(e *robot.Episode, source *random.Source) (*Controller, error) {
	if e == nil || e.Task == nil || source == nil {
		return nil, errors.New("a controller needs an episode that has been reset, and a random source")
	}
	if err := p.Check(e.Config); err != nil {
		return nil, err
	}
	robots := len(e.Poses)
	c := &Controller{
		episode:       e,
		source:        random.Source{State: source.Uint64()},
		table:         p.Actions(),
		observer:      newObserver(p.observe, robots),
		observations:  make([]float32, robots*p.network.Inputs()),
		probabilities: make([][Choices]float32, robots),
		chosen:        make([]int, robots),

		commands: make([]robot.Command, robots),
	}
	c.use(p)
	return c, nil
}

// NewController is [Policy.Control] as a [robot.NewController], for a [robot.Evaluation].
func (p *Policy) NewController(e *robot.Episode, source *random.Source) (robot.Controller, error) {
	c, err := p.Control(e, source)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// use takes up a policy for the same robot.
func (c *Controller) use(p *Policy) {
	if p != c.policy {
		c.policy = p
		c.pass = p.network.NewPass()
	}
}

// Tick implements [robot.Controller].
func (c *Controller) Tick() {
	if c.held == 0 {
		c.decide()
		c.held = c.policy.hold
	}
	c.held--
	_ = c.episode.Step(c.commands) // there is a finite command for each robot
}

func (c *Controller) decide() {
	c.observations = c.observer.appendTeam(c.observations[:0], c.episode)
	logits := c.pass.Forward(c.observations)
	for r := range c.commands {
		probabilities := c.probabilities[r][:]
		neural.Softmax(probabilities, logits[r*Choices:][:Choices])
		c.chosen[r] = neural.Choose(probabilities, c.source.Float64())
		action := c.table[c.chosen[r]]
		c.observer.last[r] = action
		c.commands[r] = action.command(&c.episode.Config)
	}
}

// Decision is what a robot last observed, and what it made of that. Before the first tick, it is all 0.
type Decision struct {
	// Observation has a number for each of [Policy.Features].
	Observation []float32
	// Probabilities has one for each of [Policy.Actions], and Chosen is the index of the one that was drawn.
	Probabilities [Choices]float32
	Chosen        int
}

// Decision returns a robot's last decision.
func (c *Controller) Decision(robot int) Decision {
	features := c.policy.network.Inputs()
	return Decision{
		Observation:   slices.Clone(c.observations[robot*features:][:features]),
		Probabilities: c.probabilities[robot],
		Chosen:        c.chosen[robot],
	}
}
