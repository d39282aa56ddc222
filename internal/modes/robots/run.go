package robots

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
	"pathlab/sim/work"
)

type phase string

const (
	preparing  phase = "Preparing"
	inTraining phase = "Training"
	evaluating phase = "Scoring"
	playing    phase = "Driving"
)

// run prepares the map, trains if it is to, scores the controller, and then plays an episode.
type run struct {
	*options
	command command
	setup   setup.Setup
	watched bool
	watch   job.Stopwatch

	phase     phase
	job       *job.Job // of preparing, or of evaluating
	scenarios []scenario
	edited    bool
	// blocked is why the map, as edited, cannot be run. Training waits while the user mends it.
	blocked error

	learning *learning // nil for a script

	best     int    // world
	maps     int    // in the trial
	trial    *trial // or nil
	player   player
	selected *int // robot
}

func (r *run) begin() {
	r.job.Stop()
	r.phase = preparing
	r.blocked = nil
	r.trial = nil
	r.job = job.New(r.prepare)
}

func (r *run) Update(next setup.Setup) error {
	r.options = optionsOf(next)
	if next.SameTask(r.setup) {
		return nil
	}
	if r.learning.trains() && r.learning.folder != nil {
		return errors.New("the map changed, so training in the folder was saved and stopped; press R to try it here")
	}
	r.setup = next
	r.edited = true
	if r.givenMaps == 0 && !r.Trains() {
		r.maps = 1 // the others have not changed
	}
	r.begin()
	return nil
}

func (r *run) prepare(yield work.Yield) error {
	scenarios, err := r.newScenarios(r.setup, yield)
	if err != nil && r.edited {
		r.blocked = err
		return nil
	}
	if err != nil {
		return err
	}
	r.scenarios = scenarios
	if r.learning == nil {
		return nil
	}
	return r.learning.use(r.setup, scenarios, yield)
}

func (r *run) Advance(seconds float64, slice job.Slice) error {
	defer r.watch.Start()()
	if err := r.job.Advance(slice); err != nil || !r.job.Done() || r.blocked != nil {
		return err
	}
	switch r.phase {
	case preparing, inTraining:
		r.phase = inTraining
		if err := r.train(seconds, slice); err != nil || r.Trains() {
			return err
		}
		r.phase = evaluating
		r.job = job.New(r.evaluate)
	case evaluating:
		r.phase = playing
		return r.startReplays()
	case playing:
		r.player.advance(seconds/r.body.Tick, slice)
	}
	return nil
}

func (r *run) train(seconds float64, slice job.Slice) error {
	if !r.Trains() {
		return nil
	}
	return cmp.Or(r.learning.trainer.pass(seconds), r.learning.work(slice))
}

func (r *run) Step() error {
	if r.phase == inTraining && r.Trains() {
		return cmp.Or(r.learning.trainer.step(), r.learning.work(job.Slice{}))
	}
	if r.phase == playing {
		r.player.step()
	}
	return nil
}

func (r *run) Status() mode.Status {
	status := mode.Status{Phase: string(r.phase), Progress: mode.Unknown}
	switch {
	case r.blocked != nil:
		status.Done = true
	case r.phase == playing:
		status.Done = r.player.done()
	case r.phase == inTraining && r.Trains():
		status.Progress = float64(r.learning.iteration()) / float64(r.learning.target)
		status.Cancellable = true
		status.Busy = r.learning.trainer.due()
	default:
		status.Busy = true
	}
	return status
}

func (r *run) Position() (float64, bool) {
	return r.player.position(), r.phase == playing && r.player.ended()
}

func (r *run) Seek(share float64) { r.player.seek(share) }

func (r *run) Trains() bool { return r.learning.trains() }

func (r *run) Cancel() { r.learning.target = 0 }

func (r *run) Learned() (*mode.Policy, error) {
	if !r.learning.hasNews() {
		return nil, nil
	}
	return r.learning.handOver()
}

func (r *run) Unsaved() string {
	if r.learning.hasNews() && r.learning.folder == nil {
		return "the training"
	}
	return ""
}

// Actions offers the training that there is to do.
func (r *run) Actions() []mode.Action {
	switch {
	case r.playsShipped() && r.blocked == nil:
		return []mode.Action{trainNetwork}
	case r.learning == nil || r.blocked != nil:
		return nil
	case r.Trains():
		return []mode.Action{{Label: "Train", Help: "Train in parallel worlds, on this map with these settings"}}
	case r.learning.iteration() < r.learning.planned:
		further := mode.Action{
			Label:  "Train further",
			Help:   "Carry on from this policy, up to Iterations",
			Values: setting.Values{"train-further": "true"},
		}
		return []mode.Action{further, trainAfresh}
	}
	return []mode.Action{trainAfresh}
}

func (r *run) writeCheckpoint(w io.Writer) error { return r.learning.writeCheckpoint(w) }

// Interrupt finishes the iteration under way, and writes a checkpoint.
func (r *run) Interrupt() (note string, err error) {
	l := r.learning
	if l == nil || l.folder == nil || l.trainer == nil {
		return "", nil
	}
	err = l.saveBetweenIterations()
	note = fmt.Sprintf("%s holds iteration %s; add --resume to carry on", l.folder.path, spell.Count(l.iteration()))
	return note, err
}

func (r *run) Close() {
	r.job.Stop()
	_, _ = r.Interrupt() // the command line has called it already, and reported any error
	if r.learning != nil {
		r.learning.close()
	}
}
