package robot

import (
	"fmt"
	"math"
)

// This file is one tick of an [Episode]. A robot is a disc on two wheels. Before the tick, a controller has read
// each robot's rays (sensor.go) and chosen its command. Then:
//
//  1. Each robot in turn spins and drives, as well as its motors can. It stops short of anything in its way.
//  2. Each mover, a moving obstacle that takes no commands, walks (movers.go).
//  3. The links are measured, and the tick is added to the score (score.go).
//  4. The formation has arrived if its centre is at the goal and every link is in range.
//
// An Episode embeds its [Task], and that its [Config] and [Formation]. So e.Radius, e.Tick (in seconds) and
// e.Links are the task's, and stay the same. Running out of time is no event: see [Episode.Status].

// Wheels are a robot's two wheel speeds, in pixels a second. A faster Right makes the heading grow,
// which is clockwise on a screen, where y points down.
type Wheels struct{ Left, Right float64 }

// Command is what one robot does in a tick: it may turn on the spot, and then it may drive.
// The zero Command stands still. Spinning takes no time from driving: it is for learners that steer by the compass.
type Command struct {
	Spins  bool
	Drives bool
	// Angle is how far to turn, in radians, if it spins.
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
// The movers go last, so that a robot finds them where it sensed them.
func (e *Episode) tick(commands []Command) {
	for robot := range commands {
		command := &commands[robot]
		e.Commands[robot] = *command
		if command.Spins {
			e.spin(robot, command.Angle)
		}
		e.Blocked[robot] = false
		if command.Drives {
			e.drive(robot, command.Wheels)
		}
	}
	for mover := range e.MoverPoses {
		e.walk(mover)
	}
	e.Ticks++

	inRange := e.measureLinks()
	e.totals.add(e, inRange)
	e.judgeArrival(inRange)
}

// judgeArrival sees whether the formation has arrived, and counts how long it has waited by the goal out of shape.
func (e *Episode) judgeArrival(inRange bool) {
	toGoal := CentreOf(e.Poses).Sub(e.Goal)
	e.arrived = inRange && toGoal.Dot(toGoal) <= e.GoalRadius*e.GoalRadius
	// Gathered is looser than arrived: a queue will do. The count is only for [Episode.WaitingAtGoal] to report.
	if !inRange && e.gatheredAtGoal(toGoal) {
		e.ticksOutOfShape++
	} else {
		e.ticksOutOfShape = 0
	}
}

// spin turns a robot on the spot, by as much of an angle as one tick allows.
// The wheels run opposite ways, so the turn is off by the mean of their errors.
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

// drive moves a robot along an arc for one tick. If a wall, a mover or another robot is in the way, that is
// a contact: the robot stops short of it, but still turns. A contact is counted, and does not end the episode.
func (e *Episode) drive(robot int, wanted Wheels) {
	wheels := e.realWheels(robot, wanted)
	speed := (wheels.Left + wheels.Right) / 2
	turnRate := (wheels.Right - wheels.Left) / e.Wheelbase

	pieces := e.pieces(speed)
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

// pieces is the number of parts in which a tick's move is made. Each is shorter than a radius,
// so that nothing can jump over anything.
func (e *Episode) pieces(speed float64) int { return 1 + int(math.Abs(speed)*e.Tick/(0.75*e.Radius)) }

// realWheels returns what the motors make of the wanted speeds. They keep to the limits on speed and on turning,
// and then each is off by its gain, which [Config.Drift] fixes for the episode, and by noise, which is new each tick.
// There is no inertia: a wheel reaches its speed at once.
func (e *Episode) realWheels(robot int, wanted Wheels) Wheels {
	speed := clamp((wanted.Left+wanted.Right)/2, e.MinSpeed, e.MaxSpeed)
	lead := (wanted.Right - wanted.Left) / 2 // of the right wheel over that speed
	if e.TurnRate != 0 {                     // 0 is no limit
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

// fits reports whether a robot could stand at a place, clear of the walls, the movers and the other robots.
func (e *Episode) fits(robot int, at Vec) bool {
	diameter := 2 * e.Radius
	if anyWithin(e.Poses, at, diameter, robot) || anyWithin(e.MoverPoses, at, diameter, nobody) {
		return false
	}
	return e.Field.Fits(at, e.Radius)
}

// measureLinks brings Distances up to date. A link is a pair of robots that should keep a distance,
// and it is in range if it is within the tolerance of that. A lone robot has none, so it is always in range.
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
