package robots

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
)

const (
	historyName = "history.csv"
	lockName    = "lock"
)

// folder is where a run keeps its checkpoint and history. One process at a time may train in it.
type folder struct {
	path string
	lock *flock.Flock
	// nextSave is when a checkpoint may be written again, so that writing takes at most a tenth of the time.
	nextSave time.Time
	// staleHistory says that another program, such as a spreadsheet, kept the last history from being written.
	staleHistory bool
}

func (f *folder) holds(name string) bool {
	_, err := os.Stat(filepath.Join(f.path, name))
	return err == nil
}

// claimFolder locks a folder. It refuses one whose files the run would replace, unless it is to resume them.
func claimFolder(path string, resume bool) (*folder, error) {
	f := &folder{path: path, lock: flock.New(filepath.Join(path, lockName))}
	// A run writes its checkpoint before its history, so a history on its own is somebody else's.
	if f.holds(historyName) && !f.holds(CheckpointName) {
		return nil, setting.Errorf("out",
			"%s holds a %s that no training wrote; choose another folder", path, historyName)
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder for --out: %w", err)
	}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", path, err)
	}
	if !locked {
		return nil, fmt.Errorf("another process is training in %s; wait for it, or choose another --out", path)
	}
	if f.holds(CheckpointName) && !resume {
		f.release()
		return nil, fmt.Errorf("%s holds a run already; add --resume to carry it on, or choose another --out", path)
	}
	return f, nil
}

func (f *folder) release() {
	_ = f.lock.Unlock() // the system drops it with the process in any case
}

// save writes the checkpoint, and then the history from the same moment. The checkpoint holds the
// history too, so a kill between the two loses nothing.
func (f *folder) save(checkpoint, history func(io.Writer) error) error {
	began := time.Now()
	defer func() { f.nextSave = time.Now().Add(9 * time.Since(began)) }()
	if err := safefile.Write(filepath.Join(f.path, CheckpointName), checkpoint); err != nil {
		return err
	}
	err := safefile.Write(filepath.Join(f.path, historyName), history)
	f.staleHistory = errors.Is(err, safefile.ErrInUse)
	if f.staleHistory {
		return nil
	}
	return err
}

// Notes implements [mode.Noted].
func (r *run) Notes() []string {
	if r.learning == nil || r.learning.folder == nil || !r.learning.folder.staleHistory {
		return nil
	}
	const advice = "is out of date, since another program has it open. Close that, and add --resume to write it"
	return []string{filepath.Join(r.learning.folder.path, historyName) + " " + advice}
}
