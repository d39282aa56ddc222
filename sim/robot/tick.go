package robot

import (
	"fmt"
	"math"
)

// Wheels are a robot's two wheel speeds.
type Wheels struct{ Left, Right float64 }

// Command is what one robot does in a tick: it may turn on the spot, and then it may drive.
// The zero Command stands still.
type Command struct {
	Spins  bool
	Drives bool
	// Angle is how far to turn, if it spins.
	Angle float64
	// Wheels are the speeds to hold for the tick, if it drives.
	Wheels Wheels
}

// Step runs one tick, with a command for each robot. If it returns an error, nothing has moved.
// An episode that is done can still be stepped.
func (e *Episode) Step(commands []Command) error {
	if len(commands) != len(e.Poses) {
		return fmt.Errorf("there are %d commands for %d robots", len(commands), len(e.Poses))
	}
	for robot := range commands {
		if c := &commands[robot]; !finite(c.Angle + c.Wheels.Left + c.Wheels.Right) {
			return fmt.Errorf("robot %d has the command %+v, which is not finite", robot, *c)
		}
	}
	e.tick(commands)
	return nil
}

// tick moves the robots one after another, so that each finds those before it in their new places.
// Then it scores the formation, and sees whether it has arrived.
func (e *Episode) tick(commands []Command) {
	for robot := range commands {
		command := &commands[robot]
		if command.Spins {
			e.spin(robot, command.Angle)
		}
		e.Blocked[robot] = false
		if command.Drives {
			e.drive(robot, command.Wheels)
		}
	}
	e.Ticks++

	inRange := e.measureLinks()
	e.totals.add(e, inRange)
	toGoal := CentreOf(e.Poses).Sub(e.Goal)
	e.arrived = inRange && toGoal.Dot(toGoal) <= e.GoalRadius*e.GoalRadius
}

// spin turns a robot on the spot, by as much of an angle as one tick allows.
func (e *Episode) spin(robot int, angle float64) {
	if !e.CanTurn(angle) {
		angle = math.Copysign(e.MaxTurn(), angle)
	}
	gains := e.gains[robot]
	if e.Noise != 0 {
		gains = e.noisyWheels(gains)
	}
	pose := &e.Poses[robot]
	pose.Heading = Wrap(pose.Heading + angle*(gains.Left+gains.Right)/2)
}

// drive moves a robot along an arc for one tick. If a wall or another robot is in the way, that is a contact:
// the robot stops short of it, but still turns.
func (e *Episode) drive(robot int, wanted Wheels) {
	wheels := e.realWheels(robot, wanted)
	speed := (wheels.Left + wheels.Right) / 2
	turnRate := (wheels.Right - wheels.Left) / e.Wheelbase

	// The arc is taken in pieces shorter than the robot's radius, so that it cannot jump over anything.
	pieces := 1 + int(math.Abs(speed)*e.Tick/(0.75*e.Radius))
	pose := &e.Poses[robot]
	from := *pose
	for piece := 1; piece <= pieces; piece++ {
		to := from.After(speed, turnRate, e.Tick*float64(piece)/float64(pieces))
		if speed != 0 && !e.fits(robot, to.Vec) {
			pose.Heading = Wrap(from.Heading + turnRate*e.Tick)
			e.Blocked[robot] = true
			e.Contacts++
			return
		}
		*pose = to
	}
}

// realWheels returns what the motors make of the wanted speeds. They keep to the limits on speed and on turning,
// and then each is off by its drift and by noise.
func (e *Episode) realWheels(robot int, wanted Wheels) Wheels {
	speed := clamp((wanted.Left+wanted.Right)/2, e.MinSpeed, e.MaxSpeed)
	lead := (wanted.Right - wanted.Left) / 2 // of the right wheel over that speed
	if e.TurnRate != 0 {
		maxLead := e.MaxTurn() / e.Tick * e.Wheelbase / 2
		lead = clamp(lead, -maxLead, maxLead)
	}
	gains := e.gains[robot]
	wheels := Wheels{Left: (speed - lead) * gains.Left, Right: (speed + lead) * gains.Right}
	if e.Noise != 0 {
		return e.noisyWheels(wheels)
	}
	return wheels
}

func (e *Episode) noisyWheels(w Wheels) Wheels {
	return Wheels{Left: e.noisy(w.Left), Right: e.noisy(w.Right)}
}

// noisy returns x with a normal error in proportion to it.
func (e *Episode) noisy(x float64) float64 {
	if e.Noise != 0 {
		x *= 1 + e.Noise*e.source.Normal()
	}
	return x
}

// fits reports whether a robot could stand at a place, clear of the walls and of the other robots.
func (e *Episode) fits(robot int, at Vec) bool {
	squaredDiameter := 4 * e.Radius * e.Radius
	for other, pose := range e.Poses {
		gap := pose.Sub(at)
		if other != robot && gap.Dot(gap) < squaredDiameter {
			return false
		}
	}
	return e.Field.Fits(at, e.Radius)
}

// measureLinks brings Distances up to date. A link is a pair of robots that should keep a distance,
// and it is in range if it is within the tolerance of that.
func (e *Episode) measureLinks() (allInRange bool) {
	allInRange = true
	for i, link := range e.Links {
		distance := e.Separation(link).Length()
		e.Distances[i] = distance
		if math.Abs(distance-link.Length) > e.Tolerance {
			allInRange = false
		}
	}
	return allInRange
}
