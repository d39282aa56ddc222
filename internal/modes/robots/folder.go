package robots

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"pathlab/internal/store/safefile"
	"pathlab/learn/worlds"
)

// folder is where a run keeps its checkpoint and history. One process at a time may train in it.
type folder struct {
	path string
	lock *flock.Flock
	// rested is when the next checkpoint may be written, so that writing takes at most a tenth of the time.
	rested time.Time
}

// claimFolder locks a folder. Known is the checkpoint that was read from it, or nil to begin a new run.
func claimFolder(path string, known *checkpoint) (*folder, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder for --out: %w", err)
	}
	f := &folder{path: path, lock: flock.New(filepath.Join(path, "lock"))}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", path, err)
	} else if !locked {
		return nil, fmt.Errorf("another process is training in %s; wait for it, or choose another --out", path)
	}
	if _, err := os.Stat(filepath.Join(path, checkpointName)); err == nil && known == nil {
		f.release()
		return nil, fmt.Errorf("%s holds a run already; add --resume to carry it on, or choose another --out", path)
	}
	safefile.Sweep(path)
	return f, nil
}

func (f *folder) release() {
	_ = f.lock.Unlock() // the system drops it with the process in any case
}

// save writes the checkpoint, and then the history from the same moment. The checkpoint holds the
// history too, so a kill between the two loses nothing.
func (f *folder) save(r *run) error {
	began := time.Now()
	err := safefile.Write(filepath.Join(f.path, checkpointName), r.writeCheckpoint)
	if err == nil {
		err = safefile.Write(filepath.Join(f.path, "history.csv"), History{r.trainer.History, pairsOf(r.trainer.Tasks[0].Links)}.write)
	}
	f.rested = time.Now().Add(9 * time.Since(began))
	return err
}

func (h History) write(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "iteration,mean_reward,least_reward,greatest_reward,formation_disruption,trajectory_disruption")
	for _, link := range h.Links {
		fmt.Fprintf(out, ",distance_%d_%d", link[0], link[1])
	}
	fmt.Fprintln(out, ",exchange")
	var line []byte
	for i, r := range h.Records {
		line = strconv.AppendInt(line[:0], int64(i+1), 10)
		for _, x := range append([]float64{r.MeanReward, r.LeastReward, r.GreatestReward, r.Formation, r.Trajectory}, r.Distances...) {
			line = strconv.AppendFloat(append(line, ','), x, 'g', 8, 64)
		}
		fmt.Fprintf(out, "%s,%s\n", line, exchangeText(r))
	}
	return out.Flush()
}

func exchangeText(r worlds.Record) string {
	switch r.Donor {
	case worlds.NoDonor:
		return ""
	case worlds.Merged:
		return "merge"
	}
	return fmt.Sprint("world ", r.Donor)
}
