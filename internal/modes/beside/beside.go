// Package beside runs several variants of one setup in step, and shows them side by side on the same map.
package beside

import (
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/view"
	"pathlab/sim/grid"
)

// Comparable is a run that can be one of several.
type Comparable interface {
	mode.Run
	mode.Timeline
	mode.Inspector
	// Seconds is the length of its timeline.
	Seconds() float64
	// Scores returns its row of the table.
	Scores() []Score
}

// Panel is one of the runs.
type Panel[R Comparable] struct {
	Title string
	Run   R
	// Failure says why the run has ended early. The others go on without it.
	Failure error
}

// Mode is what a mode says of its runs.
type Mode[R Comparable] struct {
	// Noun names what is compared, such as "planner".
	Noun string
	// Variants returns the setups that a setup asks to compare. Edits and live settings do not change their number.
	Variants func(setup.Setup) ([]Variant, error)
	Start    func(mode.Request) (R, error)
}

// Runs is all of a [mode.Run] but its result, which each mode words in its own way.
type Runs[R Comparable] struct {
	All []*Panel[R]

	mode    Mode[R]
	request mode.Request
	hovered int
}

// Start begins a run of each variant.
func Start[R Comparable](m Mode[R], request mode.Request) (*Runs[R], error) {
	r := &Runs[R]{mode: m, request: request}
	if err := r.Update(request.Setup); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Update implements [mode.Run]. A run that has failed gets another try on a changed map.
func (r *Runs[R]) Update(next setup.Setup) error {
	variants, err := r.mode.Variants(next)
	if err != nil {
		return err
	}
	sameTask := next.SameTask(r.request.Setup)
	r.request.Setup = next
	for i, variant := range variants {
		switch {
		case i == len(r.All) || r.All[i].Failure != nil && !sameTask:
			err = r.startPanel(i, variant)
		case r.All[i].Failure == nil:
			err = r.All[i].Run.Update(variant.Setup)
		}
		if err != nil {
			return err
		}
		r.All[i].Title = variant.Title
	}
	return nil
}

func (r *Runs[R]) startPanel(i int, variant Variant) error {
	request := r.request
	request.Setup = variant.Setup
	run, err := r.mode.Start(request)
	if err != nil {
		return err
	}
	if i == len(r.All) {
		r.All = append(r.All, nil)
	}
	r.All[i] = &Panel[R]{Run: run}
	return nil
}

// Going lists the runs that have not failed.
func (r *Runs[R]) Going() (runs []R) {
	for _, p := range r.All {
		if p.Failure == nil {
			runs = append(runs, p.Run)
		}
	}
	return runs
}

// each calls act for the runs that have not failed, and ends any for which it fails.
func (r *Runs[R]) each(act func(R) error) {
	for _, p := range r.All {
		if p.Failure != nil {
			continue
		}
		p.Failure = act(p.Run)
		if p.Failure != nil {
			p.Run.Close()
		}
	}
}

// Advance implements [mode.Run]. No time passes while any run has background work. That work is done one run
// after another, so that each has the machine to itself while it is timed.
func (r *Runs[R]) Advance(seconds float64, slice job.Slice) error {
	waiting := false
	heldBefore := r.Status().Hold
	r.each(func(run R) (err error) {
		if !waiting {
			err = run.Advance(0, slice)
			waiting = err == nil && run.Status().Busy
		}
		return err
	})
	if holdBegins := r.Status().Hold && !heldBefore; !waiting && !holdBegins && seconds > 0 {
		r.play(func(run R) error { return run.Advance(seconds, slice) })
	}
	return nil
}

// Step implements [mode.Run].
func (r *Runs[R]) Step() error {
	r.play(func(run R) error { return run.Step() })
	return nil
}

// play calls act for the runs that have something to play. One that has come to a hold waits for the others.
func (r *Runs[R]) play(act func(R) error) {
	allHold := r.Status().Hold
	r.each(func(run R) error {
		if status := run.Status(); status.Done || status.Hold && !allHold {
			return nil
		}
		return act(run)
	})
}

// Status implements [mode.Run]. It is that of the run that is furthest behind.
func (r *Runs[R]) Status() mode.Status {
	all := mode.Status{Done: true, Progress: mode.Unknown}
	busy := false
	for _, run := range r.Going() {
		status := run.Status()
		busy = busy || status.Busy
		if all.Done || !status.Done && behind(status, all) {
			all = status
		}
	}
	all.Busy = busy
	return all
}

func behind(a, b mode.Status) bool {
	if a.Hold != b.Hold {
		return b.Hold
	}
	return a.Progress < b.Progress
}

// Position implements [mode.Timeline]. All runs share one clock, whose length is that of the longest.
func (r *Runs[R]) Position() (share float64, ok bool) {
	now := 0.0
	for _, run := range r.Going() {
		own, scrubs := run.Position()
		if status := run.Status(); status.Busy || !scrubs && !status.Done {
			return 0, false
		}
		now = max(now, own*run.Seconds())
	}
	if r.seconds() == 0 {
		return 0, false
	}
	return now / r.seconds(), true
}

func (r *Runs[R]) seconds() (longest float64) {
	for _, run := range r.Going() {
		longest = max(longest, run.Seconds())
	}
	return longest
}

// Seek implements [mode.Timeline].
func (r *Runs[R]) Seek(share float64) {
	now := share * r.seconds()
	for _, run := range r.Going() {
		if run.Seconds() > 0 {
			run.Seek(min(1, now/run.Seconds()))
		}
	}
}

// Inspect implements [mode.Inspector], for the panel under the pointer.
func (r *Runs[R]) Inspect(at grid.Pos) []view.Figure {
	if p := r.All[r.hovered]; p.Failure == nil {
		return p.Run.Inspect(at)
	}
	return nil
}

// Panels implements [mode.Panelled].
func (r *Runs[R]) Panels() int { return len(r.All) }

// First implements [mode.Panelled].
func (r *Runs[R]) First() mode.Run { return r.All[0].Run }

// Close implements [mode.Run].
func (r *Runs[R]) Close() {
	for _, p := range r.All {
		p.Run.Close()
	}
}
