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
			image := gridtest.Must(os.ReadFile(gridtest.Data(b, "png", name)))
			m := gridtest.Must(maps.ReadImage(image, maps.ImageOptions{Cell: 1, Threshold: 128}))
			field := robot.NewField(m.Grid, nil)
			source := random.New(1, 0)
			type ray struct{ from, direction robot.Vec }
			var rays []ray
			for len(rays) < 200_000 {
				at := robot.Vec{X: source.Between(0, float64(field.W)), Y: source.Between(0, float64(field.H))}
				if field.Clearance(at) > 0 {
					rays = append(rays, ray{from: at, direction: robot.Facing(source.Between(0, 2*math.Pi))})
				}
			}
			for b.Loop() {
				for i := range rays {
					field.Cast(rays[i].from, rays[i].direction, 100)
				}
			}
			per(b, b.N*len(rays), "ray")
		})
	}
}

func BenchmarkTraining(b *testing.B) {
	field := robot.NewField(maps.Arenas()[0].Make(maps.ArenaSize, 1), nil)
	triangle := gridtest.Must(robot.NewFormation(robot.Triangle, 3, 50))
	start := robot.Vec{X: 70, Y: 150}
	goal := robot.Vec{X: 730, Y: 150}
	task := gridtest.Must(robot.NewTask(field, triangle, robot.DefaultConfig(), start, goal, nil))
	for _, c := range []struct {
		kind                      formation.Learner
		worlds, cores, iterations int
	}{
		{kind: formation.Guided{}, worlds: 1, cores: 1, iterations: 1000},
		{kind: formation.Classic{}, worlds: 1, cores: 1, iterations: 300},
		{kind: formation.Guided{}, worlds: 3, cores: 2, iterations: 1000},
		{kind: formation.Guided{}, worlds: 8, cores: 1, iterations: 1000},
		{kind: formation.Guided{}, worlds: 8, cores: 2, iterations: 1000},
	} {
		b.Run(fmt.Sprintf("%v/worlds=%d/cores=%d", c.kind, c.worlds, c.cores), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(c.cores))
			ticks := 0
			for b.Loop() {
				team := formation.DefaultConfig(c.kind)
				config := worlds.Config{Team: team, Worlds: c.worlds, Schedule: c.iterations, Seed: 77}
				trainer := gridtest.Must(worlds.New(config, task))
				if err := trainer.Train(c.iterations, nil); err != nil {
					b.Fatal(err)
				}
				ticks += trainer.Ticks()
			}
			rate(b, ticks, "ticks")
		})
	}
}
