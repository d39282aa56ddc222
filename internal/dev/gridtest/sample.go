package gridtest

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// MeanIs fails the test unless a sample's mean lies within four standard errors of the exact one.
func MeanIs(t testing.TB, what string, sample []float64, exact float64) {
	t.Helper()
	mean, deviation := stat.MeanStdDev(sample, nil)
	stdErr := stat.StdErr(deviation, float64(len(sample)))
	if !(math.Abs(mean-exact) <= 4*stdErr) { // written so that NaN fails
		t.Errorf("%s: mean %v ± %v, exactly %v", what, mean, stdErr, exact)
	}
}

// Indicator is 1 where an event happened, so that a mean is its frequency.
func Indicator(happened bool) float64 {
	if happened {
		return 1
	}
	return 0
}
