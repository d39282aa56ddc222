//go:build !amd64

package planners

// Without vector instructions, a search for each goal is quicker than sweeping.
const hasVectors = false

func sweepRow(_, _ *batch, _ *int16, _ int) (lowered bool) {
	panic("sweeping needs vector instructions")
}
