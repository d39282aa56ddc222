package navigation

import (
	"fmt"
	"math"

	"pathlab/learn/neural"
	"pathlab/sim/robot"
)

// Policy is a trained network, with the robot and the observation that it was trained for.
// It never changes, so it is safe for concurrent use.
type Policy struct {
	body    robot.Config
	observe Observe
	hold    int
	network *neural.Network
}

// Body returns the robot that the policy was trained for, in the pixels of its training maps.
func (p *Policy) Body() robot.Config { return p.body }

// Observe says what its robots are told.
func (p *Policy) Observe() Observe { return p.observe }

// Hold is how many ticks each of its decisions lasts.
func (p *Policy) Hold() int { return p.hold }

// Features names the numbers of its observation.
func (p *Policy) Features() []string { return p.observe.Features(p.body.Rays) }

// Actions returns the actions that it chooses from: three speeds from 0 up, with five turns each, and then backing up.
func (p *Policy) Actions() [Choices]Action { return choices(&p.body, p.hold) }

// Network returns a copy of its network, which maps an observation to the logit of each action.
func (p *Policy) Network() *neural.Network { return p.network.Clone() }

// BodyError is a robot that a policy cannot drive.
type BodyError struct {
	// Field is the name of the field of [robot.Config] that differs.
	Field string
	// Trained and Given are its two values, in Unit.
	Trained, Given float64
	Unit           string
}

func (e *BodyError) Error() string {
	return fmt.Sprintf("the policy was trained with a %s of %.4g %s, not %.4g; use that, or train another",
		e.Field, e.Trained, e.Unit, e.Given)
}

// Check returns a [BodyError] unless the policy can drive such a robot. The sensor must have the same rays.
// Its reach, the limits on motion and the tick must be within 5%, with lengths in radii, so any scale will do.
// Noise, drift, movers and the formation may be anything, though the policy may then do worse.
func (p *Policy) Check(body robot.Config) error {
	if err := body.Check(); err != nil {
		return err
	}
	return checkBody(&p.body, &body)
}

func checkBody(trainedFor, body *robot.Config) error {
	const near = 0.05
	for _, field := range []struct {
		name, unit string
		slack      float64
		of         func(*robot.Config) float64
	}{
		{name: "Rays", unit: "rays", of: func(c *robot.Config) float64 { return float64(c.Rays) }},
		{name: "Fan", unit: "degrees", of: func(c *robot.Config) float64 { return c.Fan }},
		{name: "Tick", unit: "seconds", slack: near, of: func(c *robot.Config) float64 { return c.Tick }},
		{name: "MaxSpeed", unit: "radii a second", slack: near,
			of: func(c *robot.Config) float64 { return c.MaxSpeed / c.Radius }},
		{name: "MinSpeed", unit: "radii a second", slack: near,
			of: func(c *robot.Config) float64 { return c.MinSpeed / c.Radius }},
		{name: "Range", unit: "radii", slack: near, of: func(c *robot.Config) float64 { return c.Range / c.Radius }},
		{name: "Wheelbase", unit: "radii", slack: near,
			of: func(c *robot.Config) float64 { return c.Wheelbase / c.Radius }},
		{name: "TurnRate", unit: "degrees a second", slack: near,
			of: func(c *robot.Config) float64 { return TurnLimit(c) * 180 / math.Pi }},
	} {
		trained := field.of(trainedFor)
		given := field.of(body)
		if math.Abs(given-trained) > field.slack*math.Abs(trained) {
			return &BodyError{Field: field.name, Trained: trained, Given: given, Unit: field.unit}
		}
	}
	return nil
}
