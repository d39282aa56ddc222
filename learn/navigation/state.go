package navigation

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pathlab/learn/ppo"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// State is a training between two iterations. Store its slices as they are, and give them back to [Resume].
//
// It holds no map and no pose. Each unfinished episode is the number of its task, its seed, and the actions
// taken so far, from which it is played again.
type State struct {
	// Counts has the version, the iterations and the worlds. Then for each world it has Adam's steps,
	// and for each of its episodes the countsPerEpisode numbers that say which it is.
	Counts []uint64
	// Weights has, for each world, its networks' weights and Adam's two averages.
	Weights []float32
	// Choices has each episode's actions.
	Choices []uint8
	// Records has each world's records.
	Records []float64
}

const (
	stateVersion     = 1
	countsPerEpisode = 5
)

// State returns the state of the training. It must not be called during an iteration.
func (t *Trainer) State() State {
	s := State{Counts: []uint64{stateVersion, uint64(t.iterations), uint64(len(t.worlds))}}
	for _, w := range t.worlds {
		learner := w.learner.State()
		s.Counts = append(s.Counts, uint64(learner.Steps))
		s.Weights = append(s.Weights, slices.Concat(learner.Weights, learner.Mean, learner.MeanSquare)...)
		for _, p := range w.practices {
			for i := range p.attempts {
				a := &p.attempts[i]
				retried := uint64(0)
				if a.retried {
					retried = 1
				}
				draws := p.env.slots[i].draws.State
				s.Counts = append(s.Counts, uint64(a.number), a.seed, retried, draws, uint64(len(a.choices)))
				s.Choices = append(s.Choices, a.choices...)
			}
		}
		for _, record := range w.records {
			s.Records = record.appendTo(s.Records)
		}
	}
	return s
}

var errOtherTraining = errors.New("the state is damaged, or is from a training with other settings")

// Resume returns a trainer that goes on exactly as the one that gave the state would have, given the same config.
// Raising PPO.Iterations lets a training go on for longer, with the rate that it would have had by then.
func Resume(config Config, s State, yield work.Yield) (*Trainer, error) {
	head, ok := take(&s.Counts, 3)
	if !ok {
		return nil, errOtherTraining
	}
	version := head[0]
	iterations := head[1]
	worlds := head[2]
	if version != stateVersion {
		return nil, fmt.Errorf("the state is of version %d, and this program reads %d", version, stateVersion)
	}
	if worlds != uint64(config.Worlds) || iterations > uint64(len(s.Records)) {
		return nil, errOtherTraining
	}
	t, err := newTrainer(config, int(iterations), yield)
	if err != nil {
		return nil, err
	}
	tasks := map[int]*robot.Task{}
	for i, task := range t.pool.current {
		tasks[t.pool.first+i] = task
	}
	for _, w := range t.worlds {
		if err := w.restoreLearner(&s, t.iterations); err != nil {
			return nil, err
		}
		for _, p := range w.practices {
			if err := p.restore(&s, tasks, yield); err != nil {
				return nil, err
			}
		}
	}
	if len(s.Counts)+len(s.Weights)+len(s.Choices)+len(s.Records) > 0 {
		return nil, errOtherTraining
	}
	t.publish()
	return t, nil
}

// take cuts so many values from the front of a slice, if it has them.
func take[T any](from *[]T, count int) (taken []T, ok bool) {
	if count < 0 || count > len(*from) {
		return nil, false
	}
	taken = (*from)[:count]
	*from = (*from)[count:]
	return taken, true
}

func (w *world) restoreLearner(s *State, iterations int) error {
	count := len(w.learner.State().Weights)
	steps, hasSteps := take(&s.Counts, 1)
	weights, hasWeights := take(&s.Weights, 3*count)
	records, hasRecords := take(&s.Records, iterations*recordLength)
	if !hasSteps || !hasWeights || !hasRecords {
		return errOtherTraining
	}
	for numbers := range slices.Chunk(records, recordLength) {
		w.records = append(w.records, readRecord(len(w.records)+1, numbers))
	}
	return w.learner.Restore(ppo.State{
		Iterations: iterations,
		Steps:      int(steps[0]),
		Weights:    weights[:count],
		Mean:       weights[count : 2*count],
		MeanSquare: weights[2*count:],
	})
}

// restore replays the practice's episodes. It adds to the tasks any that have left the pool since theirs began.
func (p *practice) restore(s *State, tasks map[int]*robot.Task, yield work.Yield) error {
	for i := range p.attempts {
		counts, ok := take(&s.Counts, countsPerEpisode)
		if !ok {
			return errOtherTraining
		}
		number := counts[0]
		seed := counts[1]
		retried := counts[2]
		draws := counts[3]
		length := counts[4]
		choices, ok := take(&s.Choices, int(length))
		unknown := slices.ContainsFunc(choices, func(choice uint8) bool { return choice >= Choices })
		if !ok || unknown || len(choices)%p.env.robots != 0 || number > math.MaxInt32 {
			return errOtherTraining
		}
		if tasks[int(number)] == nil {
			task, err := p.pool.task(int(number), yield)
			if err != nil {
				return err
			}
			tasks[int(number)] = task
		}
		p.attempts[i] = attempt{number: int(number), seed: seed, retried: retried != 0, task: tasks[int(number)]}
		p.env.slots[i].draws.State = draws
		p.replay(i, choices)
		yield.Now()
	}
	p.describe()
	return nil
}

// recordLength is how many numbers a record is stored as.
const recordLength = 15

func (r *Record) appendTo(numbers []float64) []float64 {
	v := &r.Validation
	return append(numbers,
		float64(r.Samples), r.Reward, r.Entropy, r.ValueError,
		float64(r.Episodes), float64(r.Clean), r.Success, float64(r.Donor),
		float64(v.Episodes), float64(v.Arrivals), v.CleanSuccess, v.InRange, v.SpacingError, v.Ticks, v.ArrivalTicks)
}

func readRecord(iteration int, n []float64) Record {
	return Record{
		Iteration: iteration,
		Samples:   int64(n[0]), Reward: n[1], Entropy: n[2], ValueError: n[3],
		Episodes: int(n[4]), Clean: int(n[5]), Success: n[6], Donor: int(n[7]),
		Validation: robot.Summary{
			Episodes: int(n[8]), Arrivals: int(n[9]),
			CleanSuccess: n[10], InRange: n[11], SpacingError: n[12], Ticks: n[13], ArrivalTicks: n[14],
		},
	}
}
