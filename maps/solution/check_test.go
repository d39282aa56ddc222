package solution_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps/solution"
	"pathlab/planners/mapf"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// instance is a plan that a test may damage. All its paths have the same length.
type instance struct {
	tiles *grid.Grid
	trips []solution.Trip
	paths [][]grid.Pos
}

func (in instance) check() []solution.Conflict {
	return gridtest.Must(gridtest.Must(solution.New(in.paths)).Check(in.tiles, in.trips, nil)).Listed
}

func room() *grid.Grid { return gridtest.Draw(".......", ".#..#..", ".......", "..#..#.", ".......") }

// solved has LaCAM plan for a random crowd.
func solved(t *rapid.T) instance {
	in := instance{tiles: room()}
	graph := grid.NewGraph(in.tiles, grid.Four)
	starts := rapid.Permutation(graph.Region(0)).Draw(t, "starts")
	goals := rapid.Permutation(graph.Region(0)).Draw(t, "goals")
	var trips []mapf.Trip
	for agent := range rapid.IntRange(2, 12).Draw(t, "agents") {
		trips = append(trips, mapf.Trip{Start: starts[agent], Goal: goals[agent]})
		in.trips = append(in.trips, solution.Trip{Start: graph.Pos(starts[agent]), Goal: graph.Pos(goals[agent])})
	}
	planner := gridtest.Must(mapf.New(graph, trips, random.New(1, 1)))
	planner.Solve(t.Context(), nil)
	plan := gridtest.Must(planner.Plan())
	in.paths = make([][]grid.Pos, len(plan))
	for agent := range plan {
		for step := range plan.Makespan() + 2 {
			in.paths[agent] = append(in.paths[agent], graph.Pos(plan.At(agent, step)))
		}
	}
	return in
}

// A damage changes a valid plan at a step after the first, and returns the step of the conflict that it makes for a.
type damage func(in instance, step, a, b int) (conflictStep int)

var damages = map[solution.Kind]damage{
	solution.Shared: func(in instance, step, a, b int) int {
		in.paths[a][step] = in.paths[b][step]
		return step
	},
	solution.Swap: func(in instance, step, a, b int) int {
		in.paths[a][step], in.paths[b][step] = in.paths[b][step-1], in.paths[a][step-1]
		return step
	},
	solution.Jump: func(in instance, step, a, _ int) int {
		in.paths[a][step] = in.paths[a][step-1].Add(grid.Pos{X: 1, Y: 1})
		return step
	},
	solution.Wall: func(in instance, step, a, _ int) int {
		in.tiles.Set(in.paths[a][step], grid.Obstacle)
		return slices.Index(in.paths[a], in.paths[a][step])
	},
	solution.WrongStart: func(in instance, _, a, b int) int {
		in.paths[a][0] = in.paths[b][0]
		return 0
	},
	solution.WrongGoal: func(in instance, _, a, _ int) int {
		last := len(in.paths[a]) - 1
		in.paths[a][last] = in.paths[a][last].Add(grid.Pos{X: 1})
		return last
	},
}

func TestEveryDamageToAValidPlanIsFound(t *testing.T) {
	for kind, damage := range damages {
		t.Run(string(kind), rapid.MakeCheck(func(t *rapid.T) {
			in := solved(t)
			if found := in.check(); len(found) > 0 {
				t.Fatal("the valid plan has", found)
			}
			pair := rapid.SliceOfNDistinct(rapid.IntRange(0, len(in.paths)-1), 2, 2, rapid.ID).Draw(t, "agents")
			step := damage(in, rapid.IntRange(1, len(in.paths[0])-1).Draw(t, "step"), pair[0], pair[1])
			isIt := func(c solution.Conflict) bool {
				return c.Kind == kind && c.Step == step && slices.Contains(c.Agents, pair[0]) &&
					c.Tile == in.paths[c.Agents[0]][step]
			}
			if found := in.check(); !slices.ContainsFunc(found, isIt) {
				t.Fatalf("no conflict of agent %d at step %d among %v", pair[0], step, found)
			}
		}))
	}
}

// textbookConflicts compares every pair of agents at every step. It names each conflict by kind, step and tile.
func textbookConflicts(in instance) (found []string) {
	for a, path := range in.paths {
		for step, at := range path {
			before := path[max(0, step-1)]
			arrives := step == 0 || at != before
			note := func(kind solution.Kind, happens bool) {
				if happens {
					found = append(found, fmt.Sprint(kind, step, at))
				}
			}
			gap := at.Sub(before)
			note(solution.Jump, gap.X*gap.X+gap.Y*gap.Y > 1)
			note(solution.Wall, arrives && in.tiles.At(at) == grid.Obstacle)
			for b, other := range in.paths {
				note(solution.Shared, a != b && arrives && other[step] == at)
				note(solution.Swap, a < b && at != before && other[step] == before && other[step-1] == at)
			}
		}
	}
	return found
}

func TestRandomWalksHaveTheTextbooksConflicts(t *testing.T) {
	offsets := []grid.Pos{{}, {}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1}, {X: -1}, {X: 2}}
	rapid.Check(t, func(t *rapid.T) {
		in := instance{tiles: room(), paths: make([][]grid.Pos, rapid.IntRange(1, 6).Draw(t, "agents"))}
		for agent := range in.paths {
			at := grid.Pos{X: rapid.IntRange(0, 3).Draw(t, "x"), Y: rapid.IntRange(0, 1).Draw(t, "y")}
			for range 8 {
				in.paths[agent] = append(in.paths[agent], at)
				at = at.Add(rapid.SampledFrom(offsets).Draw(t, "move"))
			}
		}
		var got []string
		for _, c := range in.check() {
			got = append(got, fmt.Sprint(c.Kind, c.Step, c.Tile))
		}
		distinct := func(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
		if want := distinct(textbookConflicts(in)); !slices.Equal(distinct(got), want) {
			t.Fatalf("%v, want %v", distinct(got), want)
		}
	})
}

func TestAnAgentThatHasArrivedIsStillInTheWay(t *testing.T) {
	in := instance{tiles: room(), paths: [][]grid.Pos{{{X: 2}}, {{X: 0}, {X: 1}, {X: 2}, {X: 3}}}}
	if found := in.check(); len(found) != 1 || found[0].String() != "agents 0 and 1 share 2,0" || found[0].Step != 2 {
		t.Error(found)
	}
}

func TestCountlessConflictsAreCountedButNotListed(t *testing.T) {
	const agents, steps = 100, solution.MaxListed + 10
	path := make([]grid.Pos, steps)
	for step := range path {
		path[step].X = step % 2
	}
	paths := append(slices.Repeat([][]grid.Pos{{{}}}, agents), path, path)
	found := gridtest.Must(gridtest.Must(solution.New(paths)).Check(room(), nil, nil))
	if found.Count != steps || len(found.Listed) != solution.MaxListed ||
		len(found.Listed[0].Agents) != solution.MaxNamed {
		t.Error(found.Count, len(found.Listed), len(found.Listed[0].Agents))
	}
}
