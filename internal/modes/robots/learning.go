package robots

import (
	"bytes"
	"fmt"
	"io"
	"time"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/archive"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view/spell"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// learning is a learner's part of a run: its trainer, and the checkpoints that it comes from and goes to.
type learning struct {
	options *options
	config  worlds.Config
	// planned is the iterations that the settings ask for, and target where this run stops.
	planned, target int

	opened    *checkpoint     // or nil
	trainer   *worlds.Trainer // nil until the map is prepared
	trainedOn archive.Part    // the setup in which it last trained
	folder    *folder         // or nil
	// The ticks of training when the tables were restored, last saved in the folder, and last handed to the window.
	restoredAt, savedAt, handedAt int
}

func newLearning(s setup.Setup, o *options) (*learning, error) {
	l := &learning{options: o, config: o.worldsConfig, planned: o.iterations}
	l.config.Exchange = o.exchange.Exchange
	l.config.Seed = uint64(s.Seed)
	if o.exchange.single {
		l.planned *= l.config.Worlds
		l.config.Worlds = 1
	}
	l.config.Schedule = l.planned
	if o.mayTrain() {
		l.target = l.planned
	}
	if _, err := chooseWorlds(o.world, l.config.Worlds, 0, 0); err != nil || o.from == nil {
		return l, err
	}
	var err error
	l.opened, err = openCheckpoint(o.from)
	if err != nil {
		return nil, err
	}
	return l, l.opened.checkPlays(s)
}

func (l *learning) iteration() int {
	switch {
	case l.trainer != nil:
		return l.trainer.Iteration()
	case l.opened != nil:
		return l.opened.Iterations
	}
	return 0
}

// trains reports whether there is training to do. A run with no learner has none.
func (l *learning) trains() bool { return l != nil && l.iteration() < l.target }

// use gives the trainer its tasks, and makes it if this is the first time.
func (l *learning) use(s setup.Setup, scenarios []scenario, yield work.Yield) (err error) {
	tasks := make([]*robot.Task, len(scenarios))
	for i, one := range scenarios {
		tasks[i] = one.Task
	}
	if l.trainer == nil && l.options.mayTrain() || l.trains() {
		l.trainedOn, err = s.Part(notOfTraining...)
		if err != nil {
			return err
		}
	}
	if l.trainer != nil {
		return l.trainer.SetTasks(tasks...)
	}
	if l.options.out != "" {
		if err := l.claimFolder(s); err != nil {
			return err
		}
	}
	if err := l.newTrainer(tasks, yield); err != nil || l.folder == nil {
		return err
	}
	return l.save() // at once, so that a folder that cannot be written fails before the run
}

// claimFolder reads the folder's checkpoint only once no other process can be changing it.
func (l *learning) claimFolder(s setup.Setup) (err error) {
	l.folder, err = claimFolder(l.options.out, l.options.resume)
	if err != nil {
		return err
	}
	l.opened, err = readFolder(l.options.out)
	if err != nil || l.opened == nil {
		return err
	}
	return l.opened.checkResumes(s)
}

func (l *learning) newTrainer(tasks []*robot.Task, yield work.Yield) error {
	if l.opened != nil {
		l.config.Schedule = l.opened.Schedule
	}
	trainer, err := worlds.New(l.config, tasks...)
	if err != nil {
		return err
	}
	if l.opened != nil {
		if err := l.opened.restore(trainer, yield); err != nil {
			return err
		}
	}
	l.trainer = trainer
	l.restoredAt = trainer.Ticks()
	l.handedAt = trainer.Ticks()
	return nil
}

// advance moves every world on by some ticks, and sees to what follows an iteration.
func (l *learning) advance(ticks int) error {
	if ended, err := l.trainer.Advance(ticks); err != nil || !ended {
		return err
	}
	if err := l.checkSize(); err != nil || l.folder == nil {
		return err
	}
	due := l.iteration()%l.options.checkpointEvery == 0 && time.Now().After(l.folder.nextSave)
	if due || !l.trains() {
		return l.save()
	}
	return nil
}

// checkSize stops tables, which grow as they meet new states, before they outgrow memory or a file.
func (l *learning) checkSize() error {
	const advice = "use fewer worlds, robots or iterations"
	var bytes int64
	for _, w := range l.trainer.Worlds {
		bytes += w.Tables.Bytes()
	}
	if l.folder != nil && bytes > safefile.MaxBytes {
		l.releaseFolder() // the last checkpoint that fits stays
		return fmt.Errorf("the tables have grown past the %d MB that a checkpoint holds; %s",
			safefile.MaxBytes>>20, advice)
	}
	return job.CheckMemory(2*bytes, "the tables of "+spell.Plural(len(l.trainer.Worlds), "world"), advice)
}

// writeCheckpoint writes the policy. One that has only been played stays the file that it was.
func (l *learning) writeCheckpoint(w io.Writer) error {
	if l.trainer == nil {
		return fmt.Errorf("%w, since training has not begun", mode.ErrNothingToSave)
	}
	if from := l.options.from; from != nil && l.trainer.Ticks() == l.restoredAt {
		_, err := w.Write(from.Data)
		return err
	}
	return encodeCheckpoint(w, l.trainer, l.trainedOn)
}

func (l *learning) save() error {
	history := historyOf(l.trainer)
	history.Resolution = l.options.measures.recipe.Resolution
	err := l.folder.save(l.writeCheckpoint, history)
	if err == nil {
		l.savedAt = l.trainer.Ticks()
	}
	return err
}

// saveBetweenIterations finishes the iteration under way, so that a resumed run gives the same bytes.
func (l *learning) saveBetweenIterations() error {
	for l.trainer.UnderWay() {
		if _, err := l.trainer.Advance(mostTicks); err != nil {
			return err
		}
	}
	if l.trainer.Ticks() == l.savedAt {
		return nil
	}
	return l.save()
}

func (l *learning) releaseFolder() {
	if l.folder != nil {
		l.folder.release()
		l.folder = nil
	}
}

// hasNews reports whether there is training that the window has not been handed.
func (l *learning) hasNews() bool {
	return l != nil && l.trainer != nil && l.iteration() > 0 && l.trainer.Ticks() != l.handedAt
}

func (l *learning) handOver() (*mode.Policy, error) {
	var data bytes.Buffer
	if err := l.writeCheckpoint(&data); err != nil {
		return nil, err
	}
	l.handedAt = l.trainer.Ticks()
	file := &setting.File{Path: "training" + checkpointExt, Data: data.Bytes()}
	layer := setup.Layer{
		Values: setting.Values{"from": file.Name(), "train-further": "false"},
		Files:  map[string]*setting.File{"from": file},
	}
	return &mode.Policy{Layer: layer, Saved: l.folder != nil}, nil
}
