package bench

import (
	"fmt"
	"math"
	"runtime"
	"sync"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/sim/ctmc"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/spn"
	"pathlab/sim/walk"
)

func rate(b *testing.B, units int, name string) {
	b.ReportMetric(float64(units)/b.Elapsed().Seconds()/1e6, "M"+name+"/s")
}

// dimerise makes runs of DSMTS 003-02 to t = 50, and returns their events.
func dimerise(runs int, source *random.Source) (events int) {
	sim := gridtest.Must(spn.NewSimulator(spn.Net{Places: 2, Transitions: []spn.Transition{
		{Consumes: spn.Multiset{0, 0}, Produces: spn.Multiset{1}, Rate: spn.MassAction(0.0002)},
		{Consumes: spn.Multiset{1}, Produces: spn.Multiset{0, 0}, Rate: spn.MassAction(0.004)},
	}}))
	start := map[spn.Place]int{0: 1000}
	for range runs {
		if sim.Reset(start, source) != nil || sim.RunUntil(50) != nil {
			panic("the net failed")
		}
		events += sim.Events()
	}
	return events
}

func BenchmarkPetriNet(b *testing.B) {
	for _, cores := range []int{1, min(2, runtime.NumCPU())} {
		b.Run(fmt.Sprint("cores=", cores), func(b *testing.B) {
			events := make([]int, cores+1)
			for b.Loop() {
				var group sync.WaitGroup
				for core := range cores {
					group.Go(func() { events[core] += dimerise(5000, random.New(1, uint64(core))) })
				}
				group.Wait()
			}
			rate(b, events[0]+events[1], "events")
		})
	}
}

// BenchmarkFields makes the distance fields of one batch of goals on terrain, by a search for each and by sweeping.
func BenchmarkFields(b *testing.B) {
	g := grid.NewGraph(maps.Terrain(grid.Size{W: 256, H: 256}, 1), grid.Four)
	start, _, _ := g.FarApart()
	land := g.Region(g.Cell(start))
	goals := make([]grid.Cell, planners.FieldsPerBatch)
	for i := range goals {
		goals[i] = land[i*len(land)/len(goals)]
	}
	builder := gridtest.Must(planners.NewFieldBuilder(g, grid.TerrainCost, nil))
	b.Run("searching", func(b *testing.B) {
		for b.Loop() {
			for _, goal := range goals {
				gridtest.Must(builder.Build(goal))
			}
		}
	})
	b.Run("sweeping", func(b *testing.B) {
		for b.Loop() {
			gridtest.Must(builder.BuildAll(goals))
		}
	})
}

// BenchmarkSwarm runs the first events of a swarm on the large warehouse, beside a loop that recomputes every rate.
func BenchmarkSwarm(b *testing.B) {
	tiles, queries := publicTask(b, "mapf", "warehouse-20-40-10-2-2.map", "warehouse-20-40-10-2-2-10000agents-1.scen")
	model := &walk.Model{Graph: grid.NewGraph(tiles, grid.Four), Beta: 2}
	builder := gridtest.Must(planners.NewFieldBuilder(model.Graph, model.Metric, nil))
	agents := make([]walk.Agent, 10_000)
	for i := range agents {
		goal := tiles.Cell(queries[i].Goal)
		oracle := gridtest.Must(builder.Build(goal))
		agents[i] = walk.Agent{Start: tiles.Cell(queries[i].Start), Goal: goal, Oracle: oracle}
	}
	for _, n := range []int{100, 10_000} {
		b.Run(fmt.Sprint("dap/", n), func(b *testing.B) {
			events := 0
			for b.Loop() {
				source := random.New(1, uint64(events))
				swarm := gridtest.Must(walk.NewSwarm(model, agents[:n], walk.SwarmConfig{}, source))
				for i := 0; i < 200*n && !math.IsInf(swarm.Next(), 1); i++ {
					gridtest.Must(swarm.Step())
					events++
				}
			}
			rate(b, events, "events")
		})
		b.Run(fmt.Sprint("recompute/", n), func(b *testing.B) {
			source := random.New(1, 0)
			at := make([]grid.Cell, n)
			taken := make([]bool, tiles.Cells())
			for i := range at {
				at[i] = agents[i].Start
				taken[at[i]] = true
			}
			var options []walk.Option
			var rates []float64
			var movers []int
			for b.Loop() {
				options = options[:0]
				rates = rates[:0]
				movers = movers[:0]
				total := 0.0
				for i := range at {
					options = model.Options(options, at[i], agents[i].Oracle)
					for _, option := range options[len(rates):] { // the ones just added
						moveRate := option.Rate * gridtest.Indicator(!taken[option.To])
						rates = append(rates, moveRate)
						movers = append(movers, i)
						total += moveRate
					}
				}
				chosen, _ := ctmc.Locate(rates, source.Float64()*total)
				move := options[chosen]
				taken[move.From] = false
				taken[move.To] = true
				at[movers[chosen]] = move.To
			}
			rate(b, b.N, "events")
		})
	}
}
