package planners

import "pathlab/sim/grid"

const hasVectors = true

// sweepRow lowers the values of a row of tiles from the row before it and from each other, and reports
// whether any changed. For each goal it does this, with sums that stop at infinite:
//
//	for x := range width {
//		row[x] = min(row[x], min(before[x], row[x-1]) + costs[x])
//	}
//	for x := width - 1; x >= 0; x-- {
//		row[x] = min(row[x], row[x+1] + costs[x])
//	}
//
//go:noescape
func sweepRow(row, before *batch, costs *int16, width int) (lowered bool)

// encodeStrip fills in the first count tiles of a strip, and its summaries. For each goal it does this:
//
//	for i, c := range cells {
//		if values[c] == infinite {
//			byTile[i] = 0
//			unreached++
//		} else {
//			byTile[i] = values[c] - costs[c] + 1
//			highest = max(highest, byTile[i])
//		}
//	}
//
//go:noescape
func encodeStrip(s *strip, values *batch, costs *int16, cells *grid.Cell, count int)

// transposeStrip sets each byGoal[goal][tile] to byTile[tile][goal].
//
//go:noescape
func transposeStrip(s *strip)
