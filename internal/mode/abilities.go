package mode

import (
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// A run opts into parts of the window by implementing these interfaces.

// Timeline is a run that can be scrubbed.
type Timeline interface {
	// Position is how much has been played, from 0 to 1. It is not ok until there is something to scrub.
	Position() (share float64, ok bool)
	Seek(share float64)
}

// Inspector is a run with something to say about the tile under the pointer.
type Inspector interface {
	Inspect(at grid.Pos) []view.Figure
}

// Unsaved is a run that holds work which its setup does not, and which ends with it.
type Unsaved interface {
	// Unsaved names that work, such as "the trained table", or is empty.
	Unsaved() string
}

// Learner is a run whose training can pass into its setup, so that the next run tries it and does not train.
type Learner interface {
	// Trains reports whether the run has training ahead of it. The window starts that only when asked.
	Trains() bool
	// Learned returns what has been learned so far, or nil if it has returned all of that before.
	Learned() (*Policy, error)
}

// Policy is the outcome of training, as a layer that makes a setup play it.
type Policy struct {
	setup.Layer
	// Saved says that the run has written it to a file too.
	Saved bool
}

// Canceller is a run whose training can be cut short, to see what it has learned so far.
type Canceller interface{ Cancel() }

// Populated is a run whose agents the user can add, remove and drag.
// Its methods return the values that would make the change, and the window passes them back as an update.
type Populated interface {
	// Pin returns the values that keep the agents where they are through an edit of the map.
	Pin() setting.Values
	// Toggle adds an agent at a tile, or removes the one that is there.
	Toggle(at grid.Pos) (setting.Values, error)
	// Grab selects what is at a tile, and returns a function that puts it elsewhere, or nil.
	Grab(at grid.Pos) (put func(grid.Pos) (setting.Values, error))
	// ShowsEnds reports whether the setup's own start and goal are in use.
	ShowsEnds() bool
}

// Selector is a run with moving agents, one of which the user can select to hear more of it.
type Selector interface {
	// Select selects the agent within reach of a place on the map, or deselects it. It reports whether there is one.
	Select(at sprites.Point, reach float64) bool
}

// Tiled is a run that may show several copies of the map, which cannot then be edited.
type Tiled interface{ SideBySide() bool }

// Steerable is a run that takes the arrow keys.
type Steerable interface {
	// Steer is called every frame with the keys held: X is right minus left, and Y is down minus up.
	// It reports whether they have taken hold of something, which should then move.
	Steer(keys sprites.Point) (steers bool)
}

// Drawer is an error that can show on the map what is wrong. The window draws it in place of the run.
type Drawer interface{ Draw(v *view.View) }

// Documented is a run with a source text to show.
type Documented interface{ Source() (name, text string) }

// Interruptible is a run with something to save when it is told to stop early.
type Interruptible interface {
	// Interrupt returns a note for the user on what it saved, or nothing.
	Interrupt() (note string, err error)
}

// Noted is a run that may have more to tell the terminal than its result, once it has ended.
type Noted interface{ Notes() []string }

// Actor is a run, or an error that keeps one from starting, with buttons to show under its verdict.
type Actor interface{ Actions() []Action }

// Action is a button that changes some settings, if it has any, and plays.
type Action struct {
	Label, Help string
	Values      setting.Values
}

// WithRemedy returns the error as an [Actor] whose button mends it.
func WithRemedy(err error, remedy Action) error { return remediable{error: err, remedy: remedy} }

type remediable struct {
	error
	remedy Action
}

func (r remediable) Unwrap() error     { return r.error }
func (r remediable) Actions() []Action { return []Action{r.remedy} }
