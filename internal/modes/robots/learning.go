package robots

import (
	"bytes"
	"errors"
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
	"pathlab/learn/navigation"
	"pathlab/sim/work"
)

// learning is a learner's part of a run: its trainer, and the checkpoints that it comes from and goes to.
type learning struct {
	options *options
	watched bool
	worlds  int
	// planned is the iterations that the settings ask for, and target where this run stops.
	planned, target int

	opened    *checkpoint  // or nil
	trainer   trainer      // nil until the map is prepared
	trainedOn archive.Part // the setup in which it last trained
	folder    *folder      // or nil
	// The ticks of training when it was restored, last saved in the folder, and last handed to the window.
	restoredAt, savedAt, handedAt int
}

func newLearning(request mode.Request, o *options) (*learning, error) {
	l := &learning{options: o, watched: request.Watched, worlds: o.worldsConfig.Worlds, planned: o.iterations}
	if o.exchange.single {
		l.planned *= l.worlds
		l.worlds = 1
	}
	if o.mayTrain() {
		l.target = l.planned
	}
	if o.learner == neuralLearner && l.worlds > navigation.MaxWorlds {
		return nil, setting.Errorf("worlds", "the neural learner takes at most %d", navigation.MaxWorlds)
	}
	if o.learner == neuralLearner && o.mayTrain() && onCourses(request.Setup) {
		if err := checkCoursesFit(request.Tiles.Size); err != nil {
			return nil, err
		}
	}
	if _, err := chooseWorlds(o.world, l.worlds, 0, 0); err != nil || o.from == nil {
		return l, err
	}
	var err error
	l.opened, err = openCheckpoint(o.from)
	if err != nil {
		return nil, err
	}
	return l, l.opened.checkPlays(request.Setup, o)
}

func (l *learning) iteration() int {
	switch {
	case l.trainer != nil:
		return l.trainer.progress().iterations
	case l.opened != nil:
		return l.opened.Iterations
	}
	return 0
}

func (l *learning) ticks() int { return l.trainer.progress().ticks }

// trains reports whether there is training to do. A run with no learner has none.
func (l *learning) trains() bool { return l != nil && l.iteration() < l.target }

// use gives the trainer its tasks, and makes it if this is the first time.
func (l *learning) use(s setup.Setup, scenarios []scenario, yield work.Yield) (err error) {
	if l.trainer == nil && l.options.mayTrain() || l.trains() {
		l.trainedOn, err = s.Part(notOfTraining...)
		if err != nil {
			return err
		}
	}
	if l.trainer != nil {
		if !l.trains() && l.options.learner == neuralLearner {
			return nil // a network plays on any map as it is
		}
		return l.trainer.retask(s, scenarios, yield)
	}
	if l.options.out != "" {
		if err := l.claimFolder(s); err != nil {
			return err
		}
	}
	if err := l.newTrainer(s, scenarios, yield); err != nil || l.folder == nil {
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

func (l *learning) newTrainer(s setup.Setup, scenarios []scenario, yield work.Yield) (err error) {
	newTrainer := l.newTables
	if l.options.learner == neuralLearner {
		newTrainer = l.newNetworks
	}
	l.trainer, err = newTrainer(s, scenarios, yield)
	if err != nil {
		return err
	}
	l.restoredAt = l.ticks()
	l.handedAt = l.ticks()
	return nil
}

// work does the training that is due, or as much as fits in the slice.
func (l *learning) work(slice job.Slice) error {
	for l.trains() && l.trainer.due() {
		iterationEnded, err := l.trainer.work(slice)
		if err == nil && iterationEnded {
			err = l.afterIteration()
		}
		if err != nil || slice.Spent() {
			return err
		}
	}
	return nil
}

func (l *learning) afterIteration() error {
	if err := l.checkSize(); err != nil || l.folder == nil {
		return err
	}
	due := l.iteration()%l.options.iterationsBetweenCheckpoints() == 0 && time.Now().After(l.folder.nextSave)
	if !due && l.trains() {
		return nil
	}
	err := l.save()
	if errors.Is(err, safefile.ErrInUse) && l.trains() {
		return nil // a later checkpoint will do
	}
	return err
}

// checkSize stops a training, which grows as it goes, before it outgrows memory or a file.
func (l *learning) checkSize() error {
	const advice = "use fewer worlds, robots or iterations"
	bytes := l.trainer.progress().bytes
	if l.folder != nil && bytes > safefile.MaxBytes {
		l.releaseFolder() // the last checkpoint that fits stays
		return fmt.Errorf("the training has grown past the %d MB that a checkpoint holds; %s",
			safefile.MaxBytes>>20, advice)
	}
	return job.CheckMemory(2*bytes, "the training of "+spell.Plural(l.worlds, "world"), advice)
}

// writeCheckpoint writes the policy. One that has only been played stays the file that it was.
func (l *learning) writeCheckpoint(w io.Writer) error {
	if l.trainer == nil {
		return fmt.Errorf("%w, since training has not begun", mode.ErrNothingToSave)
	}
	if from := l.options.from; from != nil && l.ticks() == l.restoredAt {
		_, err := w.Write(from.Data)
		return err
	}
	return encodeCheckpoint(w, l.trainer, l.trainedOn)
}

func (l *learning) save() error {
	err := l.folder.save(l.writeCheckpoint, l.trainer.writeHistory)
	if err == nil {
		l.savedAt = l.ticks()
	}
	return err
}

// saveBetweenIterations finishes the iteration under way, so that a resumed run gives the same bytes.
func (l *learning) saveBetweenIterations() error {
	if err := l.trainer.finishIteration(); err != nil || l.ticks() == l.savedAt {
		return err
	}
	return l.save()
}

func (l *learning) releaseFolder() {
	if l.folder != nil {
		l.folder.release()
		l.folder = nil
	}
}

func (l *learning) close() {
	if l.trainer != nil {
		l.trainer.close()
	}
	l.releaseFolder()
}

// hasNews reports whether there is training that the window has not been handed.
func (l *learning) hasNews() bool {
	return l != nil && l.trainer != nil && l.iteration() > 0 && l.ticks() != l.handedAt
}

func (l *learning) handOver() (*mode.Policy, error) {
	var data bytes.Buffer
	if err := l.writeCheckpoint(&data); err != nil {
		return nil, err
	}
	l.handedAt = l.ticks()
	file := &setting.File{Path: "training" + checkpointExt, Data: data.Bytes()}
	layer := setup.Layer{
		Values: setting.Values{"from": file.Name(), "train-further": "false"},
		Files:  map[string]*setting.File{"from": file},
	}
	return &mode.Policy{Layer: layer, Saved: l.folder != nil}, nil
}
