package robots

import (
	"errors"
	"fmt"
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
)

type phase string

const (
	preparing phase = "Preparing"
	learning  phase = "Training"
	judging   phase = "Scoring"
	playing   phase = "Driving"
)

// run prepares the map, trains if there is a learner, scores, and then plays an episode.
type run struct {
	*robots
	world   *mode.World
	watched bool
	watch   mode.Stopwatch

	phase  phase
	job    *mode.Job
	arenas []arena
	// blocked is why the map, as edited, cannot be run. What was learned stays while the user mends it.
	blocked error
	edited  bool

	// The map and the settings as training last took them up. The window may have changed them since.
	trainedOn   *mode.World
	trainedWith setting.Values

	trainer   *worlds.Trainer
	target    int // iterations
	folder    *folder
	saved     int // the iteration of the last checkpoint
	cancelled bool
	show      trainingShow

	best    int
	summary *robot.Summary
	player  player
}

func newRun(m *robots, w *mode.World, watched bool) (*run, error) {
	r := &run{robots: m, world: w, watched: watched}
	if !m.from.Given() && !m.resume {
		m.opened = nil
	}
	if c := m.opened; m.resume && c != nil && !slices.Equal(c.tiles.Rows(), w.Grid.Rows()) {
		return nil, &setting.Error{Name: "map", Err: fmt.Errorf("%s was trained on another map; leave the map's flags out, or train in a new folder", c.path)}
	}
	if m.learns() {
		config, _ := m.plan(w.Seed)
		if _, err := chooseWorlds(m.world, config.Worlds, 0, 0); err != nil {
			return nil, err
		}
	}
	r.begin()
	return r, nil
}

func (r *run) begin() {
	r.job.Stop()
	r.phase, r.blocked, r.summary, r.job = preparing, nil, nil, mode.NewJob(r.prepare)
}

func (r *run) MapChanged() error {
	if r.folder != nil {
		return errors.New("the map changed, so the run in the folder was saved and stopped; press R to train afresh")
	}
	r.edited = true
	r.begin()
	return nil
}

func (r *run) prepare(pause func()) (err error) {
	if w := r.world; !r.edited && !w.Drawn { // another formation may need other default ends
		if w.Start, w.Goal, err = r.ends(w, pause); err != nil {
			return err
		}
	}
	snapshot := r.world.Copy()
	arenas, err := r.robots.arenas(snapshot, pause)
	if err != nil && r.edited {
		r.blocked = err
		return nil
	} else if err != nil {
		return err
	}
	arenas[0].world, r.arenas = r.world, arenas
	if !r.learns() {
		return nil
	}
	r.trainedOn, r.trainedWith = snapshot, r.stored(snapshot)
	tasks := make([]*robot.Task, len(arenas))
	for i, a := range arenas {
		tasks[i] = a.Task
	}
	if r.trainer != nil {
		r.trainer.Retask(tasks...)
		return nil
	}
	return r.newTrainer(tasks, pause)
}

func (r *run) Advance(seconds float64, slice mode.Slice) error {
	defer r.watch.Start()()
	if err := r.job.Advance(slice); err != nil || !r.job.Done() || r.blocked != nil {
		return err
	}
	switch r.phase {
	case preparing:
		r.phase = learning
		fallthrough
	case learning:
		if err := r.train(seconds, slice); err != nil || !r.trained() {
			return err
		}
		r.phase, r.job = judging, mode.NewJob(r.judge)
	case judging:
		r.phase = playing
		return r.cast()
	case playing:
		r.player.advance(seconds/r.body.Tick, slice)
	}
	return nil
}

func (r *run) Step() error {
	if r.phase == learning && !r.trained() {
		return r.tick(1)
	} else if r.phase == playing {
		r.player.step()
	}
	return nil
}

func (r *run) Status() mode.Status {
	status := mode.Status{Phase: string(r.phase), Progress: mode.Unknown, Busy: r.phase == preparing || r.phase == judging}
	switch {
	case r.blocked != nil:
		status.Done, status.Busy = true, false
	case r.phase == learning && r.trainer != nil:
		status.Progress, status.Cancellable = float64(r.trainer.Iteration())/float64(r.target), true
	case r.phase == playing:
		status.Done = r.player.done()
	}
	return status
}

func (r *run) Position() (float64, bool) {
	return r.player.position(), r.phase == playing && r.player.ended()
}
func (r *run) Seek(share float64) { r.player.seek(share) }
func (r *run) Cancel()            { r.cancelled = true }

func (r *run) AtStake() string {
	if r.trainer != nil && r.trainer.Iteration() > r.saved && r.folder == nil {
		return "the training"
	}
	return ""
}

func (r *run) Close() {
	r.job.Stop()
	_, _ = r.Interrupt() // the command line has called it already, and reported any error
	if r.folder != nil {
		r.folder.release()
		r.folder, r.out, r.resume = nil, setting.File{}, false // a run started again in the window leaves the folder alone
	}
}
