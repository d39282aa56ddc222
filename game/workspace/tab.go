package workspace

import (
	"cmp"
	"errors"

	"pathlab/examples"
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
)

// effect is what a change of a setup means for its run. A greater one covers a lesser.
type effect int

const (
	noEffect effect = iota
	updates
	restarts
)

// Tab is one mode in the window: its setup, and a run of that setup.
type Tab struct {
	mode.Tab
	Kind  *mode.Kind
	Board *Board
	Playback
	// Example is the one that the setup began as, until the user opens another setup or map.
	Example *examples.Example

	user     User
	setup    setup.Setup
	settings setting.Set // the setup's, made when first wanted
	// saved holds the work that is known to be in a file or a link too, by setting.
	saved map[string]heldWork

	watch watch

	run     mode.Run // nil after a failure, and before the tab is first shown
	failure error
	pending effect // of the changes that the run has not heard of
	// command, if set, stands in for the setup in the next run: it is what the command line asked to show.
	command *command
	// asked says that the user asked for the next run as such, so it may begin to train.
	asked bool
}

type command struct {
	kind  *mode.Kind
	setup setup.Setup
}

// Setup returns the tab's setup.
func (t *Tab) Setup() setup.Setup { return t.setup }

// Settings returns the setup's declarations and values, for reading only.
func (t *Tab) Settings() setting.Set {
	if t.settings == nil {
		t.settings = t.setup.Settings().Where(func(s *setting.Setting) bool { return s.Role != setting.Output })
	}
	return t.settings
}

// Run returns the run, or nil if the setup cannot run.
func (t *Tab) Run() mode.Run { return t.run }

// set replaces the setup. A run that must start again ends at once, so that it holds no memory out of sight.
func (t *Tab) set(next setup.Setup, e effect) {
	t.setup = next
	t.settings = nil
	t.pending = max(t.pending, e)
	if e == restarts {
		t.command = nil
		t.stop()
	}
}

// Sync starts the run if that is due, so that what is drawn is never of another map.
func (t *Tab) Sync() {
	mayRunNow := t.run == nil && t.pending == updates
	if t.pending == restarts || mayRunNow {
		t.start()
	}
}

func (t *Tab) start() {
	next := cmp.Or(t.command, &command{kind: t.Kind, setup: t.setup})
	t.stop()
	t.run, t.failure = next.kind.Start(mode.Request{Setup: next.setup, Watched: true})
	learner, learns := t.run.(mode.Learner)
	wouldTrain := learns && learner.Trains()
	t.Playback = Playback{Speed: t.Speed, Playing: t.asked || !wouldTrain}
	t.pending = noEffect
	t.command = nil
	t.asked = false
}

func (t *Tab) stop() {
	if t.run != nil {
		t.run.Close()
		t.run = nil
	}
}

// check ends a run that has failed, and keeps what it had learned. The panel then shows why.
func (t *Tab) check(err error) {
	if err != nil {
		t.adoptPolicy()
		t.stop()
		t.failure = err
	}
}

// adoptPolicy moves what the run has learned into the setup, where it outlasts the run.
func (t *Tab) adoptPolicy() {
	learner, ok := t.run.(mode.Learner)
	if !ok {
		return
	}
	policy, err := learner.Learned()
	if err != nil || policy == nil {
		t.user.Report(err)
		return
	}
	next, err := t.setup.With(policy.Layer)
	t.user.Report(err)
	t.set(next, noEffect)
	if policy.Saved {
		t.markSaved(policy.Values.Names()...)
	}
}

// advance gives the run its slice, and reports whether it had anything to do.
func (t *Tab) advance(seconds float64, slice job.Slice) bool {
	t.Sync()
	if t.pending == updates {
		t.pending = noEffect
		t.check(t.run.Update(t.setup))
	}
	if t.run == nil {
		return false
	}
	before := t.run.Status()
	seconds = min(seconds*t.Speed.Factor(), mode.FlatOut)
	if !t.Playing || before.Done {
		seconds = 0
	}
	t.check(t.run.Advance(seconds, slice))
	if after := t.Status(); after.Phase != t.phase {
		t.enterPhase(after)
	}
	return seconds > 0 || before.Busy
}

// Status is the run's, or done if there is none.
func (t *Tab) Status() mode.Status {
	if t.run == nil {
		return mode.Status{Done: true, Progress: mode.Unknown}
	}
	return t.run.Status()
}

// Report is the run's, or says why there is none.
func (t *Tab) Report() view.Report {
	switch {
	case t.run != nil:
		report := t.run.Report()
		report.Detail = t.InWords(report.Detail)
		return report
	case t.failure != nil:
		verdict := view.Failure.Says("This cannot run", t.Sentence(t.failure))
		return view.Report{Verdict: verdict, Sections: mode.SectionsOf(t.failure)}
	}
	return view.Report{}
}

// Drawer returns what draws the map: the run, or an error that can show itself, or nil.
func (t *Tab) Drawer() (drawer mode.Drawer) {
	if t.run != nil {
		return t.run
	}
	errors.As(t.failure, &drawer)
	return drawer
}

// Actions lists the buttons under the verdict.
func (t *Tab) Actions() []mode.Action {
	if t.held {
		return append([]mode.Action{{Label: "Play the result", Help: "Training has ended (Space)"}}, t.runsActions()...)
	}
	return t.runsActions()
}

func (t *Tab) runsActions() []mode.Action {
	actor, ok := t.run.(mode.Actor)
	if t.run == nil {
		ok = errors.As(t.failure, &actor)
	}
	switch {
	case ok:
		return actor.Actions()
	case t.run == nil && t.failure != nil:
		return t.remediesIn(t.failure)
	}
	return nil
}
