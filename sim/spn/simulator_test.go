package spn_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/random"
	"pathlab/sim/spn"
)

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func run(sim *spn.Simulator, tokens map[spn.Place]int) error {
	if err := sim.Reset(tokens, random.New(1, 0)); err != nil {
		return err
	}
	return sim.RunUntil(100)
}

func TestABadNetIsAnError(t *testing.T) {
	for want, net := range map[string]spn.Net{
		"-1 places":    {Places: -1},
		"place 7":      netOf(1, spn.Transition{Consumes: bag{7}}),
		"rate -1":      netOf(1, spn.Transition{Rate: spn.Constant(-1)}),
		"nil function": netOf(1, spn.Transition{Rate: spn.Func(nil)}),
	} {
		_, err := spn.NewSimulator(net)
		fails(t, err, want)
		_, err = net.Chain()
		fails(t, err, want)
	}
}

func TestARateThatGoesBadStopsTheRun(t *testing.T) {
	root := spn.Func(func(m spn.Marking) float64 { return math.Sqrt(float64(1 - 2*m[0])) }, 0)
	huge := spn.Transition{Consumes: bag{1}, Rate: spn.Constant(math.MaxFloat64)}
	for want, net := range map[string]spn.Net{
		"rate NaN":  netOf(2, spn.Transition{Produces: bag{0}, Rate: root}),
		"rate +Inf": netOf(2, huge, huge),
	} {
		sim := gridtest.Must(spn.NewSimulator(net))
		fails(t, run(sim, map[spn.Place]int{1: 1}), want)
	}
}

func TestABadLazyTransitionFailsEveryRun(t *testing.T) {
	sim := gridtest.Must(spn.NewSimulator(spn.Net{Places: 2, From: func(p spn.Place) []spn.Transition {
		return []spn.Transition{reaction(bag{p}, bag{p + 1}, 1)}
	}}))
	for range 2 {
		fails(t, run(sim, map[spn.Place]int{0: 1}), "place 2")
	}
}

func TestARunNeedsAGoodReset(t *testing.T) {
	sim := gridtest.Must(spn.NewSimulator(netOf(1, reaction(bag{0}, nil, 1))))
	fails(t, sim.RunUntil(1), "call Reset")
	fails(t, sim.Reset(nil, nil), "random source")
	fails(t, sim.Reset(map[spn.Place]int{3: 1}, random.New(1, 0)), "place 3")
	fails(t, sim.RunUntil(1), "place 3")
	succeeds(t, run(sim, map[spn.Place]int{0: 1}))
	fails(t, sim.RunUntil(math.NaN()), "not a number")
}

func TestTheSimulatorSharesNoMemoryWithItsCaller(t *testing.T) {
	consumes := bag{0, 0, 0}
	sim := gridtest.Must(spn.NewSimulator(netOf(2, reaction(consumes, bag{1}, 1))))
	consumes[0] = 1
	succeeds(t, sim.Reset(map[spn.Place]int{0: 3}, random.New(1, 0)))
	before := sim.Marking()
	succeeds(t, sim.RunUntil(100))
	if !slices.Equal(before, spn.Marking{3, 0}) || !slices.Equal(sim.Marking(), spn.Marking{0, 1}) {
		t.Errorf("the marking went from %v to %v", before, sim.Marking())
	}
}
