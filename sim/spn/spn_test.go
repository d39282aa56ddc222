package spn_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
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

// sample records each place's tokens at t = 1…50, over n runs.
func sample(t *testing.T, net spn.Net, start map[spn.Place]int, n int, record func(time, place int, tokens float64)) {
	sim := gridtest.Must(spn.NewSimulator(net))
	for run := range n {
		err := sim.Reset(start, random.New(1, uint64(run)))
		for time := 1; time <= 50 && err == nil; time++ {
			err = sim.RunUntil(float64(time))
			for place, tokens := range sim.Marking() {
				record(time, place, float64(tokens))
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestDSMTS(t *testing.T) {
	birthDeath := []spn.Transition{reaction(bag{0}, bag{0, 0}, 0.1), reaction(bag{0}, nil, 0.11)}
	for name, model := range map[string]struct {
		places, start int
		transitions   []spn.Transition
	}{
		"001-01": {1, 100, birthDeath},
		"001-04": {1, 10, birthDeath},
		"002-01": {1, 0, []spn.Transition{reaction(nil, bag{0}, 1), reaction(bag{0}, nil, 0.1)}},
		"002-02": {1, 0, []spn.Transition{reaction(nil, bag{0}, 10), reaction(bag{0}, nil, 0.1)}},
		"003-02": {2, 1000, []spn.Transition{reaction(bag{0, 0}, bag{1}, 0.0002), reaction(bag{1}, bag{0, 0}, 0.004)}},
		"004-01": {1, 0, []spn.Transition{reaction(nil, bag{0, 0, 0, 0, 0}, 1), reaction(bag{0}, nil, 0.2)}},
	} {
		t.Run(name, func(t *testing.T) {
			const n = 10_000
			means, deviations := published(t, name, "mean"), published(t, name, "sd")
			var sums, squares [51][2]float64
			sample(t, spn.Net{Places: model.places, Transitions: model.transitions}, map[spn.Place]int{0: model.start}, n, func(time, place int, x float64) {
				x = (x - means[time][place]) / deviations[time][place]
				sums[time][place], squares[time][place] = sums[time][place]+x, squares[time][place]+x*x
			})
			for i := range 50 * model.places {
				time, place := 1+i%50, i/50
				if z, y := sums[time][place]/math.Sqrt(n), math.Sqrt(n/2)*(squares[time][place]/n-1); !(math.Abs(z) < 3 && math.Abs(y) < 5) {
					t.Errorf("t = %d, place %d: Z = %.2f, Y = %.2f", time, place, z, y)
				}
			}
		})
	}
}

func published(t *testing.T, model, statistic string) (table [51][2]float64) {
	text := gridtest.Must(os.ReadFile(gridtest.Data(t, "dsmts", "dsmts-"+model+"-"+statistic+".csv")))
	for time, row := range gridtest.Must(csv.NewReader(strings.NewReader(string(text))).ReadAll())[1:] {
		for place, field := range row[1:] {
			table[time][place] = gridtest.Must(strconv.ParseFloat(strings.TrimSpace(field), 64))
		}
	}
	return table
}

// In an M/M/1/3 queue with load ρ = 2/3, the chance of k customers is ρᵏ/Σρʲ.
// The third customer raises a flag, which inhibits arrivals.
func TestAFiniteQueueReachesItsSteadyState(t *testing.T) {
	const waiting, full = 0, 1
	arriving := func(accept func(int) bool) spn.Rate {
		return spn.Func(func(m spn.Marking) float64 { return 2 * gridtest.Indicator(accept(m[waiting])) }, waiting)
	}
	net := spn.Net{Places: 2, Transitions: []spn.Transition{
		{Produces: bag{waiting}, Inhibitors: []spn.Place{full}, Rate: arriving(func(n int) bool { return n != 2 })},
		{Consumes: bag{waiting, waiting}, Produces: bag{waiting, waiting, waiting, full}, Inhibitors: []spn.Place{full}, Rate: spn.Constant(2)},
		{Consumes: bag{waiting}, Inhibitors: []spn.Place{full}, Rate: spn.Constant(3)},
		{Consumes: bag{waiting, full}, Rate: spn.Constant(3)},
	}}
	var simulated, traced []float64
	sample(t, net, nil, 4000, func(time, place int, tokens float64) {
		if place == waiting && time%10 == 0 {
			simulated = append(simulated, tokens)
		}
	})
	events, _ := net.Chain().Trace(spn.Marking{0, 0}, random.New(1, 0))
	before := 0
	for e := range events {
		if e.Time > 10*float64(len(traced)+1) {
			traced = append(traced, float64(before))
		}
		if before = e.State[waiting]; len(traced) == 5000 {
			break
		}
	}
	for name, lengths := range map[string][]float64{"simulator": simulated, "chain": traced} {
		for k, chance := range []float64{27.0 / 65, 18.0 / 65, 12.0 / 65, 8.0 / 65} {
			var hits []float64
			for _, length := range lengths {
				hits = append(hits, gridtest.Indicator(int(length) == k))
			}
			gridtest.MeanIs(t, fmt.Sprint(name, ", ", k, " waiting"), hits, chance)
		}
	}
}

// A token needs a key from place 0 at each of its steps, so each lazily listed transition adds a reader to that place.
func TestALazyNetSeesReadersAddedLater(t *testing.T) {
	const steps = 40
	net := spn.Net{Places: steps + 2, Transitions: []spn.Transition{{Produces: bag{0}, Inhibitors: []spn.Place{0}, Rate: spn.Constant(1)}}}
	net.From = func(p spn.Place) []spn.Transition {
		if p == 0 || p > steps {
			return nil
		}
		return []spn.Transition{{Consumes: bag{0, p}, Produces: bag{p + 1}, Rate: spn.Constant(4)}}
	}
	var times []float64
	for run := range uint64(500) {
		sim := gridtest.Must(spn.NewSimulator(net))
		if sim.Reset(map[spn.Place]int{1: 1}, random.New(2, run)) != nil || sim.RunUntil(math.Inf(1)) != nil || sim.Marking()[steps+1] != 1 {
			t.Fatalf("the net died at %v", sim.Marking())
		}
		times = append(times, sim.Time())
	}
	gridtest.MeanIs(t, "time to die", times, steps*1.25+1)
}

func TestABadNetIsAnError(t *testing.T) {
	for want, transition := range map[string]spn.Transition{
		"place 7":  {Consumes: bag{7}},
		"rate -1":  {Rate: spn.Constant(-1)},
		"rate NaN": {Produces: bag{0}, Rate: spn.Func(func(m spn.Marking) float64 { return math.Sqrt(float64(1 - 2*m[0])) }, 0)},
	} {
		sim, err := spn.NewSimulator(spn.Net{Places: 1, Transitions: []spn.Transition{transition}})
		if err == nil && sim.Reset(nil, random.New(1, 0)) == nil {
			err = sim.RunUntil(100)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func Example() {
	const hydrogen, oxygen, water = 0, 1, 2
	sim, _ := spn.NewSimulator(spn.Net{Places: 3, Transitions: []spn.Transition{{
		Name:     "burn",
		Consumes: spn.Multiset{hydrogen, hydrogen, oxygen},
		Produces: spn.Multiset{water, water},
		Rate:     spn.MassAction(0.1),
	}}})
	_ = sim.Reset(map[spn.Place]int{hydrogen: 9, oxygen: 6}, random.New(1, 0))
	_ = sim.RunUntil(math.Inf(1))
	fmt.Println(sim.Marking(), sim.Events(), sim.Dead())
	// Output: [1 2 8] 4 true
}
