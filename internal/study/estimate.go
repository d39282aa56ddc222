package study

import (
	"strconv"

	"pathlab/internal/estimate"
)

// trial is one run's part in its pool.
type trial struct {
	row
	// unit names the independent draw that the run belongs to: its instance, or without [over] its seed.
	unit string
}

// pooled is one field summed up over a pool. Its N counts units.
type pooled struct {
	estimate.Estimate
	runs int // that are in the mean
	// Of all the pool's runs, whether in the mean or not:
	failed, refused int
	partial         bool // some are not in the mean
}

// estimateOf averages each unit's runs, and then takes the mean and its interval over the units.
// Seeds on one instance are alike, so to count each run as a draw would make the interval too narrow.
func estimateOf(pool []trial, name string, how averaging) pooled {
	var p pooled
	var units []string // in the order of the runs, so that the sum rounds the same way every time
	samples := map[string][]float64{}
	for _, t := range pool {
		if t.refused() {
			p.refused++
			continue
		}
		if !t.succeeded() {
			p.failed++
		}
		x, err := strconv.ParseFloat(t.text(name), 64)
		if err != nil || how == overSuccesses && !t.succeeded() {
			continue
		}
		if samples[t.unit] == nil {
			units = append(units, t.unit)
		}
		samples[t.unit] = append(samples[t.unit], x)
		p.runs++
	}
	p.partial = p.runs < len(pool)

	means := make([]float64, len(units))
	for i, unit := range units {
		means[i], _ = estimate.MeanAndDeviation(samples[unit])
	}
	p.Estimate = estimate.OfMean(means)
	switch {
	case how == asYesOrNo && p.N > 0 && p.runs == p.N: // each unit is one yes or no
		p.Estimate = estimate.OfShare(p.Mean, p.N)
	case how == asYesOrNo || how == asShare:
		p.Estimate = estimate.OfShares(means)
	}
	return p
}
