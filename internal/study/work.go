package study

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"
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
	out    string
	shard  Shard
	cache  cache
	runs   []int
	trials []trial // by place in runs

	ran, skipped, refused atomic.Int64
	runNotes              sync.Map // a set of strings, since many runs give the same
}

// Result is what `pathlab study --json` prints.
type Result struct {
	Status  string  `json:"status"`
	Runs    int     `json:"runs"`
	Ran     int     `json:"ran"`
	Skipped int     `json:"skipped"`
	Refused int     `json:"refused"`
	Seconds float64 `json:"seconds"`
}

// Begin prepares the runs of a shard.
func (s *Study) Begin(folder string, shard Shard) *Work {
	w := &Work{Study: s, out: folder, shard: shard, runs: shard.runs(s.Runs())}
	w.trials = make([]trial, len(w.runs))
	w.Job = job.New(w.do)
	return w
}

func (w *Work) do(work.Yield) (err error) {
	if err := w.checkOutputs(); err != nil {
		return err
	}
	w.cache, err = openCache(w.out)
	if err != nil {
		return err
	}
	err = w.Parallel(len(w.runs), func(yield work.Yield) job.Worker {
		return func(i int) error { return w.obtain(i, yield) }
	})
	if err != nil || !w.shard.isWhole() {
		return err
	}
	safefile.Sweep(w.out)
	safefile.Sweep(w.cache.folder)
	if err := w.summarise(); err != nil {
		return err
	}
	if int(w.refused.Load()) == len(w.runs) {
		return fmt.Errorf("%s: no run could be made; %s", w.path, w.FirstRefusal())
	}
	return nil
}

// checkOutputs refuses a summary that would replace one of the study's inputs.
func (w *Work) checkOutputs() error {
	inputs := slices.Clone(w.inputs.paths)
	resolver := w.catalog.Resolver(w.inputs.read)
	for _, values := range append(w.variants(), nil) {
		inputs = append(inputs, resolver.Paths(w.kind.Schema, w.layers(values)...)...)
	}
	var outputs []safefile.Output
	for _, name := range SummaryFiles {
		outputs = append(outputs, safefile.Output{Flag: "out", Path: filepath.Join(w.out, name)})
	}
	slices.Sort(inputs)
	return safefile.CheckDistinct(slices.Compact(inputs), outputs)
}

// Progress is the share of the runs that are done.
func (w *Work) Progress() float64 {
	return float64(w.ran.Load()+w.skipped.Load()+w.refused.Load()) / float64(max(1, len(w.runs)))
}

// Result is valid once the work is done.
func (w *Work) Result() Result {
	return Result{
		Status:  "finished",
		Runs:    w.Runs(),
		Ran:     int(w.ran.Load()),
		Skipped: int(w.skipped.Load()),
		Refused: int(w.refused.Load()),
		Seconds: w.Seconds,
	}
}

// Notes is what the user should hear once the work is done, such as what was left out.
func (w *Work) Notes() []string {
	const mostShown = 6
	notes := slices.Clone(w.notes)
	for note := range w.runNotes.Range {
		notes = append(notes, note.(string))
	}
	slices.Sort(notes)
	if more := len(notes) - mostShown; more > 0 {
		return append(notes[:mostShown], "and "+spell.Plural(more, "more note")+" like those")
	}
	return notes
}

// FirstRefusal names the first run that refused its input, and says why. It is empty if none did.
func (w *Work) FirstRefusal() string {
	i := slices.IndexFunc(w.trials, trial.refused)
	if i < 0 {
		return ""
	}
	values := w.values(w.runs[i])
	var settings []string
	for _, name := range values.Names() {
		settings = append(settings, name+" "+values[name])
	}
	return fmt.Sprintf("the run with %s: %s", spell.List(settings), w.trials[i].text("reason"))
}

// obtain reads a run's result from the folder, or else makes it.
// A refusal is not kept there, since its cause may have gone by the next time, as a missing file's does.
func (w *Work) obtain(i int, yield work.Yield) error {
	t := &w.trials[i]
	refuse := func(reason error) error {
		t.row = refusalRow(reason)
		w.refused.Add(1)
		return nil
	}
	values := w.values(w.runs[i])
	resolver := w.catalog.Resolver(w.inputs.read)
	resolver.Yield = yield
	resolved, err := resolver.Resolve(w.kind.Schema, nil, w.layers(values)...)
	if err != nil {
		return refuse(err)
	}
	for _, note := range resolved.OtherMaps() {
		w.runNotes.Store(note, true)
	}
	t.unit = w.unitOf(values, resolved.Setup)
	path := w.cache.pathOf(resolved.Setup)
	t.row = readRow(path)
	if t.row != nil {
		w.skipped.Add(1)
		return nil
	}
	t.row, err = w.perform(resolved.Setup, yield)
	if err != nil {
		return refuse(err)
	}
	w.ran.Add(1)
	return writeRow(path, t.row)
}

// unitOf names a run's unit of sampling. A setting that has no effect, as a map seed on a map from a file,
// makes no new instance.
func (w *Work) unitOf(values setting.Values, s setup.Setup) string {
	if len(w.over) == 0 {
		return values["seed"]
	}
	settings := s.Settings()
	var unit []string
	for _, a := range w.over {
		if needs := settings.Find(a.name).Lacks(); needs != "" {
			const note = "[over] %s has no effect on some runs, so those count as one instance; it needs %s"
			w.runNotes.Store(fmt.Sprintf(note, a.name, needs), true)
			continue
		}
		unit = append(unit, a.name, values[a.name])
	}
	return fmt.Sprintf("%q", unit)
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
