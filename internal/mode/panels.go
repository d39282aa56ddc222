package mode

import (
	"image"

	"pathlab/internal/view"
	"pathlab/sprites"
)

// Panelled is a run that shows its one map in several panels. The user can zoom and edit in any of them.
type Panelled interface {
	Panels() int
	// First is the run whose files are saved.
	First() Run
}

// PanelsOf divides a frame among a run's panels. It returns nil for a run that has none.
func PanelsOf(run Run, frame sprites.Rect, area image.Rectangle) []sprites.Rect {
	if panelled, ok := run.(Panelled); ok {
		return view.Panels(frame.Inset(8, 6), area, panelled.Panels())
	}
	return nil
}

// first returns the run itself, or that of its first panel.
func first(run Run) Run {
	if panelled, ok := run.(Panelled); ok {
		return panelled.First()
	}
	return run
}
