// Package mode defines what every mode is: settings, a run that can be stepped, a picture of that
// run, and a result. The window, the command line, the recorder and studies all drive the same run.
package mode

import (
	"io"
	"math"

	"pathlab/internal/setting"
	"pathlab/sprites"
)

// Kind registers a mode: its command, and its places in the window's sidebar.
type Kind struct {
	Command           string // such as "plan" or "robots train"; the first word is a setup's mode
	Summary, Examples string
	New               func() Mode
	Tabs              []Tab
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

// Mode holds a mode's settings and starts its runs.
type Mode interface {
	Settings() setting.Set
	// Atlas says which maps the mode runs on.
	Atlas() Atlas
	// Start begins a run, and is quick: the work is in [Run.Advance].
	// A run that nobody will watch may skip what only its picture needs.
	Start(w *World, watched bool) (Run, error)
}

// FlatOut is the amount of playing time that never runs out.
const FlatOut = math.MaxFloat32

// Run is one run of a mode. How its time is sliced never changes its result.
type Run interface {
	// Advance plays that many seconds at normal speed, or as much as fits in the slice.
	// With 0 seconds it does only the work that goes on while paused.
	Advance(seconds float64, slice Slice) error
	// Step plays one visible step.
	Step() error
	Status() Status
	Draw(v *View)
	Report() Report
	// Result is valid once the run is done.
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

// Unknown is the progress of a phase whose length cannot be told.
const Unknown = -1

// Result is what --json prints.
type Result interface {
	Succeeded() bool
}

// Export is a file that a run can write.
type Export struct {
	Flag, Ext   string
	Label, Help string // with no label, only the command line offers it
	Write       func(Run, io.Writer) error
	// Suits says whether a run can write the file. Without it, any run can.
	Suits func(Run) bool
}

// Exporter is a mode whose runs can write files.
type Exporter interface {
	Exports() []Export
}

// ExportsOf lists the files that a mode's runs can write.
func ExportsOf(m Mode) []Export {
	if e, ok := m.(Exporter); ok {
		return e.Exports()
	}
	return nil
}

// ExportOf declares a file that runs of type R write. Any other run refuses it.
func ExportOf[R any](flag, ext, help string, write func(R, io.Writer) error) Export {
	return Export{
		Flag: flag, Ext: ext, Help: help,
		Suits: func(run Run) bool { _, ok := run.(R); return ok },
		Write: func(run Run, w io.Writer) error { return write(run.(R), w) },
	}
}

// Offered puts the export in the window's Save menu, under a label.
func (e Export) Offered(label string) Export { e.Label = label; return e }

// Printer is a mode that may be asked to print a text, instead of running.
type Printer interface {
	Printout() string
}
