package robot

import "math"

// Controller drives the robots of the episode that it was made for.
type Controller interface {
	// Tick decides what each robot does, and steps the episode once.
	Tick()
}

// script is what the controllers that are written by hand share.
type script struct {
	episode  *Episode
	commands []Command
	ranges   []float64
}

// tick lets all robots decide from the same moment, and then moves them.
func (s *script) tick(decide func(robot int, ranges []float64) Wheels) {
	e := s.episode
	s.commands = s.commands[:0]
	for robot := range e.Poses {
		s.ranges = e.Sense(s.ranges[:0], robot)
		s.commands = append(s.commands, Command{Drives: true, Wheels: decide(robot, s.ranges)})
	}
	e.tick(s.commands)
}

// steer follows a wanted velocity. The speed is its forward part, and the turn removes
// a share of the heading's error in one tick.
func (s *script) steer(robot int, wanted Vec, share float64) (speed, turnRate float64) {
	facing := Facing(s.episode.Poses[robot].Heading)
	speed = facing.Dot(wanted)
	headingError := math.Atan2(facing.Cross(wanted), speed)
	return speed, headingError * share / s.episode.Tick
}

// safeSpeed lowers a speed until two ticks of it would not bring the robot within a margin of anything ahead.
// The margin is in units.
func (s *script) safeSpeed(robot int, ranges []float64, speed, margin float64) float64 {
	free := s.episode.FreeDistance(robot, ranges, Vec{X: 1}, margin*s.episode.Unit)
	return max(0, min(speed, free/(2*s.episode.Tick)))
}
