package learn_test

import (
	"fmt"
	"log"

	"pathlab/learn"
	"pathlab/sim/random"
)

// Reach 37 from 1 in the fewest steps, by adding one or doubling.
func ExampleProblem() {
	type step string
	policy := learn.Problem[int, step]{
		Starts:  []int{1},
		Actions: []step{"+1", "×2"},
		Step: func(n int, s step, _ *random.Source) (next int, reward float64, terminal bool) {
			next = map[step]int{"+1": n + 1, "×2": 2 * n}[s] % 64
			return next, -1, next == 37
		},
	}.Learn(learn.Config{Gamma: 1, Epsilon: 0.2}, random.New(1, 0))
	fmt.Println(policy.Value(1), policy.Action(4), policy.Action(8), policy.Settled)
	// Output: -7 ×2 +1 true
}

// An agent needs no trainer. Here it learns a corridor of three states, in which each step costs 1.
func ExampleAgent() {
	const left, right = 0, 1
	step := func(state, action int) (next int, reward float64) {
		switch {
		case action == left:
			return max(0, state-1), -1
		case state == 2:
			return learn.End, -1
		}
		return state + 1, -1
	}

	table, err := learn.NewTable(3, 2, 0)
	if err != nil {
		log.Fatal(err)
	}
	agent := &learn.Agent{Table: table, Alpha: 0.5, Gamma: 1, Epsilon: 0.1}
	source := random.New(1, 0)
	for range 100 {
		for state := 0; state != learn.End; {
			action := agent.Act(state, learn.All(2), source)
			next, reward := step(state, action)
			learn.QUpdate(agent, state, action, reward, next, 0)
			state = next
		}
	}
	fmt.Printf("%.2f %.2f %.2f\n", table.Q(0, right), table.Q(1, right), table.Q(2, right))
	// Output: -3.00 -2.00 -1.00
}
