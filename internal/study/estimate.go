package study

import (
	"strconv"

	"pathlab/internal/estimate"
)

// estimateOf sums up one field of some runs.
func estimateOf(rows []row, name string, how averaging) estimate.Estimate {
	var sample []float64
	for _, r := range rows {
		x, err := strconv.ParseFloat(r.text(name), 64)
		if err == nil && (how != overSuccesses || r.succeeded()) {
			sample = append(sample, x)
		}
	}
	mean := estimate.OfMean(sample)
	switch {
	case how == asYesOrNo && mean.N > 0:
		return estimate.OfShare(mean.Mean, mean.N)
	case how == asShare:
		return estimate.OfShares(sample)
	}
	return mean
}
