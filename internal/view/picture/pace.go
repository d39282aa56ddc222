package picture

import (
	"math"

	"pathlab/internal/mode"
	"pathlab/internal/view/record"
)

// Pace sets the playing time of each frame of a GIF that is made with no window.
// A phase that goes on for long plays ever faster, so that any run makes a GIF of reasonable length.
type Pace struct {
	phase   string
	inPhase float64 // seconds of the GIF
}

// Next returns the playing time of the next frame.
func (p *Pace) Next(status mode.Status) float64 {
	const (
		frame    = 1.0 / record.FramesPerSecond
		steady   = 12  // seconds at normal speed
		doubling = 0.7 // seconds in which the speed then doubles
	)
	p.inPhase += frame
	if status.Phase != p.phase {
		*p = Pace{phase: status.Phase}
	}
	return min(frame*math.Exp2(max(0, p.inPhase-steady)/doubling), mode.FlatOut)
}
