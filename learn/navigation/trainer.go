package navigation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pathlab/learn/internal/parallel"
	"pathlab/learn/ppo"
	"pathlab/sim/random"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// Trainer trains policies by PPO. Its results depend on its config, and never on the number of cores.
//
// It is for one goroutine. While [Trainer.Iterate] is in a yield, every method but that and [Trainer.State]
// may be called, and tells of the last whole iteration.
type Trainer struct {
	config     Config
	pool       *pool
	worlds     []*world
	iterations int
}

// world is one learner, and the episodes that it learns from.
type world struct {
	learner   *ppo.Learner
	practices []*practice
	policy    *Policy // as of the last iteration
	records   []Record
}

// robotsPerPractice is how many robots one core steps together: enough to keep the matrix kernel busy,
// and few enough that the parts of the maps around them stay in its cache.
const robotsPerPractice = 48

// NewTrainer prepares the first tasks, and gives every world the same random weights.
func NewTrainer(config Config, yield work.Yield) (*Trainer, error) {
	return newTrainer(config, 0, yield)
}

func newTrainer(config Config, iterations int, yield work.Yield) (t *Trainer, err error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	config.Tasks = slices.Clone(config.Tasks)
	config.PPO.Hidden = slices.Clone(config.PPO.Hidden)
	t = &Trainer{config: config, iterations: iterations}
	t.pool, err = newPool(&t.config, yield)
	if err != nil {
		return nil, err
	}
	model := t.pool.model
	t.config.Hold = cmp.Or(config.Hold, suitableHold(&model.Config))
	width := len(config.Observe.Features(model.Rays)) + privileged
	if float64(config.Worlds*config.Robots)*float64(config.PPO.Horizon)*float64(width) > ppo.MaxNumbers {
		return nil, fmt.Errorf("%d worlds of %d robots with %d rays, for %d steps, make over %d numbers; use fewer",
			config.Worlds, config.Robots, model.Rays, config.PPO.Horizon, ppo.MaxNumbers)
	}
	if err := t.pool.prepare(iterations, yield); err != nil {
		return nil, err
	}
	for i := range config.Worlds {
		w, err := t.newWorld(random.New(config.PPO.Seed, uint64(i)), yield)
		if err != nil {
			return nil, err
		}
		t.worlds = append(t.worlds, w)
	}
	// Networks that start apart find unrelated uses for their units, and then their mean is of no use.
	if err := t.giveAll(t.worlds[0].learner.State()); err != nil {
		return nil, err
	}
	t.publish()
	return t, nil
}

func (t *Trainer) newWorld(seeds *random.Source, yield work.Yield) (w *world, err error) {
	robots := len(t.pool.model.Slots)
	perPractice := max(1, robotsPerPractice/robots)
	w = &world{}
	var envs []ppo.Env
	for left := max(1, t.config.Robots/robots); left > 0; left -= perPractice {
		p, err := newPractice(&t.config, t.pool, min(left, perPractice), seeds.Uint64())
		if err != nil {
			return nil, err
		}
		w.practices = append(w.practices, p)
		envs = append(envs, p)
		yield.Now()
	}
	config := t.config.PPO
	config.Seed = seeds.Uint64()
	w.learner, err = ppo.New(config, envs...)
	return w, err
}

// Iterate does one iteration in every world, and then any exchange and validation that are due.
// It yields every few dozen samples, and only on the calling goroutine. After an error, the trainer is of no more use.
func (t *Trainer) Iterate(yield work.Yield) error {
	if t.Done() {
		return errors.New("the training has done all its iterations")
	}
	if err := t.pool.prepare(t.iterations, yield); err != nil {
		return err
	}
	records := make([]Record, len(t.worlds))
	for i, w := range t.worlds {
		for _, p := range w.practices {
			p.env.config.Weights = t.config.weightsAt(t.iterations)
		}
		records[i] = w.record(w.learner.Iterate(yield))
	}
	if err := t.exchange(records); err != nil {
		return err
	}
	if t.validationDue(t.iterations + 1) {
		for i, w := range t.worlds {
			summary, err := t.validate(t.policyOf(w), yield)
			if err != nil {
				return err
			}
			records[i].Validation = summary
		}
	}
	for i, w := range t.worlds {
		w.records = append(w.records, records[i])
	}
	t.iterations++
	t.publish()
	return nil
}

func (t *Trainer) policyOf(w *world) *Policy {
	return &Policy{
		body:    recorded(t.pool.model.Config),
		observe: t.config.Observe,
		hold:    t.config.Hold,
		network: w.learner.Actor(),
	}
}

func (t *Trainer) publish() {
	for _, w := range t.worlds {
		w.policy = t.policyOf(w)
	}
}

// validationDue also holds at the powers of 2 before the first regular time, since that is when most is learnt.
func (t *Trainer) validationDue(iteration int) bool {
	early := iteration < t.config.ValidateEvery && iteration&(iteration-1) == 0
	return early || iteration%t.config.ValidateEvery == 0 || iteration == t.config.PPO.Iterations
}

// validate scores a policy on the same episodes each time.
func (t *Trainer) validate(policy *Policy, yield work.Yield) (robot.Summary, error) {
	scores := make([]robot.Score, t.config.ValidationEpisodes)
	errs := make([]error, len(scores))
	parallel.Do(len(scores), t.config.PPO.Workers, yield, func(i int, yield work.Yield) {
		task := t.pool.validation[i%len(t.pool.validation)]
		evaluation := robot.Evaluation{Task: task, Episodes: 1, Seed: FirstCourseSeed, FirstStream: uint64(i)}
		var one []robot.Score
		one, errs[i] = evaluation.Run(policy.NewController, yield)
		copy(scores[i:], one)
	})
	return robot.Summarize(scores), cmp.Or(errs...)
}

// Iterations is how many have been done.
func (t *Trainer) Iterations() int { return t.iterations }

// Done reports whether all the iterations have been done.
func (t *Trainer) Done() bool { return t.iterations >= t.config.PPO.Iterations }

// Worlds is how many worlds there are.
func (t *Trainer) Worlds() int { return len(t.worlds) }

// Policy returns a world's policy as it is now.
func (t *Trainer) Policy(world int) *Policy { return t.worlds[world].policy }

// Records returns a world's records, one for each iteration, but for so many at the start.
func (t *Trainer) Records(world, skip int) []Record {
	records := t.worlds[world].records
	return slices.Clone(records[max(0, min(skip, len(records))):])
}

// Best returns the world that did best in the last validation: by clean success, and then by time in range.
func (t *Trainer) Best() (world int) {
	var best robot.Summary
	for i, w := range t.worlds {
		s := w.lastValidation()
		if cmp.Or(cmp.Compare(s.CleanSuccess, best.CleanSuccess), cmp.Compare(s.InRange, best.InRange)) > 0 {
			world = i
			best = s
		}
	}
	return world
}
