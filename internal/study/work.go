package study

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view/spell"
	"pathlab/sim/work"
)

// Work is a study under way.
type Work struct {
	*job.Job
	*Study
	folder       string
	shard        Shard
	cache        cache
	runs         []int
	rows         []row // by place in runs
	ran, skipped atomic.Int64
}

// Result is what `pathlab study --json` prints.
type Result struct {
	Status  string  `json:"status"`
	Runs    int     `json:"runs"`
	Ran     int     `json:"ran"`
	Skipped int     `json:"skipped"`
	Seconds float64 `json:"seconds"`
}

// Begin prepares the runs of a shard.
func (s *Study) Begin(folder string, shard Shard) *Work {
	w := &Work{Study: s, folder: folder, shard: shard, runs: shard.runs(s.Runs())}
	w.rows = make([]row, len(w.runs))
	w.Job = job.New(w.do)
	return w
}

func (w *Work) do(work.Yield) (err error) {
	if err := w.checkOutputs(); err != nil {
		return err
	}
	w.cache, err = openCache(w.folder)
	if err != nil {
		return err
	}
	err = w.Parallel(len(w.runs), func(yield work.Yield) job.Worker {
		return func(i int) error { return w.obtain(i, yield) }
	})
	if err != nil || !w.shard.isWhole() {
		return err
	}
	safefile.Sweep(w.folder)
	safefile.Sweep(w.cache.folder)
	return w.summarise()
}

// checkOutputs refuses a summary that would replace one of the study's inputs.
func (w *Work) checkOutputs() error {
	inputs := slices.Clone(w.inputs.paths)
	resolver := w.catalog.Resolver(w.inputs.read)
	variants := []setting.Values{nil}
	for _, a := range w.axes {
		for _, value := range a.values {
			variants = append(variants, setting.Values{a.name: value})
		}
	}
	for _, values := range variants {
		inputs = append(inputs, resolver.Paths(w.kind.Schema, w.layers(values)...)...)
	}
	var outputs []safefile.Output
	for _, name := range SummaryFiles {
		outputs = append(outputs, safefile.Output{Flag: "out", Path: filepath.Join(w.folder, name)})
	}
	slices.Sort(inputs)
	return safefile.CheckDistinct(slices.Compact(inputs), outputs)
}

// Progress is the share of the runs that are done.
func (w *Work) Progress() float64 {
	return float64(w.ran.Load()+w.skipped.Load()) / float64(max(1, len(w.runs)))
}

// Result is valid once the work is done.
func (w *Work) Result() Result {
	return Result{
		Status:  "finished",
		Runs:    w.Runs(),
		Ran:     int(w.ran.Load()),
		Skipped: int(w.skipped.Load()),
		Seconds: w.Seconds,
	}
}

// obtain reads a run's result from the folder, or else makes it.
func (w *Work) obtain(i int, yield work.Yield) error {
	values := w.values(w.runs[i])
	resolver := w.catalog.Resolver(w.inputs.read)
	resolver.Yield = yield
	resolved, err := resolver.Resolve(w.kind.Schema, nil, w.layers(values)...)
	if err != nil {
		return w.blame(values, err)
	}
	path := w.cache.pathOf(resolved.Setup)
	w.rows[i] = readRow(path)
	if w.rows[i] != nil {
		w.skipped.Add(1)
		return nil
	}
	w.rows[i], err = w.perform(resolved.Setup, yield)
	if err != nil {
		return w.blame(values, err)
	}
	w.ran.Add(1)
	return writeRow(path, w.rows[i])
}

func (w *Work) blame(values setting.Values, err error) error {
	var settings []string
	for _, name := range values.Names() {
		settings = append(settings, name+" "+values[name])
	}
	return fmt.Errorf("%s: the run with %s: %w", w.path, spell.List(settings), err)
}

func (w *Work) perform(s setup.Setup, yield work.Yield) (row, error) {
	run, err := w.kind.Start(mode.Request{Setup: s})
	if err != nil {
		return nil, err
	}
	defer run.Close()
	for !run.Status().Finished() {
		if err := run.Advance(mode.FlatOut, job.SliceOf(20*time.Millisecond)); err != nil {
			return nil, err
		}
		yield()
	}
	return rowOf(run.Result())
}
