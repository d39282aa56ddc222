package robots

import (
	"slices"

	"pathlab/sim/robot"
)

// poseLog holds the poses of some bodies at every tick.
type poseLog struct {
	bodies int
	poses  []robot.Pose // by tick, then by body
}

func (l *poseLog) add(poses []robot.Pose) {
	l.bodies = len(poses)
	l.poses = append(l.poses, poses...)
}

// until returns the poses up to a tick, or all of them if the episode was over by then.
func (l *poseLog) until(tick int) []robot.Pose { return l.poses[:min(len(l.poses), (tick+1)*l.bodies)] }

// at returns the poses at a tick, or the last ones.
func (l *poseLog) at(tick int) []robot.Pose {
	poses := l.until(tick)
	return poses[len(poses)-l.bodies:]
}

// replay is one episode on show, with all that it has been through.
type replay struct {
	world          int
	episode        robot.Episode
	controller     robot.Controller
	robots, movers poseLog
	moments        []moment // by tick
}

// moment is how an episode stood at one tick.
type moment struct {
	robot.Score
	waiting bool // at a goal that is too narrow
}

func (p *replay) record() {
	p.robots.add(p.episode.Poses)
	p.movers.add(p.episode.MoverPoses)
	p.moments = append(p.moments, moment{Score: p.episode.Score(), waiting: p.episode.WaitingAtGoal()})
}

func (p *replay) momentAt(tick int) moment { return p.moments[min(tick, len(p.moments)-1)] }

// fits reports whether every pose so far passes a test, so that an edit has put no wall across a trail.
func (p *replay) fits(free func(robot.Vec) bool) bool {
	blocked := func(pose robot.Pose) bool { return !free(pose.Vec) }
	return !slices.ContainsFunc(p.robots.poses, blocked) && !slices.ContainsFunc(p.movers.poses, blocked)
}
