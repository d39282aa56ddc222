package robot

import "math"

// Potential is the potential-field controller. It knows the direction of the goal but not the map, so a trap can catch it.
// Each robot is pulled to its spacing by u = −Σ K·(1 − d₀⁴/d⁴)·(p − pⱼ) and drawn toward the goal,
// and its rays bias its wheels away from obstacles.
type Potential struct {
	K float64
	helm
}

const (
	potentialSteering = 0.56 // the share of the heading's error that one tick removes
	// The pull is stiff for a tick this long, so it is eased, and kept within this multiple of the cruising speed.
	pullEase, mostPull = 0.34, 1.2
	biasReach          = 84 // an echo nearer than this turns the robot away
	biasTurn           = 65 // rad/s, shared among the rays
	potentialMargin    = 0.7
)

// Tick implements [Pilot].
func (p *Potential) Tick(e *Episode) {
	toGoal := e.Goal.Sub(CentreOf(e.Poses)).Unit().Mul(e.Cruise)
	p.tick(e, func(robot int, ranges []float64) Wheels {
		var pull Vec
		for _, link := range e.Neighbours[robot] {
			gap := e.Separation(link)
			ratio := link.Length * link.Length / gap.Dot(gap)
			pull = pull.Add(gap.Mul(p.K * (1 - ratio*ratio)))
		}
		pull = pull.Mul(math.Tanh(pull.Length()*pullEase/e.Cruise) * mostPull * e.Cruise / max(pull.Length(), 1e-9))
		speed, turn := steer(e, robot, toGoal.Add(pull), potentialSteering)
		for ray, distance := range ranges {
			if nearness := 1 - (distance-e.Radius)/biasReach; nearness > 0 && distance < e.Range {
				direction := e.RayDirections[ray]
				turn -= math.Copysign(biasTurn*nearness*nearness*max(direction.X, 0), direction.Y+1e-6) / float64(e.Rays)
			}
		}
		return wheelsFor(e, max(0, min(speed, e.Room(robot, ranges, Vec{X: 1}, potentialMargin)/(2*e.Tick))), turn)
	})
}
