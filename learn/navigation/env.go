package navigation

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// MaxObservations limits the numbers that an environment's robots observe in one step.
const MaxObservations = 1 << 26

// EnvConfig describes an environment.
type EnvConfig struct {
	// Each episode takes one of the Tasks at random. They must agree on the numbers of robots and of rays.
	Tasks []*robot.Task
	// Episodes is how many run side by side.
	Episodes int
	Observe  Observe
	// Hold is how many ticks a step lasts.
	Hold int
	// Weights multiply the terms of the reward.
	Weights Terms
}

// DefaultEnvConfig returns one episode at a time, with a step for each tick.
func DefaultEnvConfig(tasks ...*robot.Task) EnvConfig {
	return EnvConfig{Tasks: tasks, Episodes: 1, Hold: 1, Weights: DefaultWeights()}
}

func (c *EnvConfig) check() error {
	switch {
	case len(c.Tasks) == 0 || slices.Contains(c.Tasks, nil):
		return errors.New("an environment needs at least one task, and none may be nil")
	case c.Episodes < 1:
		return fmt.Errorf("an environment needs at least one episode, not %d", c.Episodes)
	}
	for _, task := range c.Tasks {
		if err := checkAlike(task, c.Tasks[0]); err != nil {
			return err
		}
	}
	return errors.Join(c.Observe.check(), checkHold(c.Hold), c.Weights.check())
}

func checkAlike(task, first *robot.Task) error {
	switch {
	case task == nil || task.Route == nil:
		return errors.New("a task must come from robot.NewTask")
	case len(task.Slots) != len(first.Slots) || task.Rays != first.Rays:
		return fmt.Errorf("one task has %d robots with %d rays, and another %d with %d",
			len(first.Slots), first.Rays, len(task.Slots), task.Rays)
	}
	return nil
}

// Env is a batch of episodes that step together. Its slices go episode by episode, and robot by robot within one.
// Those named Shared are its own memory, which each step overwrites.
//
// It begins new episodes by itself, as Gymnasium's vector environments do: the step after an episode's last ignores
// that episode's actions, pays nothing, and gives the first observation of the next. So an ending can be read in full.
//
// It is for one goroutine. To use more cores, make more environments; they may share tasks.
type Env struct {
	config       EnvConfig
	robots       int
	features     []string
	slots        []slot
	observations []float32
	rewards      []float32

	commands []robot.Command
	// beginNext begins a slot's next episode.
	beginNext func(index int)
}

// slot is a place in the batch, and the episode that is now in it.
type slot struct {
	observer
	episode robot.Episode
	source  random.Source // the episode's
	draws   random.Source // chooses each next episode
	// The rest is by robot.
	observations []float32
	rewards      []float32
	terms        []Terms

	contacts []bool    // in the last step
	costs    []float64 // of the route, from where it is
}

// NewEnv returns an environment that has been reset with the seed 0.
func NewEnv(config EnvConfig) (*Env, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config.Tasks = slices.Clone(config.Tasks)
	first := config.Tasks[0]
	robots := len(first.Slots)
	e := &Env{config: config, robots: robots, features: config.Observe.Features(first.Rays)}
	width := robots * len(e.features)
	if config.Episodes > MaxObservations/width {
		return nil, fmt.Errorf("%d episodes of %d robots with %d features make over %d numbers; use fewer",
			config.Episodes, robots, len(e.features), MaxObservations)
	}

	e.commands = make([]robot.Command, robots)
	e.observations = make([]float32, config.Episodes*width)
	e.rewards = make([]float32, config.Episodes*robots)
	e.slots = make([]slot, config.Episodes)
	e.beginNext = e.beginRandom

	mostMovers := slices.MaxFunc(config.Tasks, func(a, b *robot.Task) int { return a.Movers - b.Movers })
	mostLinks := slices.MaxFunc(config.Tasks, func(a, b *robot.Task) int { return len(a.Links) - len(b.Links) })
	for i := range e.slots {
		s := &e.slots[i]
		s.observations = e.observations[i*width:][:width]
		s.rewards = e.rewards[i*robots:][:robots]
		s.discs = make([]robot.Pose, 0, mostMovers.Movers+robots)
		s.terms = make([]Terms, robots)
		s.observer = newObserver(config.Observe, robots)
		s.contacts = make([]bool, robots)
		s.costs = make([]float64, robots)
		// An episode keeps its memory, so after the largest tasks no other makes it allocate.
		s.episode.Reset(mostMovers, &s.source, robot.Exact)
		s.episode.Reset(mostLinks, &s.source, robot.Exact)
	}
	e.Reset(0)
	return e, nil
}

// Reset begins every episode anew. What happens at place i of the batch depends only on the seed, on i,
// and on the actions there.
func (e *Env) Reset(seed uint64) {
	for i := range e.slots {
		e.slots[i].draws = *random.New(seed, uint64(i))
		e.beginNext(i)
	}
}

func (e *Env) beginRandom(index int) {
	s := &e.slots[index]
	task := e.config.Tasks[s.draws.IntN(len(e.config.Tasks))]
	s.source = random.Source{State: s.draws.Uint64()}
	s.episode.Reset(task, &s.source, robot.Jittered)
	s.begin()
}

// ResetEpisode begins one episode anew, on any task with the same numbers of robots and of rays. It is the
// episode that a [robot.Evaluation] makes from that stream of the seed.
func (e *Env) ResetEpisode(episode int, task *robot.Task, seed, stream uint64) error {
	if episode < 0 || episode >= len(e.slots) {
		return fmt.Errorf("there is no episode %d in a batch of %d", episode, len(e.slots))
	}
	if err := checkAlike(task, e.config.Tasks[0]); err != nil {
		return err
	}
	s := &e.slots[episode]
	s.source = *random.New(seed, stream)
	s.episode.Reset(task, &s.source, robot.Jittered)
	s.begin()
	return nil
}

// begin takes the first observation of an episode that has just been reset.
func (s *slot) begin() {
	clear(s.rewards)
	clear(s.terms)
	clear(s.last)
	clear(s.contacts)
	for r, pose := range s.episode.Poses {
		s.costs[r], _ = s.episode.Route.At(pose.Vec)
	}
	s.appendTeam(s.observations[:0], &s.episode)
}

// Step takes an action for each robot of each episode. It allocates nothing. After an error, nothing has moved.
func (e *Env) Step(actions []Action) error {
	if len(actions) != len(e.rewards) {
		return fmt.Errorf("there are %d actions for %d episodes of %d robots", len(actions), len(e.slots), e.robots)
	}
	for i, action := range actions {
		if !(math.Abs(float64(action.Speed)+float64(action.Turn)) <= math.MaxFloat64) {
			return fmt.Errorf("robot %d of episode %d has the action %+v, which is not finite",
				i%e.robots, i/e.robots, action)
		}
	}
	e.step(actions)
	return nil
}

func (e *Env) step(actions []Action) {
	for i := range e.slots {
		if s := &e.slots[i]; s.episode.Done() {
			e.beginNext(i)
		} else {
			e.advance(s, actions[i*e.robots:][:e.robots])
		}
	}
}

// advance holds the actions for a step, or until the episode ends.
func (e *Env) advance(s *slot, actions []Action) {
	episode := &s.episode
	for r, action := range actions {
		s.last[r] = action.clamped()
		e.commands[r] = s.last[r].command(&episode.Config)
	}
	clear(s.contacts)
	ticks := 0
	for ; ticks < e.config.Hold && !episode.Done(); ticks++ {
		_ = episode.Step(e.commands) // there is a finite command for each robot
		for r, blocked := range episode.Blocked {
			s.contacts[r] = s.contacts[r] || blocked
		}
	}
	s.pay(&e.config.Weights, ticks)
	s.appendTeam(s.observations[:0], episode)
}

// Episodes is how many episodes run side by side.
func (e *Env) Episodes() int { return len(e.slots) }

// Robots is how many robots each episode has.
func (e *Env) Robots() int { return e.robots }

// Features names the numbers of one robot's observation. See [Observe.Features].
func (e *Env) Features() []string { return slices.Clone(e.features) }

// SharedObservations has a row of features for each robot.
func (e *Env) SharedObservations() []float32 { return e.observations }

// SharedRewards has what each robot earned in the last step.
func (e *Env) SharedRewards() []float32 { return e.rewards }

// SharedEpisode returns an episode to read, but not to step: its Poses, Readings, MoverPoses, Task and Score.
func (e *Env) SharedEpisode(episode int) *robot.Episode { return &e.slots[episode].episode }

// Status says whether the last step ended an episode: by arriving, or by running out of time.
func (e *Env) Status(episode int) robot.Status { return e.slots[episode].episode.Status() }

// Contact reports whether a robot ran into something in the last step.
func (e *Env) Contact(episode, robot int) bool { return e.slots[episode].contacts[robot] }

// Terms returns the weighted terms of a robot's last reward, which is their sum.
func (e *Env) Terms(episode, robot int) Terms { return e.slots[episode].terms[robot] }
