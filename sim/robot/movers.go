package robot

import (
	"fmt"
	"math"

	"pathlab/sim/random"
	"pathlab/sim/work"
)

// MaxMovers is the most movers that an episode can have.
const MaxMovers = 256

// These are in radii, between centres.
const (
	moverPitch     = 2.5 // of the lattice of places between which movers walk
	moverStartGap  = 6   // no mover starts nearer than this to a robot
	moverKeepsAway = 3   // a mover steps no nearer than this to a robot
)

// mostMoverPlaces makes the lattice coarser on a large map.
const mostMoverPlaces = 1 << 16

// crowd is the movers' state, apart from their poses.
type crowd struct {
	targets []Vec // by mover
	// The movers have a source of their own, so that their walks do not depend on how often the robots sense.
	source random.Source
}

// findMoverPlaces lists the places where a mover may start, and to which it may walk. They are those from which
// the goal can be reached, so that no mover is shut in a cupboard or out of the building.
func (t *Task) findMoverPlaces(yield work.Yield) error {
	if t.Movers == 0 {
		return nil
	}
	pitch := max(moverPitch*t.Radius, math.Sqrt(float64(t.Field.Cells())/mostMoverPlaces))
	for row := range int(t.Field.corner.Y/pitch) + 1 {
		for column := range int(t.Field.corner.X/pitch) + 1 {
			at := Vec{X: float64(column) + 0.5, Y: float64(row) + 0.5}.Mul(pitch)
			if t.Field.Fits(at, t.Radius) && t.Route.Reaches(at) && !t.nearStart(at) {
				t.moverPlaces = append(t.moverPlaces, at)
			}
		}
		yield.Every(rowsPerYield, row)
	}
	if len(t.moverPlaces) < t.Movers {
		return fmt.Errorf("the map has room for %d movers, not %d", len(t.moverPlaces), t.Movers)
	}
	return nil
}

// nearStart reports whether a mover there could crowd a robot at the start, wherever the jitter puts that.
func (t *Task) nearStart(at Vec) bool {
	jitter := math.Sqrt2 * (jitterCentre + jitterSlot) * t.Unit
	return anyWithin(t.StartPoses, at, max(moverStartGap*t.Radius, 2*t.Radius+jitter), nobody)
}

// placeMovers puts each mover on a random place of its own. With no movers, it draws no random number.
func (e *Episode) placeMovers() {
	e.crowd.targets = e.crowd.targets[:0]
	if e.Movers == 0 {
		return
	}
	e.crowd.source = *random.New(e.source.Uint64(), 0)
	for range min(e.Movers, len(e.moverPlaces)) {
		place := e.crowd.source.IntN(len(e.moverPlaces))
		for anyWithin(e.MoverPoses, e.moverPlaces[place], 2*e.Radius, nobody) {
			place = (place + 1) % len(e.moverPlaces)
		}
		e.MoverPoses = append(e.MoverPoses, Pose{Vec: e.moverPlaces[place]})
		e.crowd.targets = append(e.crowd.targets, Vec{})
	}
	for mover := range e.MoverPoses {
		e.chooseTarget(mover)
	}
}

// walk takes a mover straight toward its target for one tick. When it gets there, or something is in its way,
// it stops and turns to a new target.
func (e *Episode) walk(mover int) {
	pose := &e.MoverPoses[mover]
	target := e.crowd.targets[mover]
	pieces := e.pieces(e.MoverSpeed)
	stride := e.moverStride()
	step := target.Sub(pose.Vec).Unit().Mul(stride)
	for range pieces {
		to := pose.Add(step)
		if target.Sub(pose.Vec).Length() < stride || !e.moverMayStep(mover, to) {
			e.chooseTarget(mover)
			return
		}
		pose.Vec = to
	}
}

// moverStride is the length of one piece of a mover's walk.
func (e *Episode) moverStride() float64 {
	return e.MoverSpeed * e.Tick / float64(e.pieces(e.MoverSpeed))
}

// moverMayStep reports whether a step leaves a mover clear of everything, and does not crowd a robot.
func (e *Episode) moverMayStep(mover int, to Vec) bool {
	from := e.MoverPoses[mover].Vec
	keepAway := moverKeepsAway * e.Radius
	for _, robot := range e.Poses {
		before := robot.Sub(from)
		after := robot.Sub(to)
		if after.Dot(after) < min(keepAway*keepAway, before.Dot(before)) {
			return false
		}
	}
	return !anyWithin(e.MoverPoses, to, 2*e.Radius, mover) && e.Field.Fits(to, e.Radius)
}

// chooseTarget turns a mover to a random place that it can set off for. Of those that it tries, it takes
// the first that is in plain view, or else the one with the longest clear way.
func (e *Episode) chooseTarget(mover int) {
	const tries = 8
	pose := &e.MoverPoses[mover]
	target := &e.crowd.targets[mover]
	*target = pose.Vec // if it is boxed in, it tries again in the next tick
	longest := 0.0
	for range tries {
		place := e.moverPlaces[e.crowd.source.IntN(len(e.moverPlaces))]
		way := place.Sub(pose.Vec)
		direction := way.Unit()
		if place == pose.Vec || !e.moverMayStep(mover, pose.Add(direction.Mul(e.moverStride()))) {
			continue
		}
		view := e.Field.Cast(pose.Vec, direction, way.Length())
		inView := view == way.Length()
		if inView || view > longest {
			longest = view
			*target = place
			pose.Heading = math.Atan2(way.Y, way.X)
		}
		if inView {
			return
		}
	}
}

// MoverWithin reports whether any part of a mover is within a distance of a point.
func (e *Episode) MoverWithin(p Vec, distance float64) bool {
	return anyWithin(e.MoverPoses, p, distance+e.Radius, nobody)
}
