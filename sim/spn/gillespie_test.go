package spn_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/random"
	"pathlab/sim/spn"
)

type bag = spn.Multiset

func reaction(consumes, produces bag, k float64) spn.Transition {
	return spn.Transition{Consumes: consumes, Produces: produces, Rate: spn.MassAction(k)}
}

func netOf(places int, transitions ...spn.Transition) spn.Net {
	return spn.Net{Places: places, Transitions: transitions}
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const lastTime = 50

// sample records the marking at t = 1…lastTime, over some runs.
func sample(t *testing.T, net spn.Net, start map[spn.Place]int, runs int, record func(time int, m spn.Marking)) {
	sim := gridtest.Must(spn.NewSimulator(net))
	for run := range runs {
		err := sim.Reset(start, random.New(1, uint64(run)))
		for time := 1; time <= lastTime && err == nil; time++ {
			err = sim.RunUntil(float64(time))
			record(time, sim.Marking())
		}
		succeeds(t, err)
	}
}

// A table has a value for each time and place.
type table [lastTime + 1][2]float64

func TestDSMTS(t *testing.T) {
	birthDeath := netOf(1, reaction(bag{0}, bag{0, 0}, 0.1), reaction(bag{0}, nil, 0.11))
	dimers := netOf(2, reaction(bag{0, 0}, bag{1}, 0.0002), reaction(bag{1}, bag{0, 0}, 0.004))
	for name, model := range map[string]struct {
		net   spn.Net
		start int
	}{
		"001-01": {net: birthDeath, start: 100},
		"001-04": {net: birthDeath, start: 10},
		"002-01": {net: netOf(1, reaction(nil, bag{0}, 1), reaction(bag{0}, nil, 0.1))},
		"002-02": {net: netOf(1, reaction(nil, bag{0}, 10), reaction(bag{0}, nil, 0.1))},
		"003-02": {net: dimers, start: 1000},
		"004-01": {net: netOf(1, reaction(nil, bag{0, 0, 0, 0, 0}, 1), reaction(bag{0}, nil, 0.2))},
	} {
		t.Run(name, func(t *testing.T) { matchesPublished(t, name, model.net, model.start) })
	}
}

// matchesPublished applies the suite's own tests: Z for the mean, and Y for the variance.
func matchesPublished(t *testing.T, name string, net spn.Net, start int) {
	const runs = 10_000
	means := published(t, name, "mean")
	deviations := published(t, name, "sd")
	var sums, squares table
	sample(t, net, map[spn.Place]int{0: start}, runs, func(time int, m spn.Marking) {
		for place, tokens := range m {
			x := (float64(tokens) - means[time][place]) / deviations[time][place]
			sums[time][place] += x
			squares[time][place] += x * x
		}
	})
	for place := range net.Places {
		for time := 1; time <= lastTime; time++ {
			z := sums[time][place] / math.Sqrt(runs)
			y := math.Sqrt(runs/2) * (squares[time][place]/runs - 1)
			if !(math.Abs(z) < 3 && math.Abs(y) < 5) {
				t.Errorf("t = %d, place %d: Z = %.2f, Y = %.2f", time, place, z, y)
			}
		}
	}
}

func published(t *testing.T, model, statistic string) (values table) {
	text := gridtest.Must(os.ReadFile(gridtest.Data(t, "dsmts", "dsmts-"+model+"-"+statistic+".csv")))
	rows := gridtest.Must(csv.NewReader(bytes.NewReader(text)).ReadAll())
	for time, row := range rows[1:] {
		for place, field := range row[1:] {
			values[time][place] = gridtest.Must(strconv.ParseFloat(strings.TrimSpace(field), 64))
		}
	}
	return values
}

// In an M/M/1/3 queue with load ρ = 2/3, the chance of k customers is ρᵏ/Σρʲ.
// The third customer raises a flag, which inhibits arrivals.
func TestAFiniteQueueReachesItsSteadyState(t *testing.T) {
	const waiting, full = 0, 1
	unlessTwoWait := spn.Func(func(m spn.Marking) float64 { return 2 * gridtest.Indicator(m[waiting] != 2) }, waiting)
	whenFull := []spn.Place{full}
	net := spn.Net{Places: 2, Transitions: []spn.Transition{
		{Produces: bag{waiting}, Inhibitors: whenFull, Rate: unlessTwoWait},
		{
			Consumes:   bag{waiting, waiting},
			Produces:   bag{waiting, waiting, waiting, full},
			Inhibitors: whenFull,
			Rate:       spn.Constant(2),
		},
		{Consumes: bag{waiting}, Inhibitors: whenFull, Rate: spn.Constant(3)},
		{Consumes: bag{waiting, full}, Rate: spn.Constant(3)},
	}}
	var simulated, traced []int
	sample(t, net, nil, 4000, func(time int, m spn.Marking) {
		if time%10 == 0 {
			simulated = append(simulated, m[waiting])
		}
	})
	events, _ := gridtest.Must(net.Chain()).Trace(spn.Marking{0, 0}, random.New(1, 0))
	before := 0
	for e := range events {
		if e.Time > 10*float64(len(traced)+1) {
			traced = append(traced, before)
		}
		before = e.State[waiting]
		if len(traced) == 5000 {
			break
		}
	}
	for name, lengths := range map[string][]int{"simulator": simulated, "chain": traced} {
		for k, chance := range []float64{27.0 / 65, 18.0 / 65, 12.0 / 65, 8.0 / 65} {
			var hits []float64
			for _, length := range lengths {
				hits = append(hits, gridtest.Indicator(length == k))
			}
			gridtest.MeanIs(t, fmt.Sprint(name, ", ", k, " waiting"), hits, chance)
		}
	}
}

// A token needs a key from place 0 at each of its steps, so each lazily listed transition adds a reader to that place.
func TestALazyNetSeesReadersAddedLater(t *testing.T) {
	const steps = 40
	net := netOf(steps+2, spn.Transition{Produces: bag{0}, Inhibitors: []spn.Place{0}, Rate: spn.Constant(1)})
	net.From = func(p spn.Place) []spn.Transition {
		if p == 0 || p > steps {
			return nil
		}
		return []spn.Transition{{Consumes: bag{0, p}, Produces: bag{p + 1}, Rate: spn.Constant(4)}}
	}
	var times []float64
	for run := range uint64(500) {
		sim := gridtest.Must(spn.NewSimulator(net))
		succeeds(t, sim.Reset(map[spn.Place]int{1: 1}, random.New(2, run)))
		succeeds(t, sim.RunUntil(math.Inf(1)))
		if sim.Tokens(steps+1) != 1 {
			t.Fatalf("the net died at %v", sim.Marking())
		}
		times = append(times, sim.Time())
	}
	gridtest.MeanIs(t, "time to die", times, steps*1.25+1)
}

// 10¹⁰ tokens in each of two places make 10²⁰ pairs, which is more than an integer holds.
func TestMassActionCountsVeryManyPairs(t *testing.T) {
	sim := gridtest.Must(spn.NewSimulator(netOf(2, reaction(bag{0, 1}, nil, 1e-20))))
	var waits []float64
	for run := range uint64(2000) {
		succeeds(t, sim.Reset(map[spn.Place]int{0: 1e10, 1: 1e10}, random.New(1, run)))
		succeeds(t, sim.Run(math.Inf(1), 1))
		waits = append(waits, sim.Time())
	}
	gridtest.MeanIs(t, "first wait", waits, 1)
}

func TestDividingARunDoesNotChangeIt(t *testing.T) {
	net := netOf(1, reaction(nil, bag{0}, 10), reaction(bag{0}, nil, 0.1))
	whole := gridtest.Must(spn.NewSimulator(net))
	succeeds(t, whole.Reset(nil, random.New(1, 0)))
	succeeds(t, whole.RunUntil(20))
	divided := gridtest.Must(spn.NewSimulator(net))
	succeeds(t, divided.Reset(nil, random.New(1, 0)))
	for i := range 2001 {
		succeeds(t, divided.RunUntil(float64(i)/100))
	}
	if whole.Time() != divided.Time() || !slices.Equal(whole.Marking(), divided.Marking()) {
		t.Errorf("%v at %v, and in parts %v at %v", whole.Marking(), whole.Time(), divided.Marking(), divided.Time())
	}
}
