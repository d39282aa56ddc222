package bench

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/maps"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// BenchmarkRays casts rays of 100 px from random free points, in random directions.
func BenchmarkRays(b *testing.B) {
	for _, name := range []string{"basement_hallways_5cm.png", "cave.png", "synthetic.map.png", "hm3d_1.png"} {
		b.Run(name, func(b *testing.B) {
			m := gridtest.Must(maps.ReadImage(gridtest.Must(os.ReadFile(gridtest.Data(b, "png", name))), maps.ImageOptions{Cell: 1, Threshold: 128}))
			field, source := robot.NewField(m.Grid, nil), random.New(1, 0)
			var rays [][2]robot.Vec
			for len(rays) < 200_000 {
				if at := (robot.Vec{X: source.Between(0, float64(field.W)), Y: source.Between(0, float64(field.H))}); field.Clearance(at) > 0 {
					rays = append(rays, [2]robot.Vec{at, robot.Facing(source.Between(0, 2*math.Pi))})
				}
			}
			for b.Loop() {
				for i := range rays {
					field.Cast(rays[i][0], rays[i][1], 100)
				}
			}
			per(b, b.N*len(rays), "ray")
		})
	}
}

func BenchmarkTraining(b *testing.B) {
	field := robot.NewField(maps.Arenas()[0].Make(maps.ArenaSize, 1), nil)
	task := gridtest.Must(robot.NewTask(field, gridtest.Must(robot.NewFormation(robot.Triangle, 3, 50)), robot.DefaultConfig(), robot.Vec{X: 70, Y: 150}, robot.Vec{X: 730, Y: 150}, nil))
	for _, c := range []struct {
		kind                      formation.Learner
		worlds, cores, iterations int
	}{{formation.Guided{}, 1, 1, 1000}, {formation.Classic{}, 1, 1, 300}, {formation.Guided{}, 3, 2, 1000}, {formation.Guided{}, 8, 1, 1000}, {formation.Guided{}, 8, 2, 1000}} {
		b.Run(fmt.Sprintf("%v/worlds=%d/cores=%d", c.kind, c.worlds, c.cores), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(c.cores))
			ticks := 0
			for b.Loop() {
				trainer := gridtest.Must(worlds.New(worlds.Config{Team: formation.DefaultConfig(c.kind), Worlds: c.worlds, Schedule: c.iterations, Seed: 77}, task))
				if err := trainer.Train(c.iterations, nil); err != nil {
					b.Fatal(err)
				}
				ticks += trainer.Ticks()
			}
			rate(b, ticks, "ticks")
		})
	}
}
