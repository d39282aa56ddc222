package robot

import "math"

// Pilot drives every robot of an episode for one tick, and ends the tick.
type Pilot interface {
	Tick(e *Episode)
}

// Wheels are a robot's two wheel speeds.
type Wheels struct{ Left, Right float64 }

// helm is what the scripted pilots share. All robots decide from the same moment, and then all move.
type helm struct {
	wheels []Wheels
	ranges []float64
}

func (h *helm) tick(e *Episode, decide func(robot int, ranges []float64) Wheels) {
	h.wheels = h.wheels[:0]
	for robot := range e.Poses {
		h.ranges = e.Sense(h.ranges[:0], robot)
		h.wheels = append(h.wheels, decide(robot, h.ranges))
	}
	for robot, w := range h.wheels {
		e.Drive(robot, w.Left, w.Right)
	}
	e.EndTick()
}

// steer turns a wanted velocity into a turn toward it, of that share of the error in a tick, and a speed from its forward part.
func steer(e *Episode, robot int, wanted Vec, share float64) (speed, turn float64) {
	facing := Facing(e.Poses[robot].Heading)
	return facing.Dot(wanted), math.Atan2(facing.Cross(wanted), facing.Dot(wanted)) * share / e.Tick
}

func wheelsFor(e *Episode, speed, turn float64) Wheels {
	return Wheels{speed - turn*e.Wheelbase/2, speed + turn*e.Wheelbase/2}
}

// Room returns how far a robot can go in a direction, given from its heading, before its body comes
// within a margin of something that its rays have met, or of another robot.
func (e *Episode) Room(robot int, ranges []float64, direction Vec, margin float64) float64 {
	room := math.Inf(1)
	limit := func(point Vec, reach float64) {
		if ahead, aside := direction.Dot(point), math.Abs(direction.Cross(point)); ahead > 0.25*aside && aside < reach {
			room = min(room, ahead-math.Sqrt(reach*reach-aside*aside))
		}
	}
	for ray, distance := range ranges {
		if distance < e.Range {
			limit(e.RayDirections[ray].Mul(distance), e.Radius+margin)
		}
	}
	pose, near := e.Poses[robot], 2*e.Radius+margin+2*e.MaxSpeed*e.Tick
	for other := range e.Poses {
		if gap := e.Poses[other].Sub(pose.Vec); gap.Dot(gap) < near*near && other != robot {
			limit(gap.Turn(Facing(-pose.Heading)), 2*e.Radius+margin+e.Cruise*e.Tick/2)
		}
	}
	return room
}
