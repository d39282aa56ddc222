package spn_test

import (
	"fmt"
	"math"

	"pathlab/sim/random"
	"pathlab/sim/spn"
)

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
