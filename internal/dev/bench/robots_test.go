package bench

import (
	"fmt"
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

var floorPlans = []string{"basement_hallways_5cm.png", "cave.png", "synthetic.map.png", "hm3d_1.png"}

// floorPlanTask takes a triangle between the default ends of a public floor plan.
func floorPlanTask(tb testing.TB, name string, config robot.Config) *robot.Task {
	image := gridtest.Must(os.ReadFile(gridtest.Data(tb, "png", name)))
	m := gridtest.Must(maps.ReadImage(image, maps.ImageOptions{Cell: 1, Threshold: 128}))
	field := robot.NewField(m.Grid, nil)
	triangle := gridtest.Must(robot.NewFormation(robot.Triangle, 3, 50))
	start, goal, err := robot.DefaultEnds(field, triangle, config, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return gridtest.Must(robot.NewTask(field, triangle, config, start, goal, nil))
}

// posesOf lists every robot's pose at every tick of twenty episodes of [robot.Follow].
func posesOf(task *robot.Task) (poses []robot.Pose) {
	var e robot.Episode
	for episode := range uint64(20) {
		e.Reset(task, random.New(1, episode), robot.Jittered)
		for follow := robot.NewFollow(&e); !e.Done(); follow.Tick() {
			poses = append(poses, e.Poses...)
		}
	}
	return poses
}

// BenchmarkRays scans from the poses that robots really take, with the default fan and with a lidar.
func BenchmarkRays(b *testing.B) {
	lidar := robot.DefaultConfig()
	lidar.Rays, lidar.Fan = 360, 360
	for _, name := range floorPlans {
		for _, config := range []robot.Config{robot.DefaultConfig(), lidar} {
			b.Run(fmt.Sprintf("%s/rays=%d", name, config.Rays), func(b *testing.B) {
				poses := posesOf(floorPlanTask(b, name, robot.DefaultConfig()))
				task := floorPlanTask(b, name, config)
				var ranges []float64
				for b.Loop() {
					for _, pose := range poses {
						ranges = task.Scan(ranges[:0], pose, nil)
					}
				}
				per(b, b.N*len(poses)*config.Rays, "ray")
			})
		}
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
