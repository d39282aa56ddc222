package mode

import (
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// A run opts into parts of the window by implementing these interfaces.
// Points are in map units, where tile (x, y) covers x to x+1 and y to y+1.

// Follower is a run that carries on after an edit of the map. Other runs start again.
type Follower interface {
	MapChanged() error
}

// Timeline is a run that can be scrubbed.
type Timeline interface {
	// Position is how much has been played, from 0 to 1. It is not ok until there is something to scrub.
	Position() (share float64, ok bool)
	Seek(share float64)
}

// Inspector is a run with something to say about the tile under the pointer.
type Inspector interface {
	Inspect(at grid.Pos) []Figure
}

// Precious is a run that holds work which the user would not want to lose unasked.
type Precious interface {
	// AtStake names that work, such as "the trained table", or is empty.
	AtStake() string
}

// Canceller is a run whose training can be cut short, to see what it has learned so far.
type Canceller interface {
	Cancel()
}

// Populated is a run whose agents the user can add, remove and drag.
type Populated interface {
	// Toggle adds an agent at a tile, or removes the one that is there.
	Toggle(at grid.Pos) error
	// Grab selects what is at a tile, and returns a function that puts it elsewhere, or nil.
	Grab(at grid.Pos) (put func(grid.Pos) error)
	// ShowsEnds reports whether the world's own start and goal are in use.
	ShowsEnds() bool
}

// Tiled is a run that may show several copies of the map, which cannot then be edited.
type Tiled interface {
	SideBySide() bool
}

// Steerable is a run that takes the arrow keys.
type Steerable interface {
	// Steer is called every frame with the keys held: X is right minus left, and Y is down minus up.
	Steer(keys sprites.Point)
}

// Documented is a run with a source text to show.
type Documented interface {
	Source() (name, text string)
}

// Interruptible is a run with something to save when it is told to stop early.
type Interruptible interface {
	// Interrupt returns a note for the user on what it saved, or nothing.
	Interrupt() (note string, err error)
}
