// Package mode is the contract between the modes and what drives them. A mode is a [Kind] of setup, from which
// it starts a [Run]. The window, the command line, the recorder and studies all drive that same run.
package mode

import (
	"math"

	"pathlab/internal/job"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/sprites"
)

// Kind registers a command: its settings, how it starts a run, and its places in the window's sidebar.
type Kind struct {
	*setup.Schema
	Summary, Examples string
	Tabs              []Tab
	// NewRun is quick: the work is in [Run.Advance]. Callers use [Kind.Start].
	NewRun  func(Request) (Run, error)
	Exports []Export
	// Results holds a zero value of each type of result that its runs give.
	Results []Result
	// FolderFiles names what a run writes inside its output, where that is a folder.
	FolderFiles []string
	// Printout, if set, returns a text that the setup asks for in place of a run, or nothing.
	Printout func(setup.Setup) string
}

// Request is what a run starts from. The run has its own copy of the setup, and never writes back.
type Request struct {
	setup.Setup
	// Watched is false if nobody will draw the run, which may then skip what only its picture needs.
	Watched bool
	// PassedOver says that the setup file held settings which this command does not have.
	PassedOver bool
}

// Start begins a run, or says why the setup cannot run.
func (k *Kind) Start(request Request) (Run, error) {
	if request.Fault != nil {
		return nil, request.Fault
	}
	run, err := k.NewRun(request)
	if err != nil {
		return nil, err
	}
	return run, nil
}

// Tab is one of the window's modes.
type Tab struct {
	Title, Help string
	Icon        sprites.Art
	// Fixed holds the values that tell this tab from others of its kind.
	Fixed setting.Values
	// Preset holds the values that suit the window better than the command line's defaults.
	Preset setting.Values
}

// FlatOut is the amount of playing time that never runs out.
const FlatOut = math.MaxFloat32

// Run is one run of a mode. How its time is sliced never changes its result.
type Run interface {
	// Advance plays that many seconds at normal speed, or as much as fits in the slice.
	// With 0 seconds it does only the work that goes on while paused.
	Advance(seconds float64, slice job.Slice) error
	// Step plays one visible step.
	Step() error
	// Update tells the run that a live setting or a layer has changed, or that the user has edited the map,
	// its ends or its agents. After an error the run can only be closed.
	Update(next setup.Setup) error
	Status() Status
	Draw(v *view.View)
	Report() view.Report
	// Result is valid once the run has finished.
	Result() Result
	// Close may be called more than once.
	Close()
}

// Status is where a run has got to.
type Status struct {
	Phase    string
	Progress float64 // from 0 to 1, or Unknown
	Done     bool    // there is nothing left to play
	Busy     bool    // there is work to do, even while paused
	// Cancellable says that the run is a [Canceller] with something to cancel.
	Cancellable bool
	Hold        bool // the window should pause as this phase begins
}

// Finished reports whether there is nothing left to play or to work out.
func (s Status) Finished() bool { return s.Done && !s.Busy }

// Unknown is the progress of a phase whose length cannot be told.
const Unknown = -1
