package robot

// Follow is a controller that goes down the route and holds the spacing. Where the way is too narrow
// for the formation, each robot takes the route from where it is, and the links go slack.
type Follow struct {
	// Leader, if set, drives robot 0. The others then ignore the route, and keep formation around it.
	Leader *Wheels
	// FreesSnags lets a robot that has been left behind at a wall take the route by itself, until it is free.
	// NewFollow sets it if the task is [Task.Refitted], since such a formation is large for its map.
	FreesSnags bool
	script
}

// The gains come from a random search over the built-in maps and the hard tasks, for clean success first.
// Lengths are in units: see [Config.Unit].
const (
	followSteering = 0.61 // the share of the heading's error that one tick removes
	followTension  = 4.8  // units/s for each unit of a link's error
	followSlack    = 0.04 // what is left of that in a narrow place
	narrowRamp     = 44   // the clearance over which a place goes from open to narrow
	pushReach      = 6.3  // the gap within which things push a robot away
	wallPush       = 480  // units/s, shared among the rays
	robotPush      = 48   // units/s
	followMargin   = 0.77 // the gap that a robot brakes for
	snagReach      = 10   // the gap within which a wall may be what holds a robot back
	creepSpeed     = 2    // units/s; a robot that should move slower than this has less need to turn
)

// NewFollow returns the controller for an episode that has been reset.
func NewFollow(e *Episode) *Follow {
	return &Follow{FreesSnags: e.Refitted, script: script{episode: e}}
}

// Tick implements [Controller].
func (f *Follow) Tick() {
	common, narrowness := f.formationVelocity()
	f.tick(func(robot int, ranges []float64) Wheels {
		if robot == 0 && f.Leader != nil {
			return *f.Leader
		}
		wanted := f.robotVelocity(robot, common, narrowness).Add(f.repulsion(robot, ranges))
		steering := followSteering * min(1, wanted.Length()/(creepSpeed*f.episode.Unit))
		speed, turnRate := f.steer(robot, wanted, steering)
		return f.episode.WheelsFor(f.safeSpeed(robot, ranges, speed, followMargin), turnRate)
	})
}

// formationVelocity returns how the whole formation should move, and how narrow the place is, from 0 to 1.
func (f *Follow) formationVelocity() (velocity Vec, narrowness float64) {
	e := f.episode
	if f.Leader != nil {
		return Facing(e.Poses[0].Heading).Mul((f.Leader.Left + f.Leader.Right) / 2), 0
	}
	centre := CentreOf(e.Poses)
	_, downhill := e.Route.At(centre)
	speed := e.Cruise * min(1, e.Goal.Sub(centre).Length()/e.GoalRadius) // it slows down at the goal
	ramp := narrowRamp * e.Unit
	narrowness = clamp((e.Narrow+ramp/2-e.Clearance(centre))/ramp, 0, 1)
	return downhill.Unit().Mul(speed), narrowness
}

// robotVelocity blends the formation's velocity with the robot's own way down the route, and adds its links' pull.
func (f *Follow) robotVelocity(robot int, common Vec, narrowness float64) Vec {
	e := f.episode
	if f.FreesSnags && f.Leader == nil && f.snagged(robot) {
		narrowness = 1
	}
	_, downhill := e.Route.At(e.Poses[robot].Vec)
	own := downhill.Unit().Mul(e.Cruise * narrowness)
	velocity := common.Mul(1 - narrowness).Add(own)
	tautness := 1 - narrowness*(1-followSlack)
	for _, link := range e.Neighbours[robot] {
		gap := e.Separation(link)
		pull := (gap.Length() - link.Length) * followTension * tautness
		velocity = velocity.Add(gap.Unit().Mul(pull))
	}
	return velocity
}

// snagged reports whether a robot is at a wall, and has fallen out of range behind one that it is linked to.
func (f *Follow) snagged(robot int) bool {
	e := f.episode
	at := e.Poses[robot].Vec
	if e.Clearance(at) > e.Radius+snagReach*e.Unit {
		return false
	}
	cost, _ := e.Route.At(at)
	for _, link := range e.Neighbours[robot] {
		theirCost, _ := e.Route.At(e.Poses[link.B].Vec)
		if theirCost < cost && link.ErrorIn(e.Poses) > e.Tolerance {
			return true
		}
	}
	return false
}

// repulsion pushes a robot from whatever is close: what its rays have met, and other robots.
func (f *Follow) repulsion(robot int, ranges []float64) (push Vec) {
	e := f.episode
	pose := e.Poses[robot]
	facing := Facing(pose.Heading)
	reach := pushReach * e.Unit
	pushFrom := func(direction Vec, gap, strength float64) {
		if nearness := 1 - gap/reach; nearness > 0 {
			push = push.Sub(direction.Mul(strength * e.Unit * nearness * nearness))
		}
	}
	for ray, distance := range ranges {
		if gap := distance - e.Radius; gap < reach {
			pushFrom(e.RayDirections[ray].Turn(facing), gap, wallPush/float64(e.Rays))
		}
	}
	for other := range e.Poses {
		if other != robot {
			gap := e.Poses[other].Sub(pose.Vec)
			pushFrom(gap.Unit(), gap.Length()-2*e.Radius, robotPush)
		}
	}
	return push
}
