package robots

import (
	"slices"

	"pathlab/learn/navigation"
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
	// network is nil unless one drives, and somebody watches. Its decisions are by tick, then by robot.
	network   *navigation.Controller
	decisions []decision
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

func (p *replay) tick() {
	p.controller.Tick()
	p.record()
	if p.network == nil {
		return
	}
	for who := range p.episode.Poses {
		d := p.network.Decision(who)
		p.decisions = append(p.decisions, decision{probabilities: d.Probabilities, chosen: d.Chosen})
	}
}

// decisionAt returns the decision that a robot acts on at a tick, or its last, or nil if no network drives it.
func (p *replay) decisionAt(tick, who int) *decision {
	if p.network == nil || len(p.decisions) == 0 {
		return nil
	}
	robots := p.robots.bodies
	return &p.decisions[min(tick*robots, len(p.decisions)-robots)+who]
}

func (p *replay) momentAt(tick int) moment { return p.moments[min(tick, len(p.moments)-1)] }

// fits reports whether every pose so far passes a test, so that an edit has put no wall across a trail.
func (p *replay) fits(free func(robot.Vec) bool) bool {
	blocked := func(pose robot.Pose) bool { return !free(pose.Vec) }
	return !slices.ContainsFunc(p.robots.poses, blocked) && !slices.ContainsFunc(p.movers.poses, blocked)
}
