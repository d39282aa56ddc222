package formation

import (
	"errors"
	"fmt"

	"pathlab/learn"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Team is the [robot.Controller] in which each robot is a [learn.Agent].
//
// In training it explores and learns. Otherwise it is greedy and changes no table, so many teams may share them.
type Team struct {
	config Config
	tables Tables
	env    *Env[Observation]

	source   *random.Source
	training bool
	progress Progress
	members  []member
	actions  []int // by robot, for the next tick
	round    round
	group    learn.Group
}

// member is one robot of a team.
type member struct {
	agent learn.Agent
	table *Table
	// state is where it last chose an action, or [learn.End] before its first.
	state int
}

// Tick implements [robot.Controller]. The robots take the actions that they chose, and then choose again.
func (t *Team) Tick() {
	if _, err := t.env.Step(t.actions); err != nil {
		panic(fmt.Errorf("formation: %w", err)) // the team has no episode, or its learner has a bug
	}
	t.progress.Ticks++
	t.decide()
}

// decide has each robot choose its next action. In training, it first learns from its last one.
func (t *Team) decide() {
	if t.training {
		t.round.team = t
		t.group.PlayRound(&t.round, t.source)
		return
	}
	for who := range t.members {
		if observation, ready := t.env.Sense(who); ready {
			t.actions[who] = t.members[who].greedyAction(observation, t.source)
		}
	}
}

// greedyAction is any of the best allowed actions. In a state that training never met, all are as good.
func (m *member) greedyAction(observation Observation, source *random.Source) int {
	state, known := m.table.Find(observation.State)
	if !known {
		return observation.Allowed.Pick(source.Uint64())
	}
	return m.agent.Act(state, observation.Allowed, source)
}

// Return is the robots' mean reward, summed over the episode so far.
func (t *Team) Return() float64 { return t.env.Return() }

// NewTeam returns a team that acts from those tables. It needs [Team.BeginTraining] before its first tick.
func NewTeam(config Config, tables Tables) (*Team, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	env, err := NewEnv(config.Learner.Formulate(config))
	if err != nil {
		return nil, err
	}
	return &Team{config: config, tables: tables, env: env}, nil
}

// Greedy returns a team that plays an episode, which has just been reset, with no exploring and no learning.
func Greedy(config Config, tables Tables, e *robot.Episode, source *random.Source) (*Team, error) {
	t, err := NewTeam(config, tables)
	if err != nil {
		return nil, err
	}
	if err := t.begin(e, source, learn.Agent{}); err != nil {
		return nil, err
	}
	return t, nil
}

// BeginTraining takes up an episode that has just been reset, to explore and learn in it.
func (t *Team) BeginTraining(e *robot.Episode, source *random.Source, progress Progress) error {
	if progress.Iterations < 1 || progress.Iteration < 0 {
		return fmt.Errorf("training cannot be at iteration %d of %d", progress.Iteration, progress.Iterations)
	}
	t.training = true
	t.progress = progress
	return t.begin(e, source, learn.Agent{
		Rule:    learn.QUpdate,
		Alpha:   t.config.Learner.Alpha(t.config, progress),
		Gamma:   t.config.Gamma,
		Epsilon: t.config.Epsilon,
	})
}

// begin gives each robot a copy of the agent, with its table, and has it choose its first action.
func (t *Team) begin(e *robot.Episode, source *random.Source, agent learn.Agent) error {
	if e == nil || e.Task == nil || source == nil {
		return errors.New("a team needs an episode that has been reset, and a random source")
	}
	if err := t.tables.check(t.config.Learner, len(e.Poses)); err != nil {
		return err
	}
	t.source = source
	t.members = t.members[:0]
	t.actions = t.actions[:0]
	for who := range e.Poses {
		table := t.tables.of(who)
		agent.Table = &table.keyed.Table
		t.members = append(t.members, member{agent: agent, table: table, state: learn.End})
		t.actions = append(t.actions, 0)
	}
	t.env.Reset(e)
	t.decide()
	return nil
}
