// Package ppo is Proximal Policy Optimization (Schulman and others, 2017), for discrete actions.
//
// It trains two networks. The actor gives each action a probability. The critic predicts the reward to come, so
// that an action can be judged by its advantage: how much better things went than predicted. Each iteration
//
//  1. lets the actor play for a few steps,
//  2. works out the advantage of each action that it took,
//  3. makes the good actions more likely and the bad ones less, but only by a little, and corrects the critic.
//
// The whole method is in ppo.go, in that order. Comments that start with "Detail" mark the choices that the
// paper leaves out, and that are known to matter.
//
// A result depends on the seed and the environments, and never on the number of cores.
package ppo

import (
	"math"
	"slices"

	"pathlab/learn/internal/parallel"
	"pathlab/learn/neural"
	"pathlab/sim/random"
	"pathlab/sim/work"
)

// sample is one agent at one step.
type sample struct {
	status Status  // if it is not Running, the episode was over, and the action ignored
	value  float32 // the critic's prediction

	action      int32
	probability float32 // of the action, when it was taken
	reward      float32 // for the action

	advantage float32
	target    float32 // what the critic should have predicted
}

// Stats describes an iteration. Each figure is a mean over its samples.
type Stats struct {
	Samples int
	Reward  float64
	// Entropy is the actor's uncertainty, in nats.
	Entropy float64
	// Clipped is the share of the samples whose probability had already moved as far as it may.
	Clipped float64
	// ValueError is the critic's squared error.
	ValueError float64
}

// Iterate does one iteration. It yields only on the calling goroutine. Beyond [Config.Iterations] the rate is 0.
func (l *Learner) Iterate(yield work.Yield) Stats {
	c := &l.config
	l.iterations++
	// Every piece of work has its own random numbers, so it does not matter which core does it, or when.
	seed := random.New(c.Seed, uint64(l.iterations)).Uint64()

	parallel.Do(len(l.rollouts), c.Workers, yield, func(i int, yield work.Yield) {
		l.play(&l.rollouts[i], random.New(seed, uint64(1+i)), yield)
		l.estimateAdvantages(&l.rollouts[i])
	})
	stats := l.selectSamples()
	if stats.Samples == 0 {
		return stats
	}

	// Detail: the learning rate and the entropy bonus fall in a straight line to 0.
	remaining := max(0, 1-float64(l.iterations-1)/float64(c.Iterations))
	actor := actorLoss{
		clip:          float32(c.Clip),
		bonus:         float32(c.Entropy * remaining),
		probabilities: make([]float32, l.shape.Actions),
	}
	var critic criticLoss
	// Detail: the actor and the critic share no weights. So they can also learn on two cores at once.
	models := [...]*model{&l.actor, &l.critic}
	losses := [...]loss{&actor, &critic}
	parallel.Do(len(models), c.Workers, yield, func(i int, yield work.Yield) {
		l.descend(models[i], losses[i], c.Rate*remaining, random.New(seed, 0), yield)
	})

	seen := float64(stats.Samples * c.Epochs)
	stats.Entropy = actor.entropy / seen
	stats.Clipped = float64(actor.clipped) / seen
	stats.ValueError = critic.squaredError / seen
	return stats
}

// play lets the actor drive one environment to the horizon, and records what happens.
// Detail: episodes carry on from one iteration to the next, so they may be far longer than the horizon.
func (l *Learner) play(r *rollout, source *random.Source, yield work.Yield) {
	agents := len(r.actions)
	features := l.shape.Features
	privileged := l.shape.Privileged
	width := features + privileged
	now := r.env.Current()
	for step := 0; ; step++ {
		samples := r.samples[step*agents:][:agents]
		inputs := r.inputs[step*agents*width:][:agents*width]
		for agent := range samples {
			row := inputs[agent*width:][:width]
			copy(row, now.Observations[agent*features:][:features])
			copy(row[features:], now.Privileged[agent*privileged:])
		}
		values := r.critic.Forward(inputs)
		for agent := range samples {
			samples[agent] = sample{status: now.Statuses[agent], value: values[agent*neural.Lanes]}
		}
		if step == l.config.Horizon {
			return
		}

		logits := r.actor.Forward(now.Observations)
		outputs := l.actor.network.Outputs()
		for agent := range samples {
			neural.Softmax(r.probabilities, logits[agent*outputs:][:l.shape.Actions])
			action := neural.Choose(r.probabilities, source.Float64())
			r.actions[agent] = action
			samples[agent].action = int32(action)
			samples[agent].probability = r.probabilities[action]
		}
		r.env.Step(r.actions)
		now = r.env.Current()
		for agent := range samples {
			samples[agent].reward = now.Rewards[agent]
		}
		yield.Now()
	}
}

// estimateAdvantages is generalized advantage estimation. A step's surprise is its reward, plus the value of where
// it led, less the value of where it began. Its advantage is its own surprise and a fading share of the later ones.
func (l *Learner) estimateAdvantages(r *rollout) {
	discount := float32(l.config.Discount)
	lambda := float32(l.config.Lambda)
	agents := len(r.actions)
	for i := len(r.samples) - agents - 1; i >= 0; i-- {
		s := &r.samples[i]
		next := &r.samples[i+agents]
		if s.status != Running {
			continue // its advantage stays 0, so nothing passes from one episode to the one before
		}
		// Detail: only a real ending is worth nothing. Where time ran out, the critic's value stands for the rest.
		future := next.value
		if next.status == Terminated {
			future = 0
		}
		surprise := s.reward + discount*future - s.value
		s.advantage = surprise + discount*lambda*next.advantage
		s.target = s.value + s.advantage
	}
}

// selectSamples lists the samples whose actions counted.
// Detail: their advantages are scaled to mean 0 and deviation 1, so the size of the rewards does not matter.
func (l *Learner) selectSamples() Stats {
	l.usable = l.usable[:0]
	var rewards, sum, squares float64
	first := 0
	for _, r := range l.rollouts {
		for i := range len(r.samples) - len(r.actions) {
			if s := &r.samples[i]; s.status == Running {
				l.usable = append(l.usable, int32(first+i))
				rewards += float64(s.reward)
				sum += float64(s.advantage)
				squares += float64(s.advantage) * float64(s.advantage)
			}
		}
		first += len(r.samples)
	}
	count := float64(max(len(l.usable), 1))
	mean := sum / count
	scale := 1 / (math.Sqrt(max(0, squares/count-mean*mean)) + 1e-8)
	for _, i := range l.usable {
		l.samples[i].advantage = (l.samples[i].advantage - float32(mean)) * float32(scale)
	}
	return Stats{Samples: len(l.usable), Reward: rewards / count}
}

// loss is what a network should make small.
type loss interface {
	// differentiate fills in the derivative of one sample's loss, times a weight, by each of the network's outputs.
	differentiate(slopes, outputs []float32, s *sample, weight float32)
}

// actorLoss is PPO's clipped objective, with an entropy bonus. With ratio the action's probability now over its
// probability when it was taken, it is
//
//	−min(ratio·advantage, clamp(ratio, 1−clip, 1+clip)·advantage) − bonus·entropy
type actorLoss struct {
	clip, bonus   float32
	probabilities []float32
	entropy       float64 // summed over the samples
	clipped       int
}

func (a *actorLoss) differentiate(slopes, logits []float32, s *sample, weight float32) {
	logits = logits[:len(a.probabilities)]
	logSum := neural.Softmax(a.probabilities, logits).Log()
	ratio := a.probabilities[s.action] / s.probability
	push := ratio * s.advantage * weight
	if s.advantage > 0 && ratio > 1+a.clip || s.advantage < 0 && ratio < 1-a.clip {
		push = 0 // the probability has moved far enough, and the objective is flat from here on
		a.clipped++
	}
	var entropy float32
	for i, p := range a.probabilities {
		entropy -= p * (logits[i] - logSum)
	}
	a.entropy += float64(entropy)
	// By logit i, the ratio has the derivative ratio·([i is the action] − pᵢ), and the entropy −pᵢ·(log pᵢ + entropy).
	bonus := a.bonus * weight
	for i, p := range a.probabilities {
		slopes[i] = p * (push + bonus*(logits[i]-logSum+entropy))
	}
	slopes[s.action] -= push
}

// criticLoss is half the squared error of the value.
// Detail: it is not clipped as the actor's is, since later studies found that to do harm.
type criticLoss struct{ squaredError float64 }

func (c *criticLoss) differentiate(slopes, values []float32, s *sample, weight float32) {
	miss := values[0] - s.target
	c.squaredError += float64(miss * miss)
	slopes[0] = miss * weight
}

// chunkRows is how many samples go through a network at once. So few stay in the processor's fastest cache.
const chunkRows = 64

// descend trains one network on the iteration's samples.
func (l *Learner) descend(m *model, loss loss, rate float64, source *random.Source, yield work.Yield) {
	m.order = append(m.order[:0], l.usable...)
	// Detail: the minibatches are all of one size, so that a few samples left over never get a step to themselves.
	batches := (len(m.order) + l.config.Minibatch - 1) / l.config.Minibatch
	for range l.config.Epochs {
		// Detail: the samples are shuffled, since those that follow each other are much alike.
		for i := range m.order {
			j := source.IntN(i + 1)
			m.order[i], m.order[j] = m.order[j], m.order[i]
		}
		rest := m.order
		for left := batches; left > 0; left-- {
			batch := rest[:len(rest)/left]
			rest = rest[len(batch):]
			for chunk := range slices.Chunk(batch, chunkRows) {
				l.backpropagate(m, loss, chunk, 1/float32(len(batch)))
				yield.Now()
			}
			// Detail: a gradient's length is clipped, so that one odd minibatch cannot undo much.
			m.gradient.Clip(l.config.MaxGradient)
			m.adam.Step(m.gradient, rate)
		}
	}
}

// backpropagate adds some samples to a network's gradient.
func (l *Learner) backpropagate(m *model, loss loss, chunk []int32, weight float32) {
	inputs := m.network.Inputs()
	outputs := m.network.Outputs()
	width := l.shape.Features + l.shape.Privileged
	var samples [chunkRows]sample // fetching them all first lets the waits for memory overlap
	for row, i := range chunk {
		samples[row] = l.samples[i]
		copy(m.inputs[row*inputs:][:inputs], l.inputs[int(i)*width:])
	}
	results := m.pass.Forward(m.inputs[:len(chunk)*inputs])
	for row := range chunk {
		loss.differentiate(m.slopes[row*outputs:][:outputs], results[row*outputs:][:outputs], &samples[row], weight)
	}
	m.gradient.Add(m.pass, m.slopes[:len(results)])
}
