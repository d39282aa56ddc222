package formation

import (
	"errors"
	"fmt"

	"pathlab/sim/robot"
)

// Formulation makes a problem for reinforcement learning out of an episode. It says what a robot observes,
// as a value of type O, what its actions do, and how it is paid. An [Env] calls it, and no two may share one.
type Formulation[O any] interface {
	// Actions is the number of actions.
	Actions() int
	// Reset takes up an episode that has just been reset.
	Reset(e *robot.Episode)
	// BeginTick comes before the observations of each tick, to note what holds for all robots.
	BeginTick()
	// Sense returns what a robot observes. It is not ready if it has no choice to make in this tick.
	Sense(who int) (observation O, ready bool)
	// Command turns a robot's latest action into what it does in this tick.
	Command(who, action int) robot.Command
	// Reward is what a robot has earned in the tick that has just ended, contacts apart.
	Reward(who int) float64
	// ContactPenalty is what a robot pays for a contact.
	ContactPenalty() float64
}

// Env is an episode as a learner sees it. In each tick, call [Env.Sense] for each robot, and then [Env.Step].
// It neither chooses actions nor learns, and once it has run a few ticks it allocates nothing.
type Env[O any] struct {
	formulation    Formulation[O]
	actions        int
	contactPenalty float64

	episode  *robot.Episode
	robots   []envRobot
	commands []robot.Command
	total    float64
}

type envRobot struct {
	busy   bool    // it has no choice to make, as in the middle of a slow turn
	action int     // the last that it chose
	reward float64 // since then
}

// NewEnv returns an environment, which needs a [Env.Reset] before its first tick.
func NewEnv[O any](f Formulation[O]) (*Env[O], error) {
	if f == nil || f.Actions() < 1 {
		return nil, errors.New("an environment needs a formulation with at least one action")
	}
	return &Env[O]{formulation: f, actions: f.Actions(), contactPenalty: f.ContactPenalty()}, nil
}

// Reset takes up an episode that has just been reset.
func (env *Env[O]) Reset(e *robot.Episode) {
	env.episode = e
	env.robots = append(env.robots[:0], make([]envRobot, len(e.Poses))...)
	env.commands = append(env.commands[:0], make([]robot.Command, len(e.Poses))...)
	env.total = 0
	env.formulation.Reset(e)
	env.formulation.BeginTick()
}

// Sense takes a reading of a robot's sensors, and returns what it observes.
// If the robot is not ready, it has no choice to make, and the next step ignores its action.
func (env *Env[O]) Sense(who int) (observation O, ready bool) {
	observation, ready = env.formulation.Sense(who)
	env.robots[who].busy = !ready
	return observation, ready
}

// Step runs one tick, with an action for each robot, and pays the robots.
// The status tells arrival from running out of time. If it returns an error, nothing has moved.
func (env *Env[O]) Step(actions []int) (robot.Status, error) {
	if err := env.check(actions); err != nil {
		return robot.Running, err
	}
	for who, action := range actions {
		r := &env.robots[who]
		if !r.busy {
			r.action = action
			r.reward = 0
		}
		env.commands[who] = env.formulation.Command(who, r.action)
	}
	if err := env.episode.Step(env.commands); err != nil {
		return robot.Running, err
	}
	for who, blocked := range env.episode.Blocked {
		if blocked {
			env.pay(who, -env.contactPenalty)
		}
	}
	for who := range env.robots {
		env.pay(who, env.formulation.Reward(who))
	}
	env.formulation.BeginTick()
	return env.episode.Status(), nil
}

func (env *Env[O]) check(actions []int) error {
	if env.episode == nil {
		return errors.New("the environment has not been reset")
	}
	if len(actions) != len(env.robots) {
		return fmt.Errorf("there are %d actions for %d robots", len(actions), len(env.robots))
	}
	for who, action := range actions {
		if uint(action) >= uint(env.actions) && !env.robots[who].busy {
			return fmt.Errorf("robot %d has the action %d, but there are %d", who, action, env.actions)
		}
	}
	return nil
}

func (env *Env[O]) pay(who int, reward float64) {
	env.robots[who].reward += reward
	env.total += reward / float64(len(env.robots))
}

// Reward is what a robot has earned since it last chose an action.
func (env *Env[O]) Reward(who int) float64 { return env.robots[who].reward }

// Return is the robots' mean reward, summed over the episode so far.
func (env *Env[O]) Return() float64 { return env.total }
