package learn

import "math"

// preferEnding breaks ties between the best actions so that the greedy policy ends.
//
// At γ = 1, an action that stalls at no cost is worth as much as the best one, so the right values are not enough
// for a right policy. This searches breadth first, backward from the end, along best actions only. The action by
// which it first comes to a state leads nearer to the end, and is made that state's only best action.
func preferEnding(table *Table, m MDP) {
	type pair struct{ state, action int }
	states, actions := m.Size()
	into := map[int][]pair{} // the best actions that may lead to each state
	var outcomes []Outcome
	for state := range states {
		for action := range actions {
			if table.Q(state, action) < table.Value(state)-tolerance {
				continue
			}
			outcomes = m.Outcomes(outcomes[:0], state, action)
			for _, o := range outcomes {
				if o.Chance > 0 {
					into[o.Next] = append(into[o.Next], pair{state: state, action: action})
				}
			}
		}
	}

	reached := make([]bool, states)
	for frontier := []int{End}; len(frontier) > 0; frontier = frontier[1:] {
		for _, p := range into[frontier[0]] {
			if !reached[p.state] {
				reached[p.state] = true
				frontier = append(frontier, p.state)
				makeOnlyBest(table, p.state, p.action)
			}
		}
	}
}

// makeOnlyBest puts an action's rivals just below it.
func makeOnlyBest(table *Table, state, action int) {
	value := table.Q(state, action)
	for rival := range table.actions {
		if rival != action && table.Q(state, rival) >= value {
			table.Set(state, rival, math.Nextafter(value, math.Inf(-1)))
		}
	}
}
