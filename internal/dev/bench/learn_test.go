package bench

import (
	"fmt"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

func gridTrainer(tiles *grid.Grid, method learn.Method) (*learn.Trainer, *gridworld.Env) {
	g, start, goal := across(tiles, grid.Four)
	env := gridtest.Must(gridworld.New(g, start, goal, gridworld.Cost, nil))
	table := gridtest.Must(gridworld.NewTable(g))
	config := learn.Config{Method: method, Gamma: 1, Epsilon: 0.2}
	trainer := gridtest.Must(learn.NewTrainer(env, table, config, random.New(1, 0)))
	return trainer, env
}

// BenchmarkQSteps takes ten million ε-greedy steps from a fresh table, beside the same loop written out for one grid.
func BenchmarkQSteps(b *testing.B) {
	const steps = 10_000_000
	tiles := maps.Terrain(square(32), 77)
	b.Run("general", func(b *testing.B) {
		for b.Loop() {
			trainer, _ := gridTrainer(tiles, learn.QLearning)
			for left := steps; left > 0; {
				left -= trainer.Play(left)
			}
		}
		rate(b, b.N*steps, "steps")
	})
	b.Run("inlined", func(b *testing.B) {
		_, env := gridTrainer(tiles, learn.QLearning)
		const tileCount = 32 * 32
		const end = tileCount // the state after the goal, whose values stay 0
		var next [tileCount + 1][4]int32
		var reward [tileCount + 1][4]float64
		for s := range tileCount {
			for a := range 4 {
				to, r := env.Step(s, a, nil)
				if to == learn.End {
					to = end
				}
				next[s][a] = int32(to)
				reward[s][a] = r
			}
		}
		for b.Loop() {
			var q [tileCount + 1][4]float64
			for s := range tileCount {
				q[s] = [4]float64{100, 100, 100, 100}
			}
			source := random.New(1, 0)
			starts := env.Starts()
			s := starts[0]
			// This is Q-learning with α = γ = 1. One random number serves twice: its low bits choose an action,
			// and unless its high half says to explore, which it does one time in five, a better one replaces that.
			for range steps {
				bits := source.Uint64()
				a := bits & 3
				row := &q[s]
				for k := uint64(1); k < 4 && bits>>32 >= 1<<32/5; k++ {
					if other := (bits + k) & 3; row[other] > row[a] {
						a = other
					}
				}
				to := next[s][a]
				row[a] = reward[s][a] + max(q[to][0], q[to][1], q[to][2], q[to][3])
				s = to
				if s == end {
					s = starts[source.IntN(len(starts))]
				}
			}
		}
		rate(b, b.N*steps, "steps")
	})
}

func BenchmarkTimeToOptimum(b *testing.B) {
	for _, method := range []learn.Method{learn.QLearning, learn.Sweeping} {
		for _, side := range []int{32, 128, 512} {
			b.Run(fmt.Sprint(method, "/", side), func(b *testing.B) {
				tiles := maps.Terrain(square(side), 77)
				for b.Loop() {
					trainer, _ := gridTrainer(tiles, method)
					trainer.Finish(nil)
					_, steps := trainer.Counts()
					b.ReportMetric(float64(steps), "steps")
				}
			})
		}
	}
}
