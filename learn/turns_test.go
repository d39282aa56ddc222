package learn_test

import (
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/sim/random"
)

// bandits gives each agent one state. Agent i is paid 1 for action i, and cannot take action 2.
type bandits struct {
	agents  []learn.Agent
	choices []int // or learn.End
	who     int
}

func (b *bandits) Begin(first *learn.Turn) { b.passTo(0, first) }

func (b *bandits) Take(action int, turn *learn.Turn) {
	b.choices[b.who] = action
	b.passTo(b.who+1, turn)
}

func (b *bandits) passTo(who int, turn *learn.Turn) {
	if who == len(b.agents) {
		turn.State, turn.Next = learn.End, learn.End
		return
	}
	b.who = who
	*turn = learn.Turn{Agent: &b.agents[who], Action: b.choices[who], Blocked: learn.Only(2)}
	switch turn.Action {
	case learn.End:
		turn.State = learn.End
	case who:
		turn.Reward = 1
	}
}

func TestEachAgentOfAGroupLearnsFromItsOwnActions(t *testing.T) {
	b := &bandits{choices: []int{learn.End, learn.End}}
	for range b.choices {
		table := gridtest.Must(learn.NewTable(1, 3, 7))
		b.agents = append(b.agents, learn.Agent{Table: table, Rule: learn.QUpdate, Alpha: 1, Gamma: 0.5, Epsilon: 0.5})
	}
	var group learn.Group
	source := random.New(1, 0)
	for range 1000 {
		group.PlayRound(b, source)
	}
	// The paid action is worth 1 / (1 − γ), and the other γ times that. The blocked one is never tried, nor counted on.
	for who, want := range [][]float64{{2, 1, 7}, {1, 2, 7}} {
		if got := b.agents[who].Table.Row(0); !slices.Equal(got, want) {
			t.Errorf("agent %d has learned %v, want %v", who, got, want)
		}
	}
}

func TestARoundInWhichNobodyActsIsEmpty(t *testing.T) {
	source := random.New(1, 0)
	before := *source
	new(learn.Group).PlayRound(&bandits{}, source)
	if *source != before {
		t.Error("an action was drawn")
	}
}
