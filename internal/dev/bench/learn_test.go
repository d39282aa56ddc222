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
	world := gridtest.Must(gridworld.New(g, start, goal, gridworld.Cost, nil))
	table := gridtest.Must(gridworld.NewTable(g))
	return gridtest.Must(learn.NewTrainer(world, table, learn.Config{Method: method, Gamma: 1, Epsilon: 0.2}, random.New(1, 0))), world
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
		_, world := gridTrainer(tiles, learn.QLearning)
		var next [1025][4]int32
		var reward [1025][4]float64
		for pair := range 4096 {
			to, r := world.Step(pair/4, pair%4, nil)
			next[pair/4][pair%4], reward[pair/4][pair%4] = int32(to+1025)%1025, r
		}
		for b.Loop() {
			var q [1025][4]float64
			for s := range 1024 {
				q[s] = [4]float64{100, 100, 100, 100}
			}
			source, starts, s := random.New(1, 0), world.Starts(), world.Starts()[0]
			for range steps {
				dice := source.Uint64()
				a, row := dice&3, &q[s]
				for k := uint64(1); k < 4 && dice>>32 >= 1<<32/5; k++ {
					if other := (dice + k) & 3; row[other] > row[a] {
						a = other
					}
				}
				to := next[s][a]
				row[a] = reward[s][a] + max(q[to][0], q[to][1], q[to][2], q[to][3])
				if s = to; s == 1024 {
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
