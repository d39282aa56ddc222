package learn

import "pathlab/sim/random"

// plansPerStep is how many remembered steps Dyna-Q learns from again after each real one.
const plansPerStep = 10

// newDynaQ returns the [Rule] of Dyna-Q. It is Q-learning with a model, which remembers what each action last did.
// After each real step it plans: it draws some remembered steps at random, and learns from them again.
func newDynaQ(source *random.Source) Rule {
	var remembered []transition
	var places []int32 // by state and action: the index in remembered plus one, so that 0 is none
	return func(agent *Agent, state, action int, reward float64, next int, blocked Actions) {
		QUpdate(agent, state, action, reward, next, blocked)

		pair := state*agent.Table.actions + action
		places = growTo(places, pair)
		if places[pair] == 0 {
			remembered = append(remembered, transition{})
			places[pair] = int32(len(remembered))
		}
		remembered[places[pair]-1] = transition{state: state, action: action, reward: reward, next: next}

		for range plansPerStep {
			t := remembered[source.IntN(len(remembered))]
			QUpdate(agent, t.state, t.action, t.reward, t.next, 0)
		}
	}
}
