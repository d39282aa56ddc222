package dap_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/dap"
	"pathlab/sim/random"
)

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// relay is a net in which a node that has the rumour passes it on, and forgets it.
func relay(rate float64, links dap.Links) dap.Net {
	return dap.Net{Topology: links, Rules: func(_ dap.Node, _ dap.Marking, rules *dap.Rules) {
		rules.Add(&dap.Rule{Rate: rate, Consumes: dap.Marking{rumour}, Broadcast: dap.Marking{rumour}})
	}}
}

func TestABadNetIsAnError(t *testing.T) {
	markings := []dap.Marking{{rumour}, {rumour}}
	for want, net := range map[string]dap.Net{
		"no Rules":  {},
		"rate NaN":  relay(math.NaN(), nil),
		"rate +Inf": relay(math.MaxFloat64, nil),
	} {
		_, err := dap.NewSimulator(net, markings, random.New(1, 0))
		fails(t, err, want)
	}
	_, err := dap.NewSimulator(relay(1, nil), markings, nil)
	fails(t, err, "random source")
}

func TestALinkToNoNodeStopsTheRun(t *testing.T) {
	sim := gridtest.Must(dap.NewSimulator(relay(1, dap.Links{{5}}), []dap.Marking{{rumour, rumour}}, random.New(1, 0)))
	for range 2 {
		_, err := sim.Step()
		fails(t, err, "node 5")
	}
}

func TestAStepAfterTheLastEventIsAnError(t *testing.T) {
	sim := gridtest.Must(dap.NewSimulator(relay(1, dap.Links{}), []dap.Marking{{rumour}}, random.New(1, 0)))
	gridtest.Must(sim.Step())
	if _, err := sim.Step(); !errors.Is(err, dap.ErrNoEvent) {
		t.Error(err)
	}
}

func TestTimeCannotGoBack(t *testing.T) {
	sim := gridtest.Must(dap.NewSimulator(relay(1, dap.Links{{0}}), []dap.Marking{{rumour}}, random.New(1, 0)))
	event := gridtest.Must(sim.Step())
	for _, now := range []float64{event.Time / 2, math.NaN(), math.Inf(1)} {
		fails(t, sim.Relist(now), "cannot change at time")
	}
}

func TestAMarkingBelongsToTheCaller(t *testing.T) {
	sim := gridtest.Must(dap.NewSimulator(relay(1, nil), []dap.Marking{{rumour}}, random.New(1, 0)))
	sim.Marking(0)[0] = 9
	if m := sim.Marking(0); !slices.Equal(m, dap.Marking{rumour}) {
		t.Errorf("the marking is %v", m)
	}
}

func TestReplacementsFireAsTheSameRulesDo(t *testing.T) {
	const tokens = 6
	rate := func(from, to dap.Token) float64 { return float64((from + 2*to) % 4) } // some are 0
	plain := func(_ dap.Node, _ dap.Marking, rules *dap.Rules) {
		for from := range dap.Token(tokens) {
			for to := range dap.Token(tokens) {
				rules.Add(&dap.Rule{
					Rate:     rate(from, to),
					Consumes: dap.Marking{from},
					Produces: dap.Marking{to},
					Label:    int32(tokens*from + to),
				})
			}
		}
	}
	quick := func(_ dap.Node, _ dap.Marking, rules *dap.Rules) {
		for from := range dap.Token(tokens) {
			var offered []dap.Replacement
			for to := range dap.Token(tokens) {
				label := int32(tokens*from + to)
				offered = append(offered, dap.Replacement{Rate: rate(from, to), Produces: to, Label: label})
			}
			rules.AddReplacements(from, offered)
		}
	}
	markings := []dap.Marking{{0}, {1, 1, 4}}
	want := gridtest.Must(dap.NewSimulator(dap.Net{Rules: plain}, markings, random.New(1, 0)))
	got := gridtest.Must(dap.NewSimulator(dap.Net{Rules: quick}, markings, random.New(1, 0)))
	for range 1000 {
		event := gridtest.Must(got.Step())
		if wanted := gridtest.Must(want.Step()); event != wanted {
			t.Fatalf("%+v, want %+v", event, wanted)
		}
	}
}
