package spn_test

import (
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/spn"
)

func TestAChainTakesAShortMarkingAndKeepsItsOwnNet(t *testing.T) {
	net := netOf(2, reaction(bag{0, 0}, bag{1}, 0.5))
	chain := gridtest.Must(net.Chain())
	net.Transitions[0].Produces[0] = 0
	jumps := chain(spn.Marking{4}) // six pairs
	if len(jumps) != 1 || jumps[0].Rate != 3 || !slices.Equal(jumps[0].To, spn.Marking{2, 1}) {
		t.Errorf("the jumps are %v", jumps)
	}
}
