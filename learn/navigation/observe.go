package navigation

import (
	"fmt"
	"math"
	"slices"

	"pathlab/sim/robot"
)

// Observe says what a robot is told.
type Observe int

const (
	// Sensors is only what the robot could sense. Nothing comes from the map or the route.
	Sensors Observe = iota
	// Route adds the route's direction, as a local planner gets it from a global one.
	Route
)

var observeNames = [...]string{Sensors: "sensors", Route: "route"}

func (o Observe) check() error {
	if o < 0 || int(o) >= len(observeNames) {
		return fmt.Errorf("Observe must be Sensors or Route, not %d", int(o))
	}
	return nil
}

func (o Observe) String() string {
	if o.check() != nil {
		return fmt.Sprintf("Observe(%d)", int(o))
	}
	return observeNames[o]
}

// FeatureLimit bounds every feature, on both sides of 0.
const FeatureLimit = 3

// neighbours is how many of its linked neighbours a robot observes.
const neighbours = 2

var neighbourFeatures = [...]string{"ahead", "aside", "closeness", "spacing_error", "heading_ahead", "heading_aside"}

// Features names the numbers of an observation, in order, for a robot with that many rays.
//
//   - ray_0… is the closeness of what each ray meets: 3/(1+gap), for a gap to the robot's body in radii.
//     Rays meet walls, movers, and any robots but its two neighbours.
//   - goal_ahead and goal_aside are the goal's bearing. goal_distance is 2d/(d+10), for a distance d in radii.
//   - Its neighbours are the two linked robots whose slots are nearest its own. neighbour_0_… describes the one
//     that is now nearer, and neighbour_1_… the other: its bearing, its closeness, how much too long the link is
//     in units of two radii, and the way that it faces. With no such robot, all are 0.
//   - last_speed and last_turn are the robot's last [Action].
//   - route_ahead and route_aside, only with [Route], are the bearing in which the route leads.
func (o Observe) Features(rays int) (names []string) {
	for ray := range rays {
		names = append(names, fmt.Sprintf("ray_%d", ray))
	}
	names = append(names, "goal_ahead", "goal_aside", "goal_distance")
	for neighbour := range neighbours {
		for _, name := range neighbourFeatures {
			names = append(names, fmt.Sprintf("neighbour_%d_%s", neighbour, name))
		}
	}
	names = append(names, "last_speed", "last_turn")
	if o == Route {
		names = append(names, "route_ahead", "route_aside")
	}
	return names
}

// observer makes a team's observations. The environment and a policy's controller both use it, so they agree.
type observer struct {
	observe Observe
	ranges  []float64
	discs   []robot.Pose
	// The rest is by robot.
	last    []Action
	facings []robot.Vec // as of the last observation
}

func newObserver(observe Observe, robots int) observer {
	return observer{observe: observe, last: make([]Action, robots), facings: make([]robot.Vec, robots)}
}

// appendTeam takes a reading for each robot, and appends its observation.
func (o *observer) appendTeam(features []float32, e *robot.Episode) []float32 {
	for r, pose := range e.Poses {
		o.facings[r] = robot.Facing(pose.Heading)
	}
	perRadius := 1 / e.Radius
	for r, pose := range e.Poses {
		links := nearestLinks(e, r)
		for _, distance := range o.sense(e, r, links) {
			features = append(features, closeness(distance*perRadius-1))
		}
		toGoal := e.Goal.Sub(pose.Vec)
		distance := toGoal.Length() * perRadius
		features = o.appendBearing(features, r, toGoal.Unit())
		features = append(features, float32(2*distance/(distance+10)))
		for _, link := range links {
			features = o.appendNeighbour(features, e, link)
		}
		features = append(features, o.last[r].Speed, o.last[r].Turn)
		if o.observe == Route {
			_, downhill := e.Route.At(pose.Vec)
			features = o.appendBearing(features, r, downhill.Unit())
		}
	}
	return features
}

// nearestLinks returns a robot's shortest links in the formation, with the one that is now shorter first.
// They are always the same two, so every link that holds the formation's shape has a robot that watches it.
func nearestLinks(e *robot.Episode, r int) (links [neighbours]*robot.Link) {
	const rounding = 1.001
	for i := range e.Neighbours[r] {
		switch link := &e.Neighbours[r][i]; {
		case links[0] == nil || link.Length*rounding < links[0].Length:
			links[1] = links[0]
			links[0] = link
		case links[1] == nil || link.Length*rounding < links[1].Length:
			links[1] = link
		}
	}
	if links[1] != nil {
		first := e.Separation(*links[0])
		second := e.Separation(*links[1])
		if second.Dot(second) < first.Dot(first) {
			links[0], links[1] = links[1], links[0]
		}
	}
	return links
}

// Neighbours returns the robots that one observes by a link, in order. There are at most two.
func Neighbours(e *robot.Episode, r int) (robots []int) {
	for _, link := range nearestLinks(e, r) {
		if link != nil {
			robots = append(robots, link.B)
		}
	}
	slices.Sort(robots)
	return robots
}

// sense takes a robot's reading. Its rays meet the robots that it does not follow by a link as they meet movers,
// since it would otherwise have no way to avoid them.
func (o *observer) sense(e *robot.Episode, r int, links [neighbours]*robot.Link) (reused []float64) {
	movers := e.MoverPoses
	o.discs = append(o.discs[:0], movers...)
	for other, pose := range e.Poses {
		followed := links[0] != nil && links[0].B == other || links[1] != nil && links[1].B == other
		if other != r && !followed {
			o.discs = append(o.discs, pose)
		}
	}
	e.MoverPoses = o.discs
	o.ranges = e.Sense(o.ranges[:0], r)
	e.MoverPoses = movers
	return o.ranges
}

func (o *observer) appendNeighbour(features []float32, e *robot.Episode, link *robot.Link) []float32 {
	if link == nil {
		var absent [len(neighbourFeatures)]float32
		return append(features, absent[:]...)
	}
	way := e.Separation(*link)
	distance := way.Length()
	spacingError := clamp((distance-link.Length)/(2*e.Radius), -FeatureLimit, FeatureLimit)
	features = o.appendBearing(features, link.A, way.Mul(1/distance))
	features = append(features, closeness(distance/e.Radius-2), float32(spacingError))
	return o.appendBearing(features, link.A, o.facings[link.B])
}

// appendBearing appends a direction on the map as a robot sees it.
func (o *observer) appendBearing(features []float32, r int, direction robot.Vec) []float32 {
	return append(features, float32(o.facings[r].Dot(direction)), float32(o.facings[r].Cross(direction)))
}

// closeness changes fastest where a gap is small, which is where it matters.
func closeness(gap float64) float32 {
	return FeatureLimit / (1 + clamp(float32(gap), 0, math.MaxFloat32))
}
