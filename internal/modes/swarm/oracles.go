package swarm

import (
	"fmt"
	"maps"
	"runtime"
	"slices"

	"pathlab/internal/job"
	"pathlab/internal/view/spell"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/walk"
	"pathlab/sim/work"
)

func (t *task) metric() grid.Metric {
	if t.oracle == bfsOracle || t.coordinator == lacam {
		return grid.MoveCount
	}
	return grid.TerrainCost
}

// fields keeps one distance field for each goal, for as long as the map stays the same.
type fields struct {
	graph  *grid.Graph
	byGoal map[grid.Cell]*planners.Field
}

// keepNeeded drops the fields that the task no longer needs, and returns the goals that lack one.
func (f *fields) keepNeeded(t *task) (missing []grid.Cell) {
	if f.graph != t.graph {
		*f = fields{graph: t.graph}
	}
	needed := map[grid.Cell]*planners.Field{}
	for agent := range t.trips {
		_, goal := t.ends(agent)
		needed[goal] = f.byGoal[goal]
	}
	f.byGoal = needed
	return slices.DeleteFunc(slices.Sorted(maps.Keys(needed)), func(goal grid.Cell) bool { return needed[goal] != nil })
}

// measure makes the fields that the task's goals lack, on all cores.
func (f *fields) measure(t *task, within *job.Job, yield work.Yield) error {
	missing := f.keepNeeded(t)
	if len(missing) == 0 {
		return nil
	}
	first, err := planners.NewField(t.graph, t.metric(), missing[0], yield) // it shows what they will all take
	if err != nil {
		return err
	}
	goals := len(f.byGoal)
	what := fmt.Sprintf("the distance fields of %s on this %v map", spell.Plural(goals, "goal"), t.graph.Size)
	if err := job.CheckMemory(int64(first.Bytes())*int64(goals), what, useFewer); err != nil {
		return err
	}
	f.byGoal[missing[0]] = first
	missing = missing[1:]

	// The batches are of equal size, and there is one for each core at least.
	count := max((len(missing)+planners.FieldsPerBatch-1)/planners.FieldsPerBatch, runtime.GOMAXPROCS(0))
	batch := func(i int) []grid.Cell { return missing[i*len(missing)/count : (i+1)*len(missing)/count] }
	made := make([][]*planners.Field, count)
	err = within.Parallel(count, func(yield work.Yield) job.Worker {
		builder, err := planners.NewFieldBuilder(t.graph, t.metric(), yield)
		return func(i int) error {
			if err == nil {
				made[i], err = builder.BuildAll(batch(i))
			}
			return err
		}
	})
	for i, fields := range made {
		for j, field := range fields {
			f.byGoal[batch(i)[j]] = field
		}
	}
	return err
}

const useFewer = "use fewer agents or a smaller map"

// walkers gives each trip its oracle. On-demand oracles are for one goroutine, so each caller gets its own.
func (f *fields) walkers(t *task, yield work.Yield) ([]walk.Agent, error) {
	agents := make([]walk.Agent, len(t.trips))
	for i := range agents {
		start, goal := t.ends(i)
		agents[i] = walk.Agent{Start: start, Goal: goal, Oracle: f.byGoal[goal]}
	}
	if t.oracle != astarOracle {
		return agents, nil
	}
	return agents, giveOnDemandOracles(t.graph, agents, yield)
}

// giveOnDemandOracles also asks each oracle about its agents' first moves. Those searches are the long ones,
// and here they can yield. The first few oracles show what they will all take.
func giveOnDemandOracles(g *grid.Graph, agents []walk.Agent, yield work.Yield) error {
	const fairSample = 16
	var goals []grid.Cell
	agentsOf := map[grid.Cell][]*walk.Agent{}
	for i, a := range agents {
		if agentsOf[a.Goal] == nil {
			goals = append(goals, a.Goal)
		}
		agentsOf[a.Goal] = append(agentsOf[a.Goal], &agents[i])
	}
	what := fmt.Sprintf("the A* searches of %s on this %v map", spell.Plural(len(goals), "goal"), g.Size)
	bytes := int64(0)
	for done, goal := range goals {
		oracle, err := planners.NewOnDemand(g, goal)
		if err != nil {
			return err
		}
		for _, a := range agentsOf[goal] {
			a.Oracle = oracle
			oracle.Measure(a.Start, yield)
			for move := range g.MovesFrom(a.Start) {
				oracle.Measure(move.To, yield)
			}
			yield.Now()
		}
		bytes += int64(oracle.Bytes())
		inAll := max(bytes, bytes*int64(len(goals))/int64(max(done+1, fairSample)))
		if err := job.CheckMemory(inAll, what, useFewer); err != nil {
			return err
		}
	}
	return nil
}

// focusField is the selected agent's field, for the heatmap. It is made in the background.
type focusField struct {
	graph *grid.Graph
	goal  grid.Cell
	job   *job.Job
	field *planners.Field
}

// focusJob returns the job that makes the selected agent's field, or nil if nobody is watching.
func (t *task) focusJob() *job.Job {
	f := &t.focus
	if _, goal := t.ends(t.selected); t.watched && (f.graph != t.graph || f.goal != goal) {
		f.job.Stop()
		*f = focusField{graph: t.graph, goal: goal}
		f.job = job.New(func(yield work.Yield) (err error) {
			f.field, err = planners.NewField(f.graph, t.metric(), goal, yield)
			return err
		})
	}
	return f.job
}

// resetShow clears what is drawn, for a run that begins.
func (t *task) resetShow(agentsLeave bool, glide float64) {
	t.focus.job.Stop()
	t.focus = focusField{}
	t.dwell = dwell{}
	if t.watched {
		t.crowd = newCrowd(t, agentsLeave, glide)
	}
}
