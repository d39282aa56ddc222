// Package estimate gives a mean its 95% confidence interval.
package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
)

// Method is how an interval was found.
type Method string

// The methods. A sample of one value has no spread, and so no interval.
const (
	None      Method = ""
	StudentsT Method = "t"
	Wilson    Method = "wilson"
)

// Estimate is a mean of N values, with its interval. What cannot be told is NaN.
type Estimate struct {
	N               int
	Mean, Low, High float64
	Method          Method
}

// z is the point of the standard normal distribution with 2.5% above it.
const z = 1.959963984540054

// MeanAndDeviation returns a sample's mean and standard deviation.
// Gonum's stat has these too, but it would add its matrices, a tenth of the whole, to the browser's download.
func MeanAndDeviation(sample []float64) (mean, deviation float64) {
	n := float64(len(sample))
	mean = floats.Sum(sample) / n
	squares := 0.0
	for _, x := range sample {
		squares += (x - mean) * (x - mean)
	}
	return mean, math.Sqrt(squares / (n - 1))
}

func withoutInterval(sample []float64) Estimate {
	mean, _ := MeanAndDeviation(sample)
	return Estimate{N: len(sample), Mean: mean, Low: math.NaN(), High: math.NaN()}
}

// OfMean is for values of any size.
func OfMean(sample []float64) Estimate {
	e := withoutInterval(sample)
	if e.N > 1 {
		e.Low, e.High = e.Mean-halfWidth(sample), e.Mean+halfWidth(sample)
		e.Method = StudentsT
	}
	return e
}

// halfWidth is half of the interval by Student's t, whose quantile comes from that of a beta distribution.
func halfWidth(sample []float64) float64 {
	n := float64(len(sample))
	beta := mathext.InvRegIncBeta((n-1)/2, 0.5, 0.05)
	t := math.Sqrt((n - 1) * (1 - beta) / beta)
	_, deviation := MeanAndDeviation(sample)
	return t * deviation / math.Sqrt(n)
}

// OfShare is for the share of some yes-or-no trials. It is Wilson's score interval, which stays within 0 to 1
// and is never a single point.
func OfShare(share float64, trials int) Estimate {
	e := wilson(share, float64(trials))
	e.N = trials
	return e
}

// OfShares is for units, such as runs or maps, that each give a share of their own. It is Wilson's interval for as
// many yes-or-no trials as would measure the mean share equally well, and at least one for each unit.
func OfShares(shares []float64) Estimate {
	e := withoutInterval(shares)
	if e.N < 2 {
		return e
	}
	trials := float64(e.N)
	if half := halfWidth(shares); half > 1e-12 { // units that agree exactly show no spread to go by
		trials = max(trials, e.Mean*(1-e.Mean)*z*z/(half*half))
	}
	e = wilson(e.Mean, trials)
	e.N = len(shares)
	return e
}

func wilson(share, trials float64) Estimate {
	pull := z * z / trials // toward one half
	centre := (share + pull/2) / (1 + pull)
	half := math.Sqrt(pull*share*(1-share)+pull*pull/4) / (1 + pull)
	e := Estimate{Mean: share, Low: centre - half, High: centre + half, Method: Wilson}
	// At the ends, rounding must not move what is exactly 0 or 1.
	if share <= 0 {
		e.Low = 0
	}
	if share >= 1 {
		e.High = 1
	}
	return e
}
