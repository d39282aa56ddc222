package robot

import (
	"fmt"
	"math"
)

// Potential is the potential-field controller. Each robot is drawn toward the goal, and pulled to its spacing by
//
//	u = −Σ K·(1 − d₀⁴/d⁴)·(p − pⱼ)
//
// where p is its position, pⱼ a neighbour's, d their distance and d₀ the link's length. Its rays turn it away
// from obstacles. It knows the direction of the goal but not the map, so a trap can catch it.
type Potential struct {
	gain float64 // K
	script
}

// Lengths are in units: see [Config.Unit].
const (
	potentialSteering = 0.56 // the share of the heading's error that one tick removes
	// The formula's pull would overshoot in a tick. So it is scaled down by pullScale, and levels off
	// at maxPull times the cruising speed.
	pullScale, maxPull = 0.34, 1.2
	avoidReach         = 84  // a wall nearer than this turns the robot away
	avoidTurnRate      = 65  // rad/s, shared among the rays
	potentialMargin    = 0.7 // the gap that a robot brakes for
)

// NewPotential returns the controller for an episode. The gain is K, the strength of the pull.
func NewPotential(e *Episode, gain float64) (*Potential, error) {
	if !finite(gain) || gain < 0 {
		return nil, fmt.Errorf("the gain must be a finite number from 0 up, not %v", gain)
	}
	return &Potential{gain: gain, script: script{episode: e}}, nil
}

// Tick implements [Controller].
func (p *Potential) Tick() {
	e := p.episode
	toGoal := e.Goal.Sub(CentreOf(e.Poses)).Unit().Mul(e.Cruise)
	p.tick(func(robot int, ranges []float64) Wheels {
		speed, turnRate := p.steer(robot, toGoal.Add(p.pull(robot)), potentialSteering)
		return e.WheelsFor(p.safeSpeed(robot, ranges, speed, potentialMargin), p.avoidWalls(turnRate, ranges))
	})
}

// pull is the velocity that brings a robot to its spacing.
func (p *Potential) pull(robot int) (pull Vec) {
	e := p.episode
	for _, link := range e.Neighbours[robot] {
		gap := e.Separation(link)
		ratio := link.Length * link.Length / gap.Dot(gap) // d₀²/d²
		pull = pull.Add(gap.Mul(p.gain * (1 - ratio*ratio)))
	}
	speed := math.Tanh(pull.Length()*pullScale/e.Cruise) * maxPull * e.Cruise
	return pull.Mul(speed / max(pull.Length(), 1e-9))
}

// avoidWalls adds a turn away from each ray that meets a wall, the more so if that is near and straight ahead.
func (p *Potential) avoidWalls(turnRate float64, ranges []float64) float64 {
	e := p.episode
	for ray, distance := range ranges {
		nearness := 1 - (distance-e.Radius)/(avoidReach*e.Unit)
		if nearness <= 0 || distance >= e.Range {
			continue
		}
		direction := e.RayDirections[ray]
		strength := avoidTurnRate * nearness * nearness * max(direction.X, 0)
		side := direction.Y + 1e-6 // so that the middle ray has a side too
		turnRate -= math.Copysign(strength, side) / float64(e.Rays)
	}
	return turnRate
}
