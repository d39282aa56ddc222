package learn_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pathlab/learn"
	"pathlab/sim/random"
)

// board is a toy-text task of Gymnasium's kind: S start, G goal, H a hole that ends the episode, C the cliff.
type board struct {
	rows     []string
	slippery bool
}

var (
	lake4 = board{[]string{"SFFF", "FHFH", "FFFH", "HFFG"}, true}
	lake8 = board{[]string{"SFFFFFFF", "FFFFFFFF", "FFFHFFFF", "FFFFFHFF", "FFFHFFFF", "FHHFFFHF", "FHFFHFHF", "FFFHFFFG"}, true}
	cliff = board{[]string{"FFFFFFFFFFFF", "FFFFFFFFFFFF", "FFFFFFFFFFFF", "SCCCCCCCCCCG"}, false}
)

func (b board) Size() (states, actions int) { return len(b.rows) * len(b.rows[0]), 4 }
func (b board) home() int                   { return strings.Index(strings.Join(b.rows, ""), "S") }

func (b board) Starts() []int32 {
	starts := []int32{int32(b.home())}
	for i, tile := range strings.Join(b.rows, "") {
		if tile == 'F' {
			starts = append(starts, int32(i))
		}
	}
	return starts
}

func (b board) Outcomes(dst []learn.Outcome, state, action int) []learn.Outcome {
	turns, w := []int{0}, len(b.rows[0])
	if b.slippery {
		turns = []int{3, 0, 1}
	}
	for _, turn := range turns {
		step := [4][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}[(action+turn)%4]
		x, y := max(0, min(state%w+step[0], w-1)), max(0, min(state/w+step[1], len(b.rows)-1))
		o := learn.Outcome{Chance: 1 / float64(len(turns)), Next: y*w + x}
		if !b.slippery {
			o.Reward = -1
		}
		switch tile := b.rows[y][x]; {
		case tile == 'C':
			o.Next, o.Reward = b.home(), -100
		case tile == 'G' && b.slippery:
			o.Next, o.Reward = learn.End, 1
		case tile == 'G' || tile == 'H':
			o.Next = learn.End
		}
		dst = append(dst, o)
	}
	return dst
}

// sampled lists every action's outcomes once.
type sampled struct {
	board
	outcomes [][]learn.Outcome
}

func (b board) env() sampled {
	s := sampled{board: b}
	for states, _ := b.Size(); len(s.outcomes) < 4*states; {
		s.outcomes = append(s.outcomes, b.Outcomes(nil, len(s.outcomes)/4, len(s.outcomes)%4))
	}
	return s
}

func (s sampled) Step(state, action int, source *random.Source) (int, float64) {
	return learn.Sample(s.outcomes[4*state+action], source)
}

func TestPublishedValues(t *testing.T) {
	for name, task := range map[string]struct {
		board
		values [3]float64
	}{
		"FrozenLake 4×4": {lake4, [3]float64{0.068890905, 0.542025932, 0.823529412}},
		"FrozenLake 8×8": {lake8, [3]float64{0.006411114, 0.414640362, 1}},
		"CliffWalking":   {cliff, [3]float64{-7.458134172, -12.247897700, -13}},
	} {
		for i, gamma := range []float64{0.9, 0.99, 1} {
			t.Run(fmt.Sprint(name, " γ=", gamma), func(t *testing.T) {
				t.Parallel()
				want := task.values[i]
				if got := learn.ValueIteration(task, gamma).Value(task.home()); math.Abs(got-want) > 1e-9 {
					t.Errorf("value iteration gives %.9f, want %.9f", got, want)
				}
				for seed := range uint64(3) {
					states, actions := task.Size()
					config := learn.Config{Gamma: gamma, Epsilon: 0.2, Noisy: task.slippery, Stages: 11}
					if task.slippery && gamma == 1 {
						config.Haste = 1
					}
					trainer := learn.NewTrainer(task.env(), learn.NewTable(states, actions, 0), config, random.New(seed, 0))
					trainer.Finish()
					if got := learn.Evaluate(task, trainer.Table.Greedy, gamma, nil)[task.home()]; !(math.Abs(got/want-1) <= 0.01) {
						t.Errorf("seed %d: the learned policy is worth %v, want %v", seed, got, want)
					}
				}
			})
		}
	}
}

func TestPolicyIterationAgreesWithThePublishedValue(t *testing.T) {
	if got := learn.PolicyIteration(lake8, make([]int, 64), 0.99, nil)[0]; math.Abs(got-0.414640362) > 1e-9 {
		t.Error(got)
	}
}

func TestATableAlwaysKnowsItsBest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		actions := rapid.SampledFrom([]int{1, 4, 11, learn.MaxActions}).Draw(t, "actions")
		table, want := learn.NewTable(1, actions, 1), slices.Repeat([]float64{1}, actions)
		for range 30 {
			a, target := rapid.IntRange(0, actions-1).Draw(t, "action"), float64(rapid.IntRange(0, 2).Draw(t, "target"))
			alpha := rapid.SampledFrom([]float64{0.5, 1}).Draw(t, "alpha")
			table.Update(0, a, target, alpha)
			want[a] += alpha * (target - want[a])
			_, best := table.Best(0, learn.All(actions))
			if pick := best.Pick(rapid.Uint32().Draw(t, "dice")); !slices.Equal(table.Row(0), want) || table.Value(0) != slices.Max(want) ||
				table.Greedy(0) != slices.Index(want, slices.Max(want)) || want[pick] != slices.Max(want) {
				t.Fatalf("%v has the best %v at %d", table.Row(0), table.Value(0), table.Greedy(0))
			}
		}
	})
}

func TestExplorationAndTiesAreEven(t *testing.T) {
	const n = 200_000
	for _, actions := range []int{4, 11} {
		counts, source := make([]float64, actions), random.New(1, 0)
		for range n {
			counts[learn.Explore(learn.All(actions), 0b1010, 0.2, source)]++
		}
		for a, count := range counts {
			if p := 0.2/float64(actions) + 0.4*float64(int(0b1010)>>a&1); math.Abs(count-n*p) > 4*math.Sqrt(n*p*(1-p)) {
				t.Errorf("action %d of %d has the share %v, want %v", a, actions, count/n, p)
			}
		}
	}
}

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
