package swarm

import (
	"fmt"
	"math"
	"slices"
	"time"

	"pathlab/internal/mode"
	"pathlab/planners/mapf"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

const stepsPerSecond = 7

// planned is the swarm whose every move is planned in advance.
type planned struct {
	stage
	watched bool
	lens    lens
	dwell   dwell

	job      *mode.Job
	planner  *mapf.Planner
	outcome  mapf.Outcome
	costs    mapf.Costs
	first    mapf.Costs
	refining bool
	history  mode.Curve

	clock  float64 // in steps
	posed  int     // the step for which the crowd has been arranged
	places []grid.Cell
}

func newPlanned(t *task, watched bool) (*planned, error) {
	p := &planned{watched: watched}
	p.stage = stage{task: t, restart: p.begin}
	return p, p.begin()
}

func (p *planned) begin() error {
	p.Close()
	*p = planned{stage: p.stage, watched: p.watched, posed: -1}
	what := fmt.Sprintf("the distance tables of %s on this %v map", mode.Plural(len(p.trips), "agent"), p.graph.Size)
	for _, err := range []error{mapf.Suits(p.graph), p.checkDistinct(true), mode.CheckMemory(mapf.Bytes(p.graph.Size, len(p.trips)), what, "use fewer agents or a smaller map")} {
		if err != nil {
			return err
		}
	}
	if p.watched {
		p.crowd = newCrowd(p.task, false)
		p.crowd.glide = 1
	}
	p.job = mode.NewJob(p.solve)
	return nil
}

func (p *planned) solve(pause func()) (err error) {
	trips := make([]mapf.Trip, len(p.trips))
	for i := range trips {
		trips[i].Start, trips[i].Goal = p.ends(i)
	}
	// The limits are on the planner's own time, which in the window is only a part of each frame.
	spent, resumed := 0.0, time.Now()
	within := func(seconds float64) func() bool {
		return func() bool {
			spent += time.Since(resumed).Seconds()
			pause()
			resumed = time.Now()
			return spent < seconds
		}
	}
	if p.planner, err = mapf.New(p.graph, trips, random.New(uint64(p.world.Seed), firstRunStream)); err != nil {
		return err
	}
	p.outcome = p.planner.Solve(within(p.timeLimit))
	if p.first = p.planner.Costs(); p.outcome == mapf.Solved && p.refine > 0 {
		proceed, noted := within(spent+p.refine), -1.0
		p.refining = true
		p.planner.Refine(func() bool {
			if spent-noted > 0.02 {
				noted, p.costs = spent, p.planner.Costs()
				p.history.Add(spent, float64(p.costs.Sum))
			}
			return proceed()
		})
	}
	p.costs, p.refining = p.planner.Costs(), false
	return nil
}

func (p *planned) solved() bool { return p.job.Done() && p.outcome == mapf.Solved }

func (p *planned) Advance(seconds float64, slice mode.Slice) error {
	if p.watched {
		p.lens.aim(p.task)
	}
	err := mode.AdvanceInTurn(slice, p.job, p.lens.job)
	if p.solved() { // a long plan plays faster, so that none takes over twenty seconds
		p.clock = min(p.clock+seconds*max(stepsPerSecond, float64(p.costs.Makespan)/20), float64(p.costs.Makespan))
	}
	return err
}

func (p *planned) Step() error {
	if p.solved() {
		p.clock = min(math.Floor(p.clock)+1, float64(p.costs.Makespan))
	}
	return nil
}

func (p *planned) Position() (float64, bool) {
	return p.clock / float64(max(1, p.costs.Makespan)), p.solved()
}

func (p *planned) Seek(share float64) { p.clock = share * float64(p.costs.Makespan) }

func (p *planned) Status() mode.Status {
	if !p.job.Done() {
		return mode.Status{Phase: "Planning", Progress: mode.Unknown, Busy: true}
	}
	return mode.Status{Phase: "Walking", Progress: mode.Unknown, Done: p.clock >= float64(p.costs.Makespan), Busy: !p.lens.job.Done()}
}

func (p *planned) Close() {
	p.job.Stop()
	p.lens.job.Stop()
}

// pose arranges the crowd for the step that the clock is in, with the steps before it as trails.
func (p *planned) pose() {
	step := int(math.Ceil(p.clock))
	if step == p.posed {
		return
	}
	if step < p.posed {
		p.dwell = dwell{}
	}
	for ; p.heatmap == timeHeat && p.dwell.steps < step; p.dwell.steps++ {
		for agent := range p.trips {
			if p.dwell.steps < p.planner.Arrival(agent) {
				p.dwell.add(p.graph.Size, p.planner.At(agent, p.dwell.steps), 1)
			}
		}
	}
	memory := 1
	if p.posed = step; len(p.trips) <= 4*mostDecorated {
		memory = trailSize
	}
	// Each path is a cache miss, and in a loop that does nothing else the misses overlap.
	first := max(0, step-memory)
	p.places = slices.Grow(p.places[:0], len(p.trips))[:len(p.trips)]
	for agent := range p.places {
		p.places[agent] = p.planner.At(agent, first)
	}
	for agent, at := range p.places {
		p.crowd.members[agent] = member{move: grid.Move{From: at, Via: at, To: at, Dir: grid.South}, still: true}
		for t := first; t < step; t++ {
			if move, ok := p.graph.Between(p.planner.At(agent, t), p.planner.At(agent, t+1)); ok {
				p.crowd.move(agent, move, float64(t))
			}
		}
	}
}

func (p *planned) Draw(v *mode.View) {
	if p.solved() {
		p.pose()
	}
	p.drawGround(v, p.lens.field, &p.dwell)
	p.crowd.draw(v, p.clock)
}

func (p *planned) Inspect(at grid.Pos) []mode.Figure { return p.inspect(at, p.lens.field, &p.dwell) }
