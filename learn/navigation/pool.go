package navigation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pathlab/learn/internal/parallel"
	"pathlab/sim/random"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// A course takes as long to prepare as some ten episodes take to play, and two megabytes to keep. So a few are kept
// at a time, and every renewEvery iterations the oldest renewed of them give way to new ones.
const (
	poolSize          = 32
	renewed           = 4
	renewEvery        = 8
	focusFor          = 4 // the iterations for which [pool.pick] keeps to a task
	validationCourses = 50
	crowdedEvery      = 3 // one task in so many has movers
)

// pool is the tasks of a training. Each has a number, from which it can be made again.
type pool struct {
	config     *Config
	model      *robot.Task // the first one, which all others must be like
	validation []*robot.Task
	// current has the tasks, numbered from first, that new episodes choose from.
	first      int
	current    []*robot.Task
	iterations int // as of the last call to prepare
}

func newPool(config *Config, yield work.Yield) (p *pool, err error) {
	p = &pool{config: config, validation: config.Tasks}
	if config.Courses != nil {
		// The validation courses are the same for every seed, so that trainings can be compared.
		count := min(validationCourses, config.ValidationEpisodes)
		p.validation, err = p.makeAll(count, yield, func(i int, yield work.Yield) (*robot.Task, error) {
			return p.course(FirstCourseSeed, random.New(0, uint64(i)), yield)
		})
		if err != nil {
			return nil, err
		}
	}
	p.model = p.validation[0]
	for _, task := range p.validation {
		if err := p.check(task); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// check returns an error unless one policy can drive both a task and the model.
func (p *pool) check(task *robot.Task) error {
	if err := checkAlike(task, p.model); err != nil {
		return err
	}
	if err := checkBody(&p.model.Config, &task.Config); err != nil {
		return fmt.Errorf("the tasks are for different robots: %w", err)
	}
	return nil
}

// course makes a course whose seed is less than 2⁶² above the least.
func (p *pool) course(least uint64, source *random.Source, yield work.Yield) (task *robot.Task, err error) {
	const tries = 50
	for range tries {
		task, err = p.config.Courses(least+source.Uint64()>>2, yield)
		if _, misplaced := errors.AsType[*robot.PlaceError](err); !misplaced {
			return task, err
		}
	}
	return nil, fmt.Errorf("the robots fit none of %d courses in a row: %w", tries, err)
}

// task makes the training task of a number.
func (p *pool) task(number int, yield work.Yield) (task *robot.Task, err error) {
	if p.config.Courses == nil {
		task = p.config.Tasks[number/crowdedEvery%len(p.config.Tasks)]
	} else {
		const aboveValidation = FirstCourseSeed + 1<<62
		task, err = p.course(aboveValidation, random.New(^p.config.PPO.Seed, uint64(number)), yield)
	}
	if err == nil {
		err = p.check(task)
	}
	if err != nil {
		return nil, err
	}
	varied := *task
	if movers := p.config.Variety.Movers; number%crowdedEvery == 0 && movers > task.Movers {
		body := task.Config
		body.Movers = movers
		crowded, err := robot.NewTask(task.Field, task.Formation, body, task.Start, task.Goal, yield)
		if err == nil { // otherwise there is no room for them
			varied = *crowded
		}
	}
	// Robots that are stuck learn little more from staying so.
	varied.MaxTicks = min(varied.MaxTicks, 1+varied.AmpleTicks()*2/3)
	return &varied, nil
}

// prepare makes the tasks current that should be after so many iterations.
func (p *pool) prepare(iterations int, yield work.Yield) error {
	p.iterations = iterations
	first := 0
	size := crowdedEvery * len(p.config.Tasks)
	if p.config.Courses != nil {
		first = iterations / renewEvery * renewed
		size = poolSize
	}
	kept := p.current[min(first-p.first, len(p.current)):]
	if len(kept) == size {
		return nil
	}
	fresh, err := p.makeAll(size-len(kept), yield, func(i int, yield work.Yield) (*robot.Task, error) {
		return p.task(first+len(kept)+i, yield)
	})
	if err != nil {
		return err
	}
	p.first = first
	p.current = slices.Concat(kept, fresh)
	return nil
}

// pick returns a random current task, and its number. A seed gets the same one for a few iterations. The episodes
// that one core steps together then read the same map, which makes the whole training about a third quicker.
func (p *pool) pick(seed uint64) (number int, task *robot.Task) {
	index := random.New(seed, uint64(p.iterations/focusFor)).IntN(len(p.current))
	return p.first + index, p.current[index]
}

// makeAll makes tasks on all cores.
func (p *pool) makeAll(
	count int, yield work.Yield, makeOne func(i int, yield work.Yield) (*robot.Task, error),
) ([]*robot.Task, error) {
	tasks := make([]*robot.Task, count)
	errs := make([]error, count)
	parallel.Do(count, p.config.PPO.Workers, yield, func(i int, yield work.Yield) {
		tasks[i], errs[i] = makeOne(i, yield)
		yield.Now()
	})
	return tasks, cmp.Or(errs...)
}
