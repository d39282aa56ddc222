package bench

import (
	"context"
	"fmt"
	"testing"
	"time"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners/mapf"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// BenchmarkPlannedSwarm times the first solution, distance tables included, and refines it for five seconds.
func BenchmarkPlannedSwarm(b *testing.B) {
	for _, c := range []struct {
		name             string
		scenario, agents int
	}{
		{name: "random-32-32-20", scenario: 1, agents: 400},
		{name: "room-64-64-8", scenario: 1, agents: 400},
		{name: "warehouse-10-20-10-2-1", scenario: 1, agents: 400},
		{name: "warehouse-20-40-10-2-2", scenario: 1, agents: 1000},
		{name: "den520d", scenario: 1, agents: 1000},
		{name: "random-32-32-10", scenario: 2, agents: 400},
		{name: "maze-32-32-2", scenario: 2, agents: 200},
		{name: "empty-32-32", scenario: 2, agents: 500},
	} {
		b.Run(c.name, func(b *testing.B) {
			tiles, queries := publicTask(b, "mapf", c.name+".map", fmt.Sprint(c.name, "-random-", c.scenario, ".scen"))
			trips := make([]mapf.Trip, c.agents)
			for i := range trips {
				trips[i] = mapf.Trip{Start: tiles.Cell(queries[i].Start), Goal: tiles.Cell(queries[i].Goal)}
			}
			var planner *mapf.Planner
			ratio := func() float64 { return float64(planner.Costs().Sum) / float64(planner.Costs().LowerBound) }
			sum := 0.0
			var began time.Time
			for seed := uint64(0); b.Loop(); seed++ {
				planner = gridtest.Must(mapf.New(grid.NewGraph(tiles, grid.Four), trips, random.New(seed, 0)))
				began = time.Now()
				ctx, cancel := context.WithTimeout(b.Context(), 30*time.Second)
				outcome := planner.Solve(ctx, nil)
				cancel()
				if outcome != mapf.Solved {
					b.Fatal("no plan")
				}
				sum += ratio()
			}
			b.ReportMetric(sum/float64(b.N), "first/bound")
			ctx, cancel := context.WithDeadline(b.Context(), began.Add(5*time.Second))
			defer cancel()
			if err := planner.Refine(ctx, nil); err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(ratio(), "refined/bound")
		})
	}
}
