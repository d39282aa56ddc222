package walk_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/dap"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/walk"
)

func newSwarm(m *walk.Model, agents []walk.Agent, run int) *walk.Swarm {
	return gridtest.Must(walk.NewSwarm(m, agents, walk.SwarmConfig{}, random.New(1, uint64(run))))
}

// finish returns the rest of a swarm's events.
func finish(swarm *walk.Swarm) (events []walk.Event) {
	for !math.IsInf(swarm.Next(), 1) {
		events = append(events, gridtest.Must(swarm.Step()))
	}
	return events
}

func TestATrapHoldsTwentyTimesAsLongAsGrass(t *testing.T) {
	m := modelOf(",,,^^^,")
	for start, want := range map[grid.Cell]float64{1: 0.1, 4: 2} {
		agents := []walk.Agent{agent(m, start, 6)}
		var holds []float64
		for run := range 5000 {
			holds = append(holds, newSwarm(m, agents, run).Next())
		}
		gridtest.MeanIs(t, m.Graph.Tile(start).String(), holds, want)
	}
}

func TestALoneAgentInASwarmTakesTheExpectedTime(t *testing.T) {
	p := mixedProblem()
	g, start, goal := p.Graph()
	m := &walk.Model{Graph: g, Beta: 2}
	agents := []walk.Agent{agent(m, start, goal)}
	times := make([]float64, 10_000)
	for run := range times {
		swarm := newSwarm(m, agents, run)
		for swarm.Arrived() == 0 {
			times[run] = gridtest.Must(swarm.Step()).Time
		}
	}
	gridtest.MeanIs(t, "time to the goal", times, denseTime(p, m))
}

// With so strong a pull the agent never steps back, so it takes 9 steps of 0.2 each from the time of the change.
func TestANewBiasCountsFromItsTimeOn(t *testing.T) {
	m := modelOf("..........")
	m.Beta = 0
	agents := []walk.Agent{agent(m, 0, 9)}
	var times []float64
	for run := range 2000 {
		swarm := newSwarm(m, agents, run)
		now := swarm.Next() / 2
		if err := swarm.SetBias(now, walk.Balanced, 100); err != nil {
			t.Fatal(err)
		}
		events := finish(swarm)
		times = append(times, events[len(events)-1].Time-now)
	}
	gridtest.MeanIs(t, "time to the goal", times, 1.8)
}

func TestASwarmIgnoresLaterEditsAndRefusedChanges(t *testing.T) {
	m := modelOf(".....", ".....")
	agents := []walk.Agent{agent(m, 0, 9), agent(m, 4, 5)}
	want := finish(newSwarm(m, agents, 0))
	swarm := newSwarm(m, agents, 0)
	m.Beta = 50
	agents[0].Goal = 1
	fails(t, swarm.SetBias(0, walk.Balanced, math.Inf(1)), "must be finite")
	fails(t, swarm.SetBias(-1, walk.Classic, 9), "cannot change at time")
	if got := finish(swarm); !slices.Equal(got, want) {
		t.Errorf("%d events, which differ from the %d of the swarm left alone", len(got), len(want))
	}
	if _, err := swarm.Step(); !errors.Is(err, dap.ErrNoEvent) {
		t.Errorf("a step after the end gave %v", err)
	}
}

func TestABadSwarmIsAnError(t *testing.T) {
	m := modelOf("...")
	agents := []walk.Agent{agent(m, 0, 1), agent(m, 0, 2)}
	_, err := walk.NewSwarm(m, agents, walk.SwarmConfig{}, random.New(1, 0))
	fails(t, err, "agents 0 and 1 both start on 0,0")
	_, err = walk.NewSwarm(m, agents[:1], walk.SwarmConfig{Arrival: 7}, random.New(1, 0))
	fails(t, err, "arrival 7")
	_, err = walk.NewSwarm(m, agents[:1], walk.SwarmConfig{}, nil)
	fails(t, err, "random source")
}

// replay follows a swarm's events by the reference's rules.
type replay struct {
	problem gridtest.Problem
	graph   *grid.Graph
	agents  []walk.Agent
	swarm   *walk.Swarm
	holder  map[grid.Pos]int // the agent on each tile
}

func drawReplay(t *rapid.T) *replay {
	p := gridtest.Random(t)
	g, start, _ := p.Graph()
	m := drawModel(t, g, 0, 2, 100)
	region := g.Region(start)
	starts := rapid.Permutation(region).Draw(t, "starts")
	goals := rapid.Permutation(region).Draw(t, "goals")
	config := walk.SwarmConfig{
		Arrival: rapid.SampledFrom([]walk.Arrival{walk.Leave, walk.Stay}).Draw(t, "arrival"),
		MakeWay: rapid.Bool().Draw(t, "make way"),
	}
	r := &replay{problem: p, graph: g, holder: map[grid.Pos]int{}}
	for i := range rapid.IntRange(1, len(region)).Draw(t, "agents") {
		r.agents = append(r.agents, agent(m, starts[i], goals[i]))
		if starts[i] != goals[i] || config.Arrival == walk.Stay {
			r.holder[g.Pos(starts[i])] = i
		}
	}
	source := random.New(rapid.Uint64().Draw(t, "seed"), 0)
	r.swarm = gridtest.Must(walk.NewSwarm(m, r.agents, config, source))
	return r
}

// checkMove fails unless a move is legal, is made by the agent on its tile, and ends on an empty one.
func (r *replay) checkMove(t *rapid.T, e walk.Event) {
	from, to := r.graph.Pos(e.Move.From), r.graph.Pos(e.Move.To)
	r.problem.Start, r.problem.Goal = from, to
	path := grid.Path{Start: e.Move.From, Moves: []grid.Move{e.Move}}
	r.problem.Walk(t, path.Tiles(r.graph.Size))
	mover, present := r.holder[from]
	delete(r.holder, from)
	_, taken := r.holder[to]
	if taken || !present || mover != e.Agent {
		t.Fatalf("agent %d moved from %v to %v among %v", e.Agent, from, to, r.holder)
	}
	if !r.swarm.Gone(e.Agent) {
		r.holder[to] = e.Agent
	}
}

// checkStuck fails if an agent on its way has a free tile to go to, as it would if its rates had not been updated.
func (r *replay) checkStuck(t *rapid.T) {
	for at, i := range r.holder {
		for _, step := range r.problem.Steps(at) {
			_, taken := r.holder[step.To]
			awaited := !r.swarm.AtGoal(i) && !r.swarm.Unsolvable(i)
			if !taken && awaited && r.graph.Reachable(r.graph.Cell(step.To), r.agents[i].Goal) {
				t.Fatalf("stuck, although agent %d could move to %v", i, step.To)
			}
		}
	}
}

func TestReplayedSwarmsKeepTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawReplay(t)
		clock := 0.0
		for range 2000 {
			if math.IsInf(r.swarm.Next(), 1) {
				r.checkStuck(t)
				return
			}
			e := gridtest.Must(r.swarm.Step())
			if !(e.Time >= clock) {
				t.Fatalf("time went from %v to %v", clock, e.Time)
			}
			clock = e.Time
			if e.Action == walk.Moved {
				r.checkMove(t, e)
			}
		}
	})
}
