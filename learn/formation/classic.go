package formation

import (
	"math"

	"pathlab/learn"
	"pathlab/sim/robot"
)

// ClassicState is a robot's own heading (8), whether it faces the goal (2), and for each of
// two neighbours, the spacing (too close, in range, too far), its direction (8) and its heading (8).
func ClassicState(e *robot.Episode, who int) State {
	pose := e.Poses[who]
	toGoal := e.Goal.Sub(pose.Vec)
	state := bucket(pose.Heading) * 2
	if sector(pose.Heading) == sector(math.Atan2(toGoal.Y, toGoal.X)) {
		state++
	}
	for _, link := range e.Neighbours[who][:min(2, len(e.Neighbours[who]))] {
		gap, spacing := e.Separation(link), 1
		if excess := gap.Length() - link.Length; excess < -e.Tolerance {
			spacing = 0
		} else if excess > e.Tolerance {
			spacing = 2
		}
		state = ((state*3+spacing)*headings+octant(gap))*headings + bucket(e.Poses[link.B].Heading)
	}
	return State(state)
}

// sector is one of four quarters, centred on east, south, west and north.
func sector(angle float64) int { return int(math.Floor(angle/(math.Pi/2)+0.5)) & 3 }

// ClassicReward is 30000 over the distance to the goal, +100 for each neighbour in range,
// −10 for each out of range, and −1 a step.
func ClassicReward(e *robot.Episode, who int) float64 {
	reward := 30000/max(1, e.Goal.Sub(e.Poses[who].Vec).Length()) - 1
	for _, link := range e.Neighbours[who][:min(2, len(e.Neighbours[who]))] {
		if math.Abs(e.Separation(link).Length()-link.Length) <= e.Tolerance {
			reward += 100
		} else {
			reward -= 10
		}
	}
	return reward
}

func (c *Crew) perceiveClassic(e *robot.Episode, who int, ranges []float64) view {
	return view{state: ClassicState(e, who), offered: learn.All(allActions) &^ blockedHeadings(e, who, ranges, c.Caution)}
}
