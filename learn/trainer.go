package learn

import (
	"cmp"
	"errors"
	"slices"

	"pathlab/sim/random"
	"pathlab/sim/work"
)

// Trainer learns a table from an environment. It decides what comes next, and when to stop.
//
// It plays episodes, most of them from random starts. Between them it holds a review, in which it tries each
// action once in each state that it knows of. With [Sweeping], a review is followed by a sweep of the model.
// Training ends when the values have settled, or at a limit. [Config] can turn the reviews and the random starts off.
//
// At γ = 1, a step that costs nothing lets an agent stall for ever at no loss. Where the trainer meets such a
// step, it sees to it that the greedy policy still ends. In a deterministic environment the values are then exact.
// In a noisy one each step is discounted by α, up to 10%. A falling α leaves 0.05% of that in the end.
type Trainer struct {
	// OnEpisode, if set, hears of each finished episode from the task's own start.
	OnEpisode func(Episode)
	// OnReview, if set, hears of each finished review, with the number of them so far.
	OnReview func(reviews int)

	config   Config
	agent    *Agent // the runner's
	runner   runner
	review   review
	schedule schedule
	model    *model // nil unless it sweeps

	canStall    bool // γ is 1, and some step costs nothing
	reviews     int  // finished
	reviewSteps int
	nextReview  int // in steps
	deadline    int // in steps
	settled     bool
	// roundsBefore is [Trainer.rounds] when the environment or the parameters last changed.
	roundsBefore int
}

const (
	// One episode in this many begins at the task's own start.
	ownStartEvery = 4
	// An episode is cut after two steps for each known state, but not before this many.
	leastStepLimit = 100
	// Training gives up after the steps of this many reviews, and of one more for each state.
	reviewsAllowed = 20_000
	// In a noisy environment it may take this many more, divided by the last α.
	noisyReviewsAllowed = 500
	// Without reviews, it plays so many episodes.
	episodesPerStart, leastEpisodes = 10, 500
)

// NewTrainer prepares to train a table, whose initial values should be optimistic.
func NewTrainer(env Env, table *Table, config Config, source *random.Source) (*Trainer, error) {
	if source == nil {
		return nil, errors.New("there is no random source")
	}
	t := &Trainer{runner: runner{loop: loop{source: source}, agent: Agent{Table: table}}}
	t.agent = &t.runner.agent
	if err := t.Use(env, config); err != nil {
		return nil, err
	}
	return t, nil
}

// Use goes on with the same table after the environment or the parameters have changed.
// The limit on episodes counts from then. If it returns an error, it has changed nothing.
func (t *Trainer) Use(env Env, config Config) error {
	if env == nil {
		return errors.New("there is no environment")
	}
	if err := config.Check(); err != nil {
		return err
	}
	states, actions := env.Size()
	if err := t.agent.Table.CheckSize(states, actions); err != nil {
		return err
	}
	starts := slices.Clone(env.Starts())
	if err := checkStarts(starts, states); err != nil {
		return err
	}

	if t.sweeping() {
		t.model.endSweep()
	}
	if !config.Reviews() {
		config.Episodes = cmp.Or(config.Episodes, max(leastEpisodes, episodesPerStart*len(starts)))
	}
	var process MDP
	if !config.Plays() {
		config.Alpha = 0
		process, _ = env.(MDP)
		config.Noisy = config.Noisy && process == nil // a mean has no noise
	}
	t.config = config
	t.runner.ownStartEvery = ownStartEvery
	if config.OwnStartOnly {
		t.runner.ownStartEvery = 1
	}
	t.roundsBefore = t.rounds()
	t.canStall = false
	t.runner.env = env
	t.runner.starts = starts
	t.review = newReview(env, t.agent, t.runner.source, starts)
	t.review.process = process
	t.restart()
	t.runner.begin()
	return nil
}

// restart sets up all that follows from the parameters. The table stays as it is.
func (t *Trainer) restart() {
	method := methods[t.config.Method]
	t.agent.Rule = method.newRule(t.runner.source)
	t.agent.Epsilon = t.config.Epsilon
	t.schedule = newSchedule(t.config, t.canStall)
	t.model = nil
	switch {
	case t.review.process != nil && t.canStall:
		t.agent.Table.fillAll(0) // stalling would keep up any value that starts too high
	case !t.config.Noisy && (method.sweeps || t.canStall):
		t.model = newModel(t.agent)
	}
	t.settled = false
	t.deadline = t.steps() + t.allowance()
	t.prepareEpisodes()
}

// prepareEpisodes sets the rates and limits that hold until the end of the next review.
func (t *Trainer) prepareEpisodes() {
	t.agent.Alpha = t.alpha()
	t.agent.Gamma = t.schedule.gamma()
	t.runner.stepLimit = max(leastStepLimit, 2*len(t.review.states))
	if t.config.Noisy || t.model != nil { // here reviews do most of the learning
		t.nextReview = t.steps() + t.Pairs()/2
	} else {
		t.nextReview = t.steps() + 2*t.Pairs()
	}
}

func (t *Trainer) alpha() float64 {
	if t.config.Alpha > 0 || t.config.Reviews() {
		return t.schedule.alpha()
	}
	left := 1 - float64(t.recentRounds())/float64(t.config.Episodes)
	return max(0.5*left*left, 0.005)
}

// allowance is the steps after which training gives up. Each review lowers an optimistic value by at least
// the cost of the cheapest step, so this is ample for any sensible setting.
func (t *Trainer) allowance() int {
	reviews := reviewsAllowed + len(t.review.states)
	if t.config.Noisy {
		reviews += noisyReviewsAllowed << t.schedule.stages
	}
	return t.Pairs() * reviews
}

// Train makes up to n updates. How training is divided among calls does not change it.
func (t *Trainer) Train(n int) {
	for n > 0 && !t.Done() {
		steps := min(n, t.deadline-t.steps())
		switch {
		case t.sweeping():
			n -= t.model.sweep(n)
		case t.review.underWay:
			n -= t.continueReview(steps)
		case !t.config.Plays():
			t.review.begin(t.model, !t.config.Noisy)
		default:
			n -= t.Play(steps)
			betweenEpisodes := t.runner.episode.Steps == 0
			if betweenEpisodes && t.steps() >= t.nextReview && t.config.Reviews() {
				t.review.begin(t.model, !t.config.Noisy)
			}
		}
	}
}

// Step is [Trainer.Train] for one step. It returns the updates that the step made, in order.
// SARSA's first step makes none, and Dyna-Q's steps make several. Those of a sweep are not listed.
func (t *Trainer) Step() (updates []Update) {
	t.agent.OnUpdate = func(u Update) { updates = append(updates, u) }
	t.Train(1)
	t.agent.OnUpdate = nil
	return updates
}

// Finish trains until [Trainer.Done].
func (t *Trainer) Finish(yield work.Yield) {
	const updatesPerYield = 1 << 16
	for !t.Done() {
		t.Train(updatesPerYield)
		yield.Now()
	}
}

// Play goes on with the episode for up to n steps, with no review, and returns how many it took.
func (t *Trainer) Play(n int) (steps int) {
	r := &t.runner
	steps = r.play(n)
	if r.over() {
		r.episodes++
		if t.OnEpisode != nil && r.fromOwnStart() {
			t.OnEpisode(r.episode)
		}
		r.begin()
		if !t.config.Reviews() {
			t.agent.Alpha = t.alpha()
		}
	}
	return steps
}

func (t *Trainer) continueReview(n int) (steps int) {
	steps = t.review.run(n)
	t.reviewSteps += steps
	if !t.review.underWay {
		t.concludeReview(t.review.found)
		t.prepareEpisodes()
		t.reviews++
		if t.OnReview != nil {
			t.OnReview(t.reviews)
		}
	}
	return steps
}

// concludeReview acts on what a review found.
func (t *Trainer) concludeReview(found findings) {
	switch {
	case found.noise && !t.config.Noisy:
		t.config.Noisy = true
		t.restart()
	case found.freeStep && t.config.Gamma == 1 && !t.canStall:
		t.canStall = true
		t.restart()
	case found.newState:
		t.deadline = max(t.deadline, t.steps()+t.allowance())
	case t.config.Noisy:
		t.settled = t.schedule.advance(t.agent.Table, t.runner.starts)
	case t.canStall && t.model != nil && t.model.changed:
		// Stalling keeps any value up, however wrong. Only a sweep back from the end can be trusted.
		t.model.beginSweep(t.review.states)
	case found.settled():
		t.settled = true
		if t.canStall {
			preferEnding(t.agent.Table, cmp.Or(t.review.process, MDP(t.model)))
		}
	case t.model != nil && t.model.changed:
		t.model.beginSweep(t.review.states)
	}
}

// rounds counts what [Config.Episodes] limits.
func (t *Trainer) rounds() int {
	if t.config.Plays() {
		return t.runner.episodes
	}
	return t.reviews
}

// recentRounds are those that count toward the limit, so that a change is learned too.
func (t *Trainer) recentRounds() int { return t.rounds() - t.roundsBefore }

func (t *Trainer) sweeping() bool { return t.model != nil && t.model.underWay }
func (t *Trainer) steps() int     { return t.runner.steps + t.reviewSteps }

// Done reports whether training has ended: settled, or at a limit.
func (t *Trainer) Done() bool {
	outOfEpisodes := t.config.Episodes > 0 && t.recentRounds() >= t.config.Episodes
	return t.settled || outOfEpisodes || t.steps() >= t.deadline
}

// Settled reports whether the values have stopped changing.
func (t *Trainer) Settled() bool { return t.settled }

// Progress estimates how much of the training is done, from 0 to 1.
func (t *Trainer) Progress() float64 {
	share := 1 - min(1, float64(t.review.lastUnsettled)/float64(len(t.runner.starts)))
	if t.config.Noisy {
		share = t.schedule.progress()
	}
	if t.config.Episodes > 0 {
		share = max(share, float64(t.recentRounds())/float64(t.config.Episodes))
	}
	return min(share, 1)
}

// Counts returns the episodes finished, and the environment's steps so far in episodes and reviews together.
func (t *Trainer) Counts() (episodes, steps int) { return t.runner.episodes, t.steps() }

// Reviews is the number of reviews finished.
func (t *Trainer) Reviews() int { return t.reviews }

// ReviewSteps is how many of those steps were in reviews.
func (t *Trainer) ReviewSteps() int { return t.reviewSteps }

// Pairs is the number of known states times the number of actions, and so the steps in a review.
func (t *Trainer) Pairs() int { return len(t.review.states) * t.agent.Table.actions }

// Rate returns the α in use.
func (t *Trainer) Rate() float64 { return t.agent.Alpha }

// State returns where the episode stands, or [End] during a review or a sweep.
func (t *Trainer) State() int {
	if t.review.underWay || t.sweeping() || !t.config.Plays() {
		return End
	}
	return t.runner.turn.Next
}
