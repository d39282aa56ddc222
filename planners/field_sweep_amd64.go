package planners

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
