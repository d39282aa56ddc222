package study

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// interval is the method behind a 95% confidence interval.
type interval string

const (
	noInterval interval = ""
	studentsT  interval = "t"
	wilson     interval = "wilson"
)

// upperQuantile leaves 2.5% on each side.
const upperQuantile = 0.975

// estimate is a mean over seeds, with its 95% confidence interval. What cannot be told is NaN.
type estimate struct {
	n               int
	mean, low, high float64
	interval        interval
}

func estimateOf(rows []row, name string, how averaging) estimate {
	var sample []float64
	for _, r := range rows {
		x, err := strconv.ParseFloat(r.text(name), 64)
		if err == nil && (how != overSuccesses || r.succeeded()) {
			sample = append(sample, x)
		}
	}
	e := estimate{n: len(sample), mean: math.NaN(), low: math.NaN(), high: math.NaN()}
	if e.n == 0 {
		return e
	}
	e.mean = stat.Mean(sample, nil)
	switch {
	case how == asYesOrNo:
		e.setWilson(float64(e.n))
	case e.n == 1:
	case how == asShare:
		e.setWilson(effectiveTrials(e.mean, halfWidth(sample), e.n))
	default:
		e.low, e.high = e.mean-halfWidth(sample), e.mean+halfWidth(sample)
		e.interval = studentsT
	}
	return e
}

// halfWidth is half of the interval by Student's t.
func halfWidth(sample []float64) float64 {
	n := float64(len(sample))
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(upperQuantile)
	return t * stat.StdErr(stat.StdDev(sample, nil), n)
}

// effectiveTrials is how many yes-or-no trials would measure a share as well as these runs did, each of which
// gave a share of its own. Runs that agree exactly show no spread to go by, so each counts as one trial.
func effectiveTrials(share, halfWidth float64, runs int) float64 {
	if halfWidth < 1e-12 {
		return float64(runs)
	}
	z := distuv.UnitNormal.Quantile(upperQuantile)
	return max(float64(runs), share*(1-share)*z*z/(halfWidth*halfWidth))
}

// setWilson gives a share Wilson's score interval, which stays within 0 to 1 and is never a single point.
func (e *estimate) setWilson(trials float64) {
	z := distuv.UnitNormal.Quantile(upperQuantile)
	pull := z * z / trials // toward one half
	centre := (e.mean + pull/2) / (1 + pull)
	half := math.Sqrt(pull*e.mean*(1-e.mean)+pull*pull/4) / (1 + pull)
	// Rounding must not leave the mean outside, at 0 or at 1.
	e.low = min(e.mean, max(0, centre-half))
	e.high = max(e.mean, min(1, centre+half))
	e.interval = wilson
}
