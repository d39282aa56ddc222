package robot

// Follow is a script that goes down the route and holds the spacing. Where the way is too narrow
// for the formation, each robot takes the route from where it is, and the links go slack.
type Follow struct {
	// Leader, if set, drives robot 0. The others then ignore the route, and keep formation around it.
	Leader *Wheels
	helm
}

// The gains come from a random search over the built-in maps and the hard tasks, for clean success first.
const (
	followSteering = 0.61 // the share of the heading's error that one tick removes
	followTension  = 4.8  // px/s for each pixel of a link's error
	followSlack    = 0.04 // what is left of that in a squeeze
	squeezeRamp    = 44   // the clearance over which the squeeze sets in
	pushReach      = 6.3
	wallPush       = 480 // shared among the rays
	robotPush      = 48
	followMargin   = 0.77
)

// Tick implements [Pilot].
func (f *Follow) Tick(e *Episode) {
	centre := CentreOf(e.Poses)
	_, downhill := e.Route.At(centre)
	common := downhill.Unit().Mul(e.Cruise * min(1, e.Goal.Sub(centre).Length()/e.GoalRadius))
	squeeze := clamp((e.Narrow+squeezeRamp/2-e.Field.Clearance(centre))/squeezeRamp, 0, 1)
	if f.Leader != nil {
		common, squeeze = Facing(e.Poses[0].Heading).Mul((f.Leader.Left+f.Leader.Right)/2), 0
	}
	f.tick(e, func(robot int, ranges []float64) Wheels {
		if robot == 0 && f.Leader != nil {
			return *f.Leader
		}
		pose := e.Poses[robot]
		_, own := e.Route.At(pose.Vec)
		wanted := common.Mul(1 - squeeze).Add(own.Unit().Mul(e.Cruise * squeeze))
		for _, link := range e.Neighbours[robot] {
			gap := e.Separation(link)
			wanted = wanted.Add(gap.Unit().Mul((gap.Length() - link.Length) * followTension * (1 - squeeze*(1-followSlack))))
		}
		wanted = wanted.Add(repulsion(e, robot, ranges))
		speed, turn := steer(e, robot, wanted, followSteering*min(1, wanted.Length()/2))
		return wheelsFor(e, max(0, min(speed, e.Room(robot, ranges, Vec{X: 1}, followMargin)/(2*e.Tick))), turn)
	})
}

// repulsion pushes a robot from whatever is close: the nearest echoes, and other robots.
func repulsion(e *Episode, robot int, ranges []float64) (push Vec) {
	pose := e.Poses[robot]
	facing := Facing(pose.Heading)
	away := func(direction Vec, gap, strength float64) {
		if nearness := 1 - gap/pushReach; nearness > 0 {
			push = push.Sub(direction.Mul(strength * nearness * nearness))
		}
	}
	for ray, distance := range ranges {
		away(e.RayDirections[ray].Turn(facing), distance-e.Radius, wallPush/float64(e.Rays))
	}
	for other, p := range e.Poses {
		if gap := p.Sub(pose.Vec); other != robot {
			away(gap.Unit(), gap.Length()-2*e.Radius, robotPush)
		}
	}
	return push
}
