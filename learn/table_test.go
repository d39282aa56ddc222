package learn_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/sim/random"
)

func TestATableAlwaysKnowsItsBest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		actions := rapid.SampledFrom([]int{1, 4, 11, learn.MaxActions}).Draw(t, "actions")
		table := gridtest.Must(learn.NewTable(1, actions, 1))
		agent := learn.Agent{Table: table}
		source := random.New(rapid.Uint64().Draw(t, "seed"), 0)
		want := slices.Repeat([]float64{1}, actions)
		for range 30 {
			action := rapid.IntRange(0, actions-1).Draw(t, "action")
			reward := float64(rapid.IntRange(0, 2).Draw(t, "reward"))
			agent.Alpha = rapid.SampledFrom([]float64{0.5, 1}).Draw(t, "alpha")
			learn.QUpdate(&agent, 0, action, reward, learn.End, 0)
			want[action] += agent.Alpha * (reward - want[action])

			best := slices.Max(want)
			if !slices.Equal(table.Row(0), want) {
				t.Fatalf("%v, want %v", table.Row(0), want)
			}
			if table.Value(0) != best || table.Greedy(0) != slices.Index(want, best) {
				t.Fatalf("%v has the best %v at %d", table.Row(0), table.Value(0), table.Greedy(0))
			}
			if chosen := agent.Act(0, learn.All(actions), source); want[chosen] != best {
				t.Fatalf("of %v it chose %d", want, chosen)
			}
		}
	})
}

func TestATableRefusesWhatItCannotHold(t *testing.T) {
	for _, size := range [][2]int{{1, 0}, {1, learn.MaxActions + 1}, {-1, 4}} {
		if _, err := learn.NewTable(size[0], size[1], 0); err == nil {
			t.Errorf("the size %v was accepted", size)
		}
	}
	if _, err := learn.NewTable(1, 1, math.NaN()); err == nil {
		t.Error("an initial NaN was accepted")
	}
	table := gridtest.Must(learn.NewTable(1, 2, 0))
	for _, values := range [][]float64{{1}, {1, 2, 3}, {1, math.NaN()}, {1, math.Inf(1)}} {
		if table.Load(values) == nil || !table.Untried(0) {
			t.Errorf("%v was loaded", values)
		}
	}
}

func TestATableSharesNothingWithItsRowsOrWhatItLoaded(t *testing.T) {
	table := gridtest.Must(learn.NewTable(1, 2, 0))
	values := []float64{1, 2}
	if err := table.Load(values); err != nil {
		t.Fatal(err)
	}
	values[0] = 9
	table.Row(0)[0] = 9
	if table.Q(0, 0) != 1 || table.Greedy(0) != 1 {
		t.Error(table.Row(0))
	}
}
