package formation

import (
	"math"

	"pathlab/learn"
	"pathlab/sim/robot"
)

// Both learners steer by the compass. Its headings are numbered clockwise from east.
const headings = 8

// bodyMargin is the gap that a robot tries to leave beside its body. Like all the learners' lengths,
// it is in units: see [robot.Config.Unit].
const bodyMargin = 2.5

var headingDirections = func() (directions [headings]robot.Vec) {
	for heading := range directions {
		directions[heading] = robot.Facing(angleOf(heading))
	}
	return directions
}()

func angleOf(heading int) float64 { return float64(heading) * math.Pi / 4 }

// headingNear returns the compass heading nearest to an angle.
func headingNear(angle float64) int { return int(math.Floor(angle/(math.Pi/4)+0.5)) & (headings - 1) }

// headingOf returns the compass heading nearest to a direction.
//
// That is headingNear(atan2(y, x)), but far quicker. The signs give the quadrant, and two comparisons
// say whether the direction is nearest to the x axis, the diagonal or the y axis.
func headingOf(v robot.Vec) int {
	const tan = 0.41421356237309503 // of 22.5°
	x, y := math.Abs(v.X), math.Abs(v.Y)
	steepness := bit(y > tan*x) + bit(tan*y > x)
	left, up := math.Float64bits(v.X)>>63, math.Float64bits(v.Y)>>63
	return int(quadrantHeadings[up][left][steepness])
}

// bit is 1 for true and 0 for false.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

var quadrantHeadings = [2][2][3]uint8{
	{{0, 1, 2}, {4, 3, 2}}, // down: to the right, and to the left
	{{0, 7, 6}, {4, 5, 6}}, // up
}

// steering is what the learners share: their robots rule out headings by their rays, turn to one, and drive on.
type steering struct {
	episode *robot.Episode
	caution float64   // in units
	ranges  []float64 // of the robot that sensed last
	turning []bool    // by robot: its turn takes more than one tick, and its action goes on until that is done
}

func (s *steering) reset(e *robot.Episode) {
	s.episode = e
	s.turning = append(s.turning[:0], make([]bool, len(e.Poses))...)
}

// castRays reads a robot's ranges. Far from every wall and mover it leaves them empty, since none could be
// short enough to matter, even with noise.
func (s *steering) castRays(who int) {
	e := s.episode
	matters := max(s.caution*e.Unit, e.Radius+bodyMargin*e.Unit+2*e.Cruise*e.Tick)
	matters = matters*(1+4*e.Noise) + e.Unit
	at := e.Poses[who].Vec
	s.ranges = s.ranges[:0]
	if e.Clearance(at) < matters || e.MoverWithin(at, matters) {
		s.ranges = e.Sense(s.ranges, who)
	}
}

// blockedHeadings returns the headings whose ray meets a wall within the range of caution.
// A heading outside the fan counts as free.
func (s *steering) blockedHeadings(who int) (blocked learn.Actions) {
	if len(s.ranges) == 0 {
		return 0
	}
	e := s.episode
	for heading := range headings {
		ray, covered := e.NearestRay(s.turnTo(who, heading))
		if covered && s.ranges[ray] < min(s.caution*e.Unit, e.Range) {
			blocked |= learn.Only(heading)
		}
	}
	return blocked
}

// turnTo returns the angle from a robot's own heading to a compass heading.
func (s *steering) turnTo(who, heading int) float64 {
	return robot.Wrap(angleOf(heading) - s.episode.Poses[who].Heading)
}

// turnAndDrive turns a robot by an angle, and drives on if the turn is done in this tick.
func (s *steering) turnAndDrive(who int, angle, speed float64) robot.Command {
	done := s.episode.CanTurn(angle)
	s.turning[who] = !done
	return robot.Command{Spins: true, Angle: angle, Drives: done, Wheels: robot.Wheels{Left: speed, Right: speed}}
}
