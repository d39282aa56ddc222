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
	const turns = 48
	if t.Field.Clearance(centre) == 0 {
		return nil
	}
	for _, fold := range folds {
		folded := fold.apply(t.Slots, t.Extent().X)
		if overlapping(folded, t.Radius+t.Unit) {
			continue
		}
		for _, room := range []float64{2 * t.Radius, t.Radius} {
			for i := range turns {
				steps := (i + 1) / 2 * (i%2*2 - 1) // 0, 1, −1, 2, −2…
				poses := placed(folded, centre, 2*math.Pi*float64(steps)/turns)
				if t.canStand(poses, room) {
					return poses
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
	return placed(poses, CentreOf(poses).Mul(-1), 0)
}

// placed returns poses that have been turned about the origin, and then moved.
func placed(poses []Pose, move Vec, turn float64) []Pose {
	moved := make([]Pose, len(poses))
	for robot, pose := range poses {
		moved[robot] = Pose{Vec: pose.Turn(Facing(turn)).Add(move), Heading: Wrap(pose.Heading + turn)}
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

// canStand reports whether each robot has that room around its centre, and no wall comes between linked robots.
func (t *Task) canStand(poses []Pose, room float64) bool {
	for _, pose := range poses {
		if !t.Field.Fits(pose.Vec, room) {
			return false
		}
	}
	for _, link := range t.Links {
		gap := poses[link.B].Sub(poses[link.A].Vec)
		if t.Field.Cast(poses[link.A].Vec, gap.Unit(), gap.Length()) < gap.Length() {
			return false
		}
	}
	return true
}
