//go:build !amd64

package planners

import "pathlab/sim/grid"

// Without vector instructions, a search for each goal is quicker than sweeping, so none of these is called.
const hasVectors = false

const needsVectors = "sweeping needs vector instructions"

func sweepRow(_, _ *batch, _ *int16, _ int) (lowered bool) { panic(needsVectors) }
func encodeStrip(*strip, *batch, *int16, *grid.Cell, int)  { panic(needsVectors) }
func transposeStrip(*strip)                                { panic(needsVectors) }
