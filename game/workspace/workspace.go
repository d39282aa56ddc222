// Package workspace is what the window holds, with no drawing and no input: a setup and a run for each tab,
// the maps that tabs share, and their history.
//
// Every change goes the same way. It makes the next setups, names the work that those would discard, asks the
// user if there is any, and only then takes effect.
package workspace

import (
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/sim/work"
)

// User is who the workspace talks to.
type User interface {
	// Ask calls proceed if and when the user agrees.
	Ask(question Question, proceed func())
	Say(tone view.Tone, text string)
	// Report shows an error, if there is one.
	Report(err error)
}

// Question is asked before work is lost.
type Question struct {
	Title, Detail string
	Verb          string // on the button that agrees
}

// Workspace is the tabs of one window.
type Workspace struct {
	Tabs    []*Tab
	Current *Tab

	catalog mode.Catalog
	user    User
	loading *job.Job
	// rosMap is a ROS map's YAML that waits for its image, whose name is rosImage.
	rosMap   *setting.File
	rosImage string
}

// New returns a workspace with a tab for each of the catalog's, on the first.
func New(catalog mode.Catalog, user User) *Workspace {
	w := &Workspace{catalog: catalog, user: user}
	boards := map[*setup.Atlas]*Board{}
	for _, kind := range catalog {
		for _, declared := range kind.Tabs {
			resolved, err := w.resolver(nil).Resolve(kind.Schema, declared.Preset.With(declared.Fixed))
			if err != nil {
				panic(err) // a built-in map with the tab's own presets
			}
			if boards[kind.Atlas] == nil {
				boards[kind.Atlas] = &Board{}
			}
			w.Tabs = append(w.Tabs, boards[kind.Atlas].addTab(kind, declared, resolved.Setup, user))
		}
	}
	w.Current = w.Tabs[0]
	return w
}

func (w *Workspace) resolver(yield work.Yield) setup.Resolver {
	resolver := w.catalog.Resolver(setup.ReadFile)
	resolver.Yield = yield
	return resolver
}

// SwitchTo shows a tab.
func (w *Workspace) SwitchTo(t *Tab) {
	w.Current = t
	t.Sync()
}

// load runs a task in slices, in place of any that is under way.
func (w *Workspace) load(task job.Task) {
	w.loading.Stop()
	w.loading = job.New(task)
}

// Loading reports whether a file is being read or a map made.
func (w *Workspace) Loading() bool { return !w.loading.Done() }

// CancelLoading leaves everything as it was.
func (w *Workspace) CancelLoading() { w.loading.Stop() }

// FinishLoading does all the loading at once, and returns its error in place of showing it.
func (w *Workspace) FinishLoading() error { return w.loading.Advance(job.Slice{}) }

// Advance gives a slice to loading and then to the current run. It reports whether there was anything to do.
func (w *Workspace) Advance(seconds float64, slice job.Slice) (busy bool) {
	if w.Loading() {
		busy = true
		w.user.Report(w.loading.Advance(slice))
	}
	if slice.Spent() {
		return true
	}
	return w.Current.advance(seconds, slice) || busy
}

// Close releases the runs.
func (w *Workspace) Close() {
	w.loading.Stop()
	for _, t := range w.Tabs {
		t.stop()
	}
}
