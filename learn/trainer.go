package learn

import (
	"math"

	"pathlab/sim/random"
)

// Env is what a learner sees of its world: states, and what comes of an action.
type Env interface {
	// Size returns the numbers of states and of actions.
	Size() (states, actions int)
	// Starts lists the states in which an episode may begin, the task's own start first.
	// It must be possible to reach the end from each.
	Starts() []int32
	// Step takes an action. After a terminal step, the next state is [End].
	Step(state, action int, source *random.Source) (next int, reward float64)
}

// Method is a way to spread what is learned.
type Method int

const (
	// QLearning updates a pair only when it is tried.
	QLearning Method = iota
	// Sweeping also remembers what each action did, and plans on that model by prioritised sweeping.
	// It keeps one outcome for each action, so it is for deterministic environments.
	Sweeping
)

func (m Method) String() string { return [...]string{"q", "sweeping"}[m] }

// Config holds the parameters of training.
type Config struct {
	Method         Method
	Gamma, Epsilon float64
	// Alpha is the learning rate. At 0 it is 1 in a deterministic environment, and falls by stages in a noisy one.
	Alpha float64
	// Noisy says that an action's outcome is random.
	Noisy bool
	// Stages is how many times a falling α is halved. More are slower and more exact; 0 means 6.
	Stages int
	// Haste adds a discount of Haste·α, which vanishes as α falls. It is for γ = 1 where waiting is free:
	// there an action that only stalls is worth as much as the best one, and a greedy policy may never end.
	Haste float64
	// Episodes, if not 0, ends training after that many even if the values have not settled.
	Episodes int
}

// Episode is a finished episode from the task's own start.
type Episode struct {
	Number, Steps int
	Reward        float64
	Ended         bool // and was not cut at the step limit
}

// Trainer learns a table from an environment.
//
// It plays ε-greedy episodes from random starts, and every few from the task's own. Between them it
// holds a review: it tries each action once in each state that it knows of. Reviews reach the pairs
// that episodes rarely visit, and tell from the table alone when the values have settled.
type Trainer struct {
	Config
	Table *Table
	// OnEpisode, if set, hears of each episode from the task's own start.
	OnEpisode func(Episode)

	env    Env
	source *random.Source
	starts []int32

	state, episodeSteps int
	reward              float64
	episodes, steps     int
	reviewDue, deadline int // in steps

	review   review
	schedule schedule
	model    *model
	settled  bool
}

// One episode in homeEvery begins at the task's own start.
const homeEvery = 4

// NewTrainer prepares to train a table, whose starting values should be optimistic.
func NewTrainer(env Env, table *Table, config Config, source *random.Source) *Trainer {
	t := &Trainer{Config: config, Table: table, source: source}
	t.Use(env)
	return t
}

// Use goes on with the same table after the environment or the parameters have changed.
func (t *Trainer) Use(env Env) {
	if t.model.planning() {
		t.model.finish()
	}
	states, _ := env.Size()
	t.env, t.starts, t.settled = env, env.Starts(), false
	t.review, t.schedule, t.model = newReview(states, t.starts), schedule{}, nil
	if t.Method == Sweeping {
		t.model = newModel(t.Table)
	}
	t.reviewDue = t.steps + t.reviewInterval()
	t.deadline = t.steps + t.allowance()
	t.beginEpisode()
}

// allowance is the steps after which training gives up. Optimism wears off by at least the cheapest
// step in each review, so it is ample for any sensible setting, and ends one that would take for ever.
func (t *Trainer) allowance() int {
	reviews := 20_000 + len(t.review.states)
	if t.Noisy {
		reviews += 500 << t.stages()
	}
	return t.Pairs() * reviews
}

// Pairs is the number of steps in a review.
func (t *Trainer) Pairs() int { return len(t.review.states) * t.Table.actions }

func (t *Trainer) reviewInterval() int {
	if t.Noisy || t.Method == Sweeping {
		return t.Pairs() / 2
	}
	return 2 * t.Pairs()
}

// Counts returns the episodes finished and the environment's steps so far.
func (t *Trainer) Counts() (episodes, steps int) { return t.episodes, t.steps }

// State returns where the episode stands, or [End] during a review.
func (t *Trainer) State() int {
	if t.review.active || t.model.planning() {
		return End
	}
	return t.state
}

// Settled reports whether the values have stopped changing.
func (t *Trainer) Settled() bool { return t.settled }

// Done reports whether training has ended: settled, or at a limit.
func (t *Trainer) Done() bool {
	return t.settled || t.Episodes > 0 && t.episodes >= t.Episodes || t.steps >= t.deadline
}

// Train makes up to n updates. How training is divided among calls does not change it.
func (t *Trainer) Train(n int) {
	for n > 0 && !t.Done() {
		switch left := min(n, t.deadline-t.steps); {
		case t.model.planning():
			n -= t.model.plan(t.discount(), n)
		case t.review.active:
			n -= t.continueReview(left)
		default:
			n -= t.Play(left)
			if t.episodeSteps == 0 && t.steps >= t.reviewDue {
				t.review.begin()
			}
		}
	}
}

// Finish trains until the end.
func (t *Trainer) Finish() { t.Train(math.MaxInt) }

func (t *Trainer) beginEpisode() {
	t.state, t.episodeSteps, t.reward = int(t.starts[0]), 0, 0
	if t.episodes%homeEvery != 0 {
		t.state = int(t.starts[t.source.IntN(len(t.starts))])
	}
}

// Play is plain ε-greedy Q-learning: it goes on with the episode for up to n steps, and returns how many it took.
func (t *Trainer) Play(n int) (steps int) {
	table, env, source := t.Table, t.env, t.source
	all, alpha, gamma, epsilon := All(table.actions), t.Rate(), t.discount(), t.Epsilon
	limit := max(100, 2*len(t.review.states)) // a cut episode is not terminal
	state, total := t.state, t.reward
	for n = min(n, limit-t.episodeSteps); steps < n && state != End; steps++ {
		action := Explore(all, table.tops[state].actions, epsilon, source)
		next, reward := env.Step(state, action, source)
		table.Update(state, action, reward+gamma*table.Value(next), alpha)
		state, total = next, total+reward
	}
	t.state, t.reward, t.episodeSteps, t.steps = state, total, t.episodeSteps+steps, t.steps+steps
	if state == End || t.episodeSteps == limit {
		if t.episodes++; t.OnEpisode != nil && (t.episodes-1)%homeEvery == 0 {
			t.OnEpisode(Episode{t.episodes, t.episodeSteps, total, state == End})
		}
		t.beginEpisode()
	}
	return steps
}
