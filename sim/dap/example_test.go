package dap_test

import (
	"fmt"
	"math"

	"pathlab/sim/dap"
	"pathlab/sim/random"
)

// A baton goes down a line of three nodes, each of which passes it on once.
func Example() {
	const baton dap.Token = 0
	sim, _ := dap.NewSimulator(dap.Net{
		Rules: func(_ dap.Node, _ dap.Marking, rules *dap.Rules) {
			rules.Add(&dap.Rule{Rate: 1, Consumes: dap.Marking{baton}, Broadcast: dap.Marking{baton}})
		},
		Topology: dap.Links{{1}, {2}, {}},
	}, []dap.Marking{{baton}, {}, {}}, random.New(1, 0))
	for !math.IsInf(sim.Next(), 1) {
		event, _ := sim.Step()
		fmt.Println("node", event.Node, "passes it on")
	}
	// Output:
	// node 0 passes it on
	// node 1 passes it on
	// node 2 passes it on
}
