package dap_test

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/dap"
	"pathlab/sim/random"
)

const rumour dap.Token = 0

// gossip spreads a rumour from node 0: each node that knows it tells all its neighbours at rate 1.
// It returns the time at which the last node hears.
func gossip(links dap.Links, source *random.Source) float64 {
	informed := 1
	net := dap.Net{
		Rules: func(_ dap.Node, _ dap.Marking, rules *dap.Rules) {
			known := dap.Marking{rumour}
			rules.Add(&dap.Rule{Rate: 1, Consumes: known, Produces: known, Broadcast: known})
		},
		Topology: links,
		Accepts: func(_ dap.Node, m dap.Marking, message dap.Token) bool {
			informed += 1 - m.Count(message)
			return m.Count(message) == 0
		},
	}
	markings := make([]dap.Marking, len(links))
	markings[0] = dap.Marking{rumour}
	sim := gridtest.Must(dap.NewSimulator(net, markings, source))
	var event dap.Event
	for informed < len(links) {
		event = gridtest.Must(sim.Step())
	}
	return event.Time
}

func ring(n dap.Node) dap.Links {
	links := make(dap.Links, n)
	for i := range n {
		links[i] = []dap.Node{(i + 1) % n, (i + n - 1) % n}
	}
	return links
}

// The first broadcast takes 1 and informs two nodes. After that either end of the arc adds one, at rate 2 in all.
func TestGossipOnARingTakesItsExpectedTime(t *testing.T) {
	const n = 21
	var times []float64
	for run := range uint64(5000) {
		times = append(times, gossip(ring(n), random.New(1, run)))
	}
	gridtest.MeanIs(t, "spreading time", times, 1+(n-3)/2.0)
}

// Pairs of a token merge at a rate equal to their number, until the inhibitor appears with the second merger.
func TestMultisetsInhibitorsAndLocalRates(t *testing.T) {
	const single, merged, stop = 0, 1, 2
	net := dap.Net{Rules: func(_ dap.Node, m dap.Marking, rules *dap.Rules) {
		product := dap.Token(merged + m.Count(merged))
		rules.Add(&dap.Rule{
			Rate:       float64(m.Count(single)),
			Consumes:   dap.Marking{single, single},
			Produces:   dap.Marking{product},
			Inhibitors: []dap.Token{stop},
		})
	}}
	var times []float64
	for run := range uint64(4000) {
		sim := gridtest.Must(dap.NewSimulator(net, []dap.Marking{make(dap.Marking, 7), {single}}, random.New(1, run)))
		gridtest.Must(sim.Step())
		times = append(times, gridtest.Must(sim.Step()).Time)
		if !math.IsInf(sim.Next(), 1) || sim.Marking(0).Count(single) != 3 || len(sim.Marking(1)) != 1 {
			t.Fatalf("ended at %v and %v", sim.Marking(0), sim.Marking(1))
		}
	}
	gridtest.MeanIs(t, "time to stop", times, 1.0/7+1.0/5)
}
