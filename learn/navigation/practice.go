package navigation

import (
	"math"
	"slices"

	"pathlab/learn/ppo"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// practice is an [Env] as PPO sees it: with a table of actions, varied episodes, and more for the critic to know.
type practice struct {
	env      *Env
	pool     *pool
	variety  Variety
	seed     uint64
	table    [Choices]Action
	attempts []attempt // by episode
	outcome  ppo.Outcome
	actions  []Action
	// Of the first attempts that have ended since these were last cleared, so many were clean.
	ended, clean int
}

// attempt is all that it takes to play an episode again, up to where it is.
type attempt struct {
	number  int // of the task
	seed    uint64
	retried bool
	choices []uint8 // each robot's, at each step

	task   *robot.Task
	varied robot.Task // the task with this episode's noise and drift
}

func newPractice(config *Config, pool *pool, episodes int, seed uint64) (*practice, error) {
	env, err := NewEnv(EnvConfig{
		Tasks:    []*robot.Task{pool.model},
		Episodes: episodes,
		Observe:  config.Observe,
		Hold:     config.Hold,
		Weights:  config.Weights,
	})
	if err != nil {
		return nil, err
	}
	agents := episodes * env.robots
	p := &practice{
		env:      env,
		pool:     pool,
		seed:     seed,
		variety:  config.Variety,
		table:    choices(&pool.model.Config, config.Hold),
		attempts: make([]attempt, episodes),
		actions:  make([]Action, agents),
		outcome: ppo.Outcome{
			Observations: env.observations,
			Privileged:   make([]float32, agents*privileged),
			Rewards:      env.rewards,
			Statuses:     make([]ppo.Status, agents),
		},
	}
	env.beginNext = p.beginNext
	env.Reset(seed)
	p.describe()
	return p, nil
}

// Shape implements [ppo.Env].
func (p *practice) Shape() ppo.Shape {
	return ppo.Shape{Agents: len(p.actions), Actions: Choices, Features: len(p.env.features), Privileged: privileged}
}

// Current implements [ppo.Env].
func (p *practice) Current() ppo.Outcome { return p.outcome }

// Step implements [ppo.Env].
func (p *practice) Step(choices []int) {
	robots := p.env.robots
	for i := range p.attempts {
		a := &p.attempts[i]
		for r, choice := range choices[i*robots:][:robots] {
			p.actions[i*robots+r] = p.table[choice]
			a.choices = append(a.choices, uint8(choice))
		}
	}
	p.env.step(p.actions)
	p.describe()
}

// beginNext counts the episode that has ended, if there is one, and begins it again or begins another.
func (p *practice) beginNext(index int) {
	s := &p.env.slots[index]
	a := &p.attempts[index]
	failed := false
	if a.task != nil {
		failed = !s.episode.Score().Clean()
		if !a.retried {
			p.ended++
			if !failed {
				p.clean++
			}
		}
	}
	a.retried = failed && s.draws.Float64() < p.variety.Retry
	if !a.retried {
		a.number, a.task = p.pool.pick(p.seed)
		a.seed = s.draws.Uint64()
	}
	p.begin(index)
}

// begin starts an attempt from its task and its seed.
func (p *practice) begin(index int) {
	s := &p.env.slots[index]
	a := &p.attempts[index]
	a.choices = a.choices[:0]
	a.varied = *a.task
	s.source = random.Source{State: a.seed}
	if s.source.Float64() < p.variety.Faulty {
		a.varied.Noise = max(a.varied.Noise, p.variety.Noise)
		a.varied.Drift = max(a.varied.Drift, p.variety.Drift)
	}
	s.episode.Reset(&a.varied, &s.source, robot.Jittered)
	if s.source.Float64() < p.variety.Anywhere {
		moveAnywhere(&s.episode, &s.source)
	}
	s.begin()
}

// replay plays an attempt again from its start, which is how a training resumes in the middle of episodes.
func (p *practice) replay(index int, choices []uint8) {
	p.begin(index)
	actions := p.actions[:p.env.robots]
	for step := range slices.Chunk(choices, len(actions)) {
		for r, choice := range step {
			actions[r] = p.table[choice]
		}
		p.env.advance(&p.env.slots[index], actions)
	}
	p.attempts[index].choices = append(p.attempts[index].choices, choices...)
}

// moveAnywhere moves the formation to a random place with room for it, if a few tries find one.
func moveAnywhere(e *robot.Episode, source *random.Source) {
	const tries = 20
	for range tries {
		centre := robot.Vec{X: source.Between(0, float64(e.Field.W)), Y: source.Between(0, float64(e.Field.H))}
		facing := robot.Facing(source.Between(-math.Pi, math.Pi))
		nearGoal := centre.Sub(e.Goal).Length() < 3*e.GoalRadius
		if nearGoal || !hasRoom(e, centre, facing) {
			continue
		}
		for r, slot := range e.Slots {
			e.Poses[r] = robot.Pose{Vec: centre.Add(slot.Turn(facing)), Heading: source.Between(-math.Pi, math.Pi)}
		}
		return
	}
}

// hasRoom reports whether each slot is clear of walls and movers, in view of the centre, and has a way to the goal.
func hasRoom(e *robot.Episode, centre, facing robot.Vec) bool {
	room := 1.5 * e.Radius
	for _, slot := range e.Slots {
		way := slot.Turn(facing)
		at := centre.Add(way)
		if !e.Field.Fits(at, room) || e.MoverWithin(at, room) || !e.Route.Reaches(at) {
			return false
		}
		if e.Field.Cast(centre, way.Unit(), way.Length()) < way.Length() {
			return false
		}
	}
	return true
}

// describe brings the outcome up to date. Its observations and rewards are the environment's own memory.
func (p *practice) describe() {
	features := p.outcome.Privileged[:0]
	statuses := p.outcome.Statuses[:0]
	for i := range p.env.slots {
		s := &p.env.slots[i]
		features = s.appendPrivileged(features)
		status := ppo.Running
		switch s.episode.Status() {
		case robot.Arrived:
			status = ppo.Terminated
		case robot.TimedOut:
			status = ppo.Truncated
		}
		for range p.env.robots {
			statuses = append(statuses, status)
		}
	}
}

// privileged is how many numbers the critic knows of a robot, beyond its observation.
const privileged = 10

// appendPrivileged appends what helps to predict each robot's reward. The policy never sees it.
func (s *slot) appendPrivileged(features []float32) []float32 {
	e := &s.episode
	teamCost := 0.0
	for _, cost := range s.costs {
		teamCost += cost / float64(len(s.costs))
	}
	perRadius := 1 / e.Radius
	for r, pose := range e.Poses {
		facing := s.facings[r]
		_, downhill := e.Route.At(pose.Vec)
		steepness := downhill.Length()
		downhill = downhill.Mul(1 / (steepness + 1e-9))
		toMover := nearest(e.MoverPoses, pose.Vec, -1)
		moverDistance := toMover.Length()
		toMover = toMover.Mul(float64(closeness(moverDistance*perRadius-2)) / moverDistance)
		detour := s.costs[r] - e.Goal.Sub(pose.Vec).Length()
		for _, feature := range [privileged]float64{
			facing.Dot(downhill),
			facing.Cross(downhill),
			teamCost * perRadius / 100,
			(s.costs[r] - teamCost) * perRadius / 10,
			detour * perRadius / 50,
			float64(closeness(e.Field.Clearance(pose.Vec)*perRadius - 1)),
			facing.Dot(toMover),
			facing.Cross(toMover),
			2 * (e.Noise + e.Drift),
			float64(min(e.Movers, 1)),
		} {
			features = append(features, float32(clamp(feature, -FeatureLimit, FeatureLimit)))
		}
	}
	return features
}
