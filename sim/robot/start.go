package robot

import (
	"math"
	"slices"
)

// fold is a way to make a formation take less room.
type fold struct {
	bend    float64 // the angle through which its length is curved, to either side
	squeeze float64 // what its size is multiplied by
}

// folds are tried in this order, from the least change to the greatest.
var folds = func() (folds []fold) {
	for _, squeeze := range []float64{1, 0.85, 0.7, 0.55, 0.4} {
		folds = append(folds, fold{squeeze: squeeze})
		for _, bend := range []float64{math.Pi / 2, math.Pi, 3 * math.Pi / 2} {
			folds = append(folds, fold{bend: bend, squeeze: squeeze}, fold{bend: -bend, squeeze: squeeze})
		}
	}
	return folds
}()

// turns are unit vectors, 7.5° apart, from the least turn to the greatest.
var turns = func() []Vec {
	const halfCircle = 24
	turns := []Vec{{X: 1}}
	for step := 1; step <= halfCircle; step++ {
		angle := math.Pi * float64(step) / halfCircle
		turns = append(turns, Facing(angle), Facing(-angle))
	}
	return turns
}()

// fitStart sets StartPoses. The formation starts as it is if it fits. Otherwise it is turned about the start,
// and if no turn will do, it is folded too.
func (t *Task) fitStart() error {
	for _, slot := range t.Slots {
		t.StartPoses = append(t.StartPoses, Pose{Vec: t.Start.Add(slot)})
	}
	blocked := t.inWalls(t.StartPoses)
	robot := slices.Index(blocked, true)
	if robot < 0 {
		return nil
	}
	if poses := t.turnOrFold(t.Start); poses != nil {
		t.StartPoses = poses
		t.Refitted = true
		return nil
	}
	return newPlaceError(PlaceError{
		Place:   AtStart,
		Poses:   t.StartPoses,
		Blocked: blocked,
		fault:   robotInWall,
		at:      t.StartPoses[robot].Vec,
		room:    t.Reach() + t.Radius,
	})
}

func (t *Task) inWalls(poses []Pose) []bool {
	blocked := make([]bool, len(poses))
	for robot, pose := range poses {
		blocked[robot] = !t.Field.Fits(pose.Vec, t.Radius)
	}
	return blocked
}

// turnOrFold returns the poses with the least fold, and then the least turn, in which the robots can stand there.
// It prefers those that leave each robot some room to move. It returns nil if there are none.
func (t *Task) turnOrFold(centre Vec) []Pose {
	if t.Field.Clearance(centre) == 0 {
		return nil
	}
	for _, fold := range folds {
		folded := fold.apply(t.Slots, t.Extent().X)
		if overlapping(folded, t.Radius+t.Unit) {
			continue
		}
		for _, room := range []float64{2 * t.Radius, t.Radius} {
			for _, turn := range turns {
				if t.canStand(folded, centre, turn, room) {
					return placed(folded, centre, turn)
				}
			}
		}
	}
	return nil
}

// apply returns the poses of the folded slots, around their centre. Bending lays the x axis on an arc.
func (f fold) apply(slots []Vec, halfLength float64) []Pose {
	poses := make([]Pose, len(slots))
	for robot, slot := range slots {
		var onAxis Pose
		if halfLength > 0 { // it is as if a robot drove along the axis, turning steadily
			onAxis = onAxis.After(slot.X, f.bend*slot.X/(2*halfLength), 1)
		}
		at := onAxis.Add(Vec{Y: slot.Y}.Turn(Facing(onAxis.Heading)))
		poses[robot] = Pose{Vec: at.Mul(f.squeeze), Heading: onAxis.Heading}
	}
	return placed(poses, CentreOf(poses).Mul(-1), turns[0])
}

// placed returns poses that have been turned about the origin, and then moved.
func placed(poses []Pose, move, turn Vec) []Pose {
	angle := math.Atan2(turn.Y, turn.X)
	moved := make([]Pose, len(poses))
	for robot, pose := range poses {
		moved[robot] = Pose{Vec: pose.Turn(turn).Add(move), Heading: Wrap(pose.Heading + angle)}
	}
	return moved
}

func overlapping(poses []Pose, radius float64) bool {
	for robot, pose := range poses {
		if anyWithin(poses[:robot], pose.Vec, 2*radius, nobody) {
			return true
		}
	}
	return false
}

// canStand reports whether robots that are turned about a centre each have that room,
// with no wall between linked ones.
func (t *Task) canStand(offsets []Pose, centre, turn Vec, room float64) bool {
	for _, offset := range offsets {
		if !t.Field.Fits(offset.Turn(turn).Add(centre), room) {
			return false
		}
	}
	poses := placed(offsets, centre, turn)
	for _, link := range t.Links {
		gap := poses[link.B].Sub(poses[link.A].Vec)
		if t.Field.Cast(poses[link.A].Vec, gap.Unit(), gap.Length()) < gap.Length() {
			return false
		}
	}
	return true
}
