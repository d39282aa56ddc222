package study

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/internal/store/safefile"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// Shard is one of several equal shares of a study. The zero value is all of it.
type Shard struct{ index, count int }

// ParseShard reads I/N. Shares N and 0 are the same, so a job array may count from 0 or from 1.
func ParseShard(text string) (Shard, error) {
	if text == "" {
		return Shard{}, nil
	}
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	if indexErr != nil || countErr != nil || count < 1 || index < 0 || index > count {
		return Shard{}, fmt.Errorf("use I/N with I from 0 to N, such as 2/8, not %.40q", text)
	}
	return Shard{index % count, count}, nil
}

// Work is a study under way.
type Work struct {
	*mode.Job
	*Study
	folder       string
	runs         []int
	rows         []row // by place in runs
	ran, skipped atomic.Int64
	digests      sync.Map // of input files, by path
}

// row holds the numbers and words of a run's result.
type row map[string]json.RawMessage

// Result is what `pathlab study --json` prints.
type Result struct {
	Status  string  `json:"status"`
	Runs    int     `json:"runs"`
	Ran     int     `json:"ran"`
	Skipped int     `json:"skipped"`
	Seconds float64 `json:"seconds"`
}

// Begin prepares the runs of a shard. Each writes a file of its own, so shards can share a folder with no lock.
func (s *Study) Begin(folder string, shard Shard) *Work {
	w := &Work{Study: s, folder: folder}
	for run := shard.index; run < s.Runs(); run += max(1, shard.count) {
		w.runs = append(w.runs, run)
	}
	w.rows = make([]row, len(w.runs))
	w.Job = mode.NewJob(func(func()) error {
		if err := os.MkdirAll(filepath.Join(folder, "runs"), 0o777); err != nil {
			return fmt.Errorf("cannot make the folder for --out: %w", err)
		}
		err := w.Parallel(len(w.runs), func(pause func()) func(int) error {
			return func(i int) error { return w.obtain(i, pause) }
		})
		if err != nil || shard.count > 0 {
			return err
		}
		return w.summarise()
	})
	return w
}

// Progress is the share of the runs that are done.
func (w *Work) Progress() float64 {
	return float64(w.ran.Load()+w.skipped.Load()) / float64(max(1, len(w.runs)))
}

// Result is valid once the work is done.
func (w *Work) Result() Result {
	return Result{"finished", w.Runs(), int(w.ran.Load()), int(w.skipped.Load()), w.Seconds}
}

// obtain reads a run's result from the folder, or else makes it.
func (w *Work) obtain(i int, pause func()) error {
	values := w.values(w.runs[i])
	session, err := w.session(values)
	if err != nil {
		return err
	}
	tiles := w.base.Tiles
	if _, otherMap := values["map"]; otherMap || w.fixed["map"] != "" {
		tiles = nil
	}
	path := filepath.Join(w.folder, "runs", w.fingerprint(session, tiles)+".json")
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &w.rows[i]) == nil && w.rows[i]["success"] != nil {
		w.skipped.Add(1)
		return w.checkFigure(w.rows[i])
	}
	draft, err := safefile.Create(path)
	if err != nil {
		return err
	}
	return safefile.Complete(draft, func(out io.Writer) error {
		if w.rows[i], err = perform(session, tiles, pause); err != nil {
			return fmt.Errorf("%s: the run with %s: %w", w.path, strings.TrimPrefix(fmt.Sprint(map[string]string(values)), "map"), err)
		}
		w.ran.Add(1)
		if err := w.checkFigure(w.rows[i]); err != nil {
			return err
		}
		return json.NewEncoder(out).Encode(w.rows[i])
	})
}

// fingerprint covers all that decides a run, so that an edited study or map never reuses an old result.
func (w *Work) fingerprint(session mode.Session, tiles *grid.Grid) string {
	digest := sha256.New()
	fmt.Fprintln(digest, w.kind.Command)
	for _, s := range session.Settings() {
		text := s.Value.String()
		if file, ok := s.Value.(setting.FileValue); ok && file.File.Given() && !file.IsBuiltIn(text) {
			text = w.digestOf(text, func(out io.Writer) error { return copyFile(out, *file.File) })
		}
		if s.Changed() {
			fmt.Fprintf(digest, "%s=%q\n", s.Name, text)
		}
	}
	if tiles != nil {
		fmt.Fprintln(digest, w.digestOf("", func(out io.Writer) error { return maps.WriteSetup(out, "", nil, tiles) }))
	}
	return fmt.Sprintf("%.12x", digest.Sum(nil))
}

// copyFile takes a folder, such as a training run, for all the files in it.
func copyFile(out io.Writer, file setting.File) error {
	paths := []string{file.Path}
	if entries, err := os.ReadDir(file.Path); err == nil {
		for paths = nil; len(entries) > 0; entries = entries[1:] {
			paths = append(paths, filepath.Join(file.Path, entries[0].Name()))
		}
	}
	for _, path := range paths {
		data, _ := safefile.Read(path) // the run itself reports a file that cannot be read
		if _, err := out.Write(data); err != nil {
			return err
		}
	}
	return nil
}

func (w *Work) digestOf(key string, write func(io.Writer) error) string {
	if known, ok := w.digests.Load(key); ok {
		return fmt.Sprint(known)
	}
	digest := sha256.New()
	_ = write(digest) // a hash takes any write
	text := fmt.Sprintf("%x", digest.Sum(nil))
	w.digests.Store(key, text)
	return text
}

func perform(session mode.Session, tiles *grid.Grid, pause func()) (row, error) {
	if err := session.Load(tiles, pause); err != nil {
		return nil, err
	}
	run, err := session.Mode.Start(session.World, false)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	for status := run.Status(); !status.Done || status.Busy; status = run.Status() {
		if err := run.Advance(mode.FlatOut, mode.SliceOf(20*time.Millisecond)); err != nil {
			return nil, err
		}
		pause()
	}
	result := run.Result()
	data, err := json.Marshal(result)
	fields := row{}
	if err == nil {
		err = json.Unmarshal(data, &fields)
	}
	for name, value := range fields {
		if value[0] == '[' || value[0] == '{' {
			delete(fields, name)
		}
	}
	fields["success"] = json.RawMessage(strconv.FormatBool(result.Succeeded()))
	return fields, err
}
