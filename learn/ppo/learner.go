package ppo

import (
	"errors"
	"fmt"
	"slices"

	"pathlab/learn/neural"
	"pathlab/sim/random"
)

// MaxNumbers limits the observations of one iteration, to a gigabyte.
const MaxNumbers = 1 << 28

// Learner trains one policy, shared by all the agents of its environments.
type Learner struct {
	config        Config
	shape         Shape // of all the environments together
	iterations    int   // so far
	actor, critic model
	rollouts      []rollout
	samples       []sample // of all the rollouts
	inputs        []float32
	usable        []int32 // the samples to learn from
}

// model is a network, and what it takes to train it.
type model struct {
	network  *neural.Network
	adam     *neural.Adam
	gradient *neural.Gradient
	pass     *neural.Pass
	// The rest is memory to work in.
	order          []int32
	inputs, slopes []float32
}

// rollout is one environment's part of an iteration. Its samples and inputs go step by step, and agent by agent
// within a step. They have one step more than the horizon, for the value of where the agents have got to.
type rollout struct {
	env           Env
	samples       []sample
	inputs        []float32 // for each sample, the observation and then the privileged numbers
	actor, critic *neural.Pass
	actions       []int
	probabilities []float32
}

// New returns a learner with random weights. The environments must differ only in their numbers of agents, and
// be ready to step. Each is stepped by one core at a time, so give several, of a few dozen agents each.
func New(config Config, envs ...Env) (*Learner, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	shape, err := jointShape(envs)
	if err != nil {
		return nil, err
	}
	steps := config.Horizon + 1
	width := shape.Features + shape.Privileged
	if float64(steps)*float64(shape.Agents)*float64(width) > MaxNumbers {
		return nil, fmt.Errorf("%d agents with %d features for %d steps make over %d numbers; use fewer",
			shape.Agents, width, config.Horizon, MaxNumbers)
	}
	l := &Learner{config: config, shape: shape}
	source := random.New(config.Seed, 0)
	// Detail: the actor's last layer starts near 0, so that all actions are about as likely.
	l.actor, err = newModel(shape.Features, config.Hidden, shape.Actions, 0.01, source)
	if err != nil {
		return nil, err
	}
	l.critic, err = newModel(width, config.Hidden, 1, 1, source)
	if err != nil {
		return nil, err
	}
	l.samples = make([]sample, steps*shape.Agents)
	l.inputs = make([]float32, len(l.samples)*width)
	first := 0
	for _, env := range envs {
		agents := env.Shape().Agents
		l.rollouts = append(l.rollouts, rollout{
			env:           env,
			samples:       l.samples[first:][:steps*agents],
			inputs:        l.inputs[first*width:][:steps*agents*width],
			actor:         l.actor.network.NewPass(),
			critic:        l.critic.network.NewPass(),
			actions:       make([]int, agents),
			probabilities: make([]float32, shape.Actions),
		})
		first += steps * agents
	}
	return l, nil
}

func jointShape(envs []Env) (joint Shape, err error) {
	if len(envs) == 0 || slices.Contains(envs, nil) {
		return Shape{}, errors.New("a learner needs an environment")
	}
	for i, env := range envs {
		s := env.Shape()
		if min(s.Agents, s.Actions, s.Features) < 1 || s.Privileged < 0 {
			return Shape{}, fmt.Errorf("environment %d needs an agent, an action and a feature, but is %+v", i, s)
		}
		now := env.Current()
		if len(now.Observations) != s.Agents*s.Features || len(now.Privileged) != s.Agents*s.Privileged ||
			len(now.Rewards) != s.Agents || len(now.Statuses) != s.Agents {
			return Shape{}, fmt.Errorf("the outcome of environment %d does not have its shape, %+v", i, s)
		}
		if i > 0 && (s.Actions != joint.Actions || s.Features != joint.Features || s.Privileged != joint.Privileged) {
			return Shape{}, fmt.Errorf("environment %d is %+v, unlike the first", i, s)
		}
		s.Agents += joint.Agents
		joint = s
	}
	return joint, nil
}

// newModel rounds the number of outputs up to one that is quick to compute. The spare ones are never read.
func newModel(inputs int, hidden []int, outputs int, gain float64, source *random.Source) (model, error) {
	outputs = (outputs + neural.Lanes - 1) / neural.Lanes * neural.Lanes
	network, err := neural.New(slices.Concat([]int{inputs}, hidden, []int{outputs})...)
	if err != nil {
		return model{}, err
	}
	network.Randomize(source, gain)
	return model{
		network:  network,
		adam:     network.NewAdam(),
		gradient: network.NewGradient(),
		pass:     network.NewPass(),
		inputs:   make([]float32, chunkRows*inputs),
		slopes:   make([]float32, chunkRows*outputs),
	}, nil
}

// Iterations is how many have been done.
func (l *Learner) Iterations() int { return l.iterations }

// Actor returns a copy of the policy's network. Its first outputs are the logits of the actions.
func (l *Learner) Actor() *neural.Network { return l.actor.network.Clone() }
