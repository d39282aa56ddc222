package worlds_test

import (
	"cmp"
	"slices"
	"testing"

	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
)

// firstOnBoth returns the world with the least formation disruption, and whether it also has the least of the other.
func firstOnBoth(trainer *worlds.Trainer) (first *worlds.World, both bool) {
	first = slices.MinFunc(trainer.Worlds, func(a, b *worlds.World) int {
		return cmp.Compare(a.Episode.Score().Formation, b.Episode.Score().Formation)
	})
	other := slices.MinFunc(trainer.Worlds, func(a, b *worlds.World) int {
		return cmp.Compare(a.Episode.Score().Trajectory, b.Episode.Score().Trajectory)
	})
	return first, first == other
}

func TestBestCopiesExactlyWhenOneWorldLeadsOnBoth(t *testing.T) {
	for _, learner := range learners {
		trainer := trained(newConfig(learner, worlds.Best), 0)
		copies := 0
		for i := range 40 {
			check(trainer.Train(i+1, nil))
			leader, leads := firstOnBoth(trainer)
			for _, w := range trainer.Worlds {
				if w != leader && sameTables(w, leader) != leads {
					t.Fatalf("%v, iteration %d: one world leads: %v, yet the tables say otherwise", learner, i, leads)
				}
			}
			if leads {
				copies++
				checkSharesNothing(t, trainer, leader, i)
			}
		}
		if copies == 0 || copies == 40 || copies != worlds.Exchanges(trainer.History) {
			t.Errorf("%v: %d copies, and %d recorded", learner, copies, worlds.Exchanges(trainer.History))
		}
	}
}

// checkSharesNothing marks the leader's first table with a value and a state, and looks for them in the others.
func checkSharesNothing(t *testing.T, trainer *worlds.Trainer, leader *worlds.World, mark int) {
	t.Helper()
	values := leader.Tables[0].SharedContents().Values
	original := values[0]
	values[0] = 1234
	state := formation.State(1<<30 + mark)
	leader.Tables[0].Add(state)
	for _, w := range trainer.Worlds {
		_, hasState := w.Tables[0].Find(state)
		if w != leader && (hasState || w.Tables[0].SharedContents().Values[0] == 1234) {
			t.Fatal("a copy shares memory with its source")
		}
	}
	leader.Tables[0].SharedContents().Values[0] = original
}

func TestATieHasNoLeader(t *testing.T) {
	tie := []robot.Score{{Formation: 1, Trajectory: 1}, {Formation: 2, Trajectory: 1}}
	if worlds.Leader(tie) != worlds.NoDonor || worlds.Leader(nil) != worlds.NoDonor {
		t.Error(worlds.Leader(tie), worlds.Leader(nil))
	}
}
