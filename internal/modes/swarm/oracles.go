package swarm

import (
	"fmt"
	"maps"
	"slices"

	"pathlab/internal/mode"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/walk"
)

// fields keeps one distance field for each goal, for as long as the map stays the same.
type fields struct {
	graph  *grid.Graph
	byGoal map[grid.Cell]*planners.Field
}

func (t *task) metric() grid.Metric {
	if t.oracle == bfsOracle || t.coordinator == lacam {
		return grid.MoveCount
	}
	return grid.TerrainCost
}

// survey makes the fields that the task's goals lack, on all cores, and drops those that it no longer needs.
func (f *fields) survey(t *task, job *mode.Job, pause func()) error {
	goals := map[grid.Cell]*planners.Field{}
	for agent := range t.trips {
		if _, goal := t.ends(agent); f.graph == t.graph {
			goals[goal] = f.byGoal[goal]
		} else {
			goals[goal] = nil
		}
	}
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(goals)), func(goal grid.Cell) bool { return goals[goal] != nil })
	f.graph, f.byGoal = t.graph, goals
	if len(missing) == 0 {
		return nil
	}
	made := make([]*planners.Field, len(missing))
	newWorker := func(pause func()) func(int) error {
		surveyor := planners.NewSurveyor(t.graph, t.metric())
		surveyor.Pause = pause
		return func(i int) error {
			if made[i] == nil {
				made[i] = surveyor.Field(missing[i])
			}
			return nil
		}
	}
	_ = newWorker(pause)(0) // the first shows what they will all take
	what := fmt.Sprintf("the distance fields of %s on this %v map", mode.Plural(len(goals), "goal"), t.graph.Size)
	if err := mode.CheckMemory(int64(made[0].Bytes())*int64(len(goals)), what, "use fewer agents or a smaller map"); err != nil {
		return err
	}
	err := job.Parallel(len(missing), newWorker)
	for i, goal := range missing {
		goals[goal] = made[i]
	}
	return err
}

// walkers gives each trip its oracle. On-demand oracles are for one goroutine, so each caller gets its own.
func (f *fields) walkers(t *task) []walk.Agent {
	agents, onDemand := make([]walk.Agent, len(t.trips)), map[grid.Cell]walk.Oracle{}
	var search *planners.AStar
	if t.oracle == astarOracle {
		search = planners.NewAStar(t.graph, planners.Safe, 1)
	}
	for i := range agents {
		a := &agents[i]
		if a.Start, a.Goal = t.ends(i); search == nil {
			a.Oracle = f.byGoal[a.Goal]
			continue
		}
		if onDemand[a.Goal] == nil {
			onDemand[a.Goal] = planners.NewOnDemand(search, a.Goal)
		}
		a.Oracle = onDemand[a.Goal]
	}
	return agents
}

// lens is the selected agent's field, for the heatmap. It is made in the background, when it is wanted.
type lens struct {
	graph *grid.Graph
	goal  grid.Cell
	job   *mode.Job
	field *planners.Field
}

func (l *lens) aim(t *task) {
	if _, goal := t.ends(t.selected); l.graph != t.graph || l.goal != goal {
		l.job.Stop()
		*l = lens{graph: t.graph, goal: goal, job: mode.NewJob(func(pause func()) error {
			l.field = planners.Survey(l.graph, t.metric(), goal, pause)
			return nil
		})}
	}
}
