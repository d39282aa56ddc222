package mapf_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/planners/mapf"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/work"
)

// task is a problem, with the rules restated so that it can judge a plan without the product's code.
type task struct {
	tiles *grid.Grid
	trips []mapf.Trip
}

func randomTask(seed uint64, size grid.Size, obstacles, agents int) task {
	source := rand.New(random.New(seed, 0))
	k := task{tiles: grid.New(size)}
	cells := source.Perm(size.Cells())
	for _, c := range cells[:obstacles] {
		k.tiles.Set(size.Pos(grid.Cell(c)), grid.Obstacle)
	}
	free := cells[obstacles:]
	for agent, goal := range source.Perm(len(free))[:agents] {
		k.trips = append(k.trips, mapf.Trip{Start: grid.Cell(free[agent]), Goal: grid.Cell(free[goal])})
	}
	return k
}

// crowd is a task whose first plan has much to gain.
func crowd() task { return randomTask(1, grid.Size{W: 19, H: 11}, 15, 70) }

func (k task) planner() *mapf.Planner {
	return gridtest.Must(mapf.New(grid.NewGraph(k.tiles, grid.Four), k.trips, random.New(1, 0)))
}

func (k task) solved(t *testing.T) *mapf.Planner {
	t.Helper()
	planner := k.planner()
	if outcome := planner.Solve(t.Context(), nil); outcome != mapf.Solved {
		t.Fatal(outcome)
	}
	return planner
}

// choices lists where an agent on c may be a step later.
func (k task) choices(c grid.Cell) []grid.Cell {
	cells := []grid.Cell{c}
	for _, step := range (gridtest.Problem{Grid: k.tiles, Moves: grid.Four}).Steps(k.tiles.Pos(c)) {
		cells = append(cells, k.tiles.Cell(step.To))
	}
	return cells
}

// collide reports whether two agents share a tile or swap in a step.
func collide(before, after []grid.Cell) bool {
	for a := range after {
		for b := range a {
			if after[a] == after[b] || after[a] == before[b] && after[b] == before[a] {
				return true
			}
		}
	}
	return false
}

// check fails the test unless the plan is legal and costs what is claimed.
func (k task) check(t *testing.T, plan mapf.Plan, claimed mapf.Costs) {
	t.Helper()
	var before []grid.Cell
	for _, trip := range k.trips {
		before = append(before, trip.Start)
	}
	arrivals := make([]int, len(k.trips))
	for step := range claimed.Makespan + 1 {
		after := make([]grid.Cell, len(k.trips))
		for agent, trip := range k.trips {
			at := plan.At(agent, step)
			if at != before[agent] && (step == 0 || !slices.Contains(k.choices(before[agent]), at)) {
				t.Fatalf("step %d: agent %d goes from %d to %d", step, agent, before[agent], at)
			}
			if at != trip.Goal {
				arrivals[agent] = step + 1
			}
			after[agent] = at
		}
		if collide(before, after) {
			t.Fatalf("step %d: a collision between %v and %v", step, before, after)
		}
		before = after
	}
	sum := 0
	for agent, arrival := range arrivals {
		if before[agent] != k.trips[agent].Goal || plan.Arrival(agent) != arrival {
			t.Fatalf("agent %d arrives at step %d, with the path %v", agent, arrival, plan[agent])
		}
		sum += arrival
	}
	makespan := slices.Max(arrivals)
	if sum != claimed.Sum || sum != plan.SumOfCosts() || makespan != claimed.Makespan || makespan != plan.Makespan() {
		t.Fatalf("the plan costs %d over %d steps, and claims %+v", sum, makespan, claimed)
	}
}

// solvable searches every configuration of three agents.
func (k task) solvable() bool {
	var start, goal [3]grid.Cell
	for agent, trip := range k.trips {
		start[agent] = trip.Start
		goal[agent] = trip.Goal
	}
	seen := map[[3]grid.Cell]bool{start: true}
	for queue := [][3]grid.Cell{start}; len(queue) > 0; queue = queue[1:] {
		before := queue[0]
		for _, a := range k.choices(before[0]) {
			for _, b := range k.choices(before[1]) {
				for _, c := range k.choices(before[2]) {
					after := [3]grid.Cell{a, b, c}
					if !seen[after] && !collide(before[:], after[:]) {
						seen[after] = true
						queue = append(queue, after)
					}
				}
			}
		}
	}
	return seen[goal]
}

// forYields returns a context that ends at the nth yield, and a yield that also calls each.
func forYields(n int, each work.Yield) (context.Context, work.Yield) {
	ctx, cancel := context.WithCancel(context.Background())
	return ctx, func() {
		each.Now()
		n--
		if n == 0 {
			cancel()
		}
	}
}

func refine(t *testing.T, planner *mapf.Planner, yields int, each work.Yield) {
	t.Helper()
	if err := planner.Refine(forYields(yields, each)); err != nil {
		t.Fatal(err)
	}
}

func TestItSolvesExactlyThePuzzlesThatHaveASolution(t *testing.T) {
	counts := map[mapf.Outcome]int{}
	for seed := range uint64(200) {
		k := randomTask(seed, grid.Size{W: 4, H: 3}, 2+int(seed%4), 3)
		want := mapf.Impossible
		if k.solvable() {
			want = mapf.Solved
		}
		planner := k.planner()
		if got := planner.Solve(t.Context(), nil); got != want {
			t.Fatalf("seed %d: %v, want %v", seed, got, want)
		}
		counts[want]++
		if want == mapf.Solved {
			k.check(t, gridtest.Must(planner.Plan()), planner.Costs())
			refine(t, planner, 30, nil)
			k.check(t, gridtest.Must(planner.Plan()), planner.Costs())
		}
	}
	if counts[mapf.Solved] < 40 || counts[mapf.Impossible] < 40 {
		t.Errorf("the puzzles are too one-sided: %v", counts)
	}
}

func TestTheLowerBoundIsTheSumOfDistances(t *testing.T) {
	k := randomTask(1, grid.Size{W: 19, H: 11}, 15, 10)
	want := 0.0
	for _, trip := range k.trips {
		alone := gridtest.Problem{Grid: k.tiles, Moves: grid.Four, Goal: k.tiles.Pos(trip.Goal)}
		want += alone.Distances(true)[k.tiles.Pos(trip.Start)]
	}
	if got := k.solved(t).Costs().LowerBound; got != int(want) {
		t.Errorf("%d, want %v", got, want)
	}
}

func TestThePlanIsValidAndNoWorseAtEveryYield(t *testing.T) {
	k := crowd()
	planner := k.solved(t)
	first := planner.Costs()
	kept := gridtest.Must(planner.Plan())
	best := first.Sum
	refine(t, planner, 300, func() {
		plan := gridtest.Must(planner.Plan())
		k.check(t, plan, planner.Costs())
		if plan.SumOfCosts() > best {
			t.Fatalf("the cost rose from %d to %d", best, plan.SumOfCosts())
		}
		best = plan.SumOfCosts()
		for _, path := range plan {
			clear(path) // the copy is the caller's to change
		}
	})
	if best >= first.Sum {
		t.Errorf("refining left the cost at %d", best)
	}
	k.check(t, kept, first)

	unwatched := k.solved(t)
	refine(t, unwatched, 300, nil)
	if !reflect.DeepEqual(gridtest.Must(planner.Plan()), gridtest.Must(unwatched.Plan())) {
		t.Error("reading the plan changed it")
	}
}

func TestRefiningCarriesOnWhereItStopped(t *testing.T) {
	k := crowd()
	const rounds = 100
	whole := k.solved(t)
	refine(t, whole, len(k.trips)+rounds+1, nil) // it yields after reserving each path, and before each round

	pieces := k.solved(t)
	for range k.trips {
		refine(t, pieces, 1, nil)
	}
	for range rounds {
		refine(t, pieces, 2, nil)
	}
	if outcome := pieces.Solve(t.Context(), nil); outcome != mapf.Solved { // must keep the refined plan
		t.Fatal(outcome)
	}
	if !reflect.DeepEqual(gridtest.Must(whole.Plan()), gridtest.Must(pieces.Plan())) {
		t.Errorf("in one go: %+v; in pieces: %+v", whole.Costs(), pieces.Costs())
	}
}

func TestThereIsNoPlanUntilOneIsFound(t *testing.T) {
	k := crowd()
	planner := k.planner()
	for _, yields := range []int{1, len(k.trips) + 3} { // among the distance tables, and in the search
		if outcome := planner.Solve(forYields(yields, nil)); outcome != mapf.GaveUp {
			t.Fatalf("stopped after %d yields: %v", yields, outcome)
		}
		if _, err := planner.Plan(); !errors.Is(err, mapf.ErrNoPlan) {
			t.Errorf("Plan: %v", err)
		}
		if err := planner.Refine(t.Context(), nil); !errors.Is(err, mapf.ErrNoPlan) {
			t.Errorf("Refine: %v", err)
		}
	}
	if outcome := planner.Solve(t.Context(), nil); outcome != mapf.Solved {
		t.Fatal(outcome)
	}
	k.check(t, gridtest.Must(planner.Plan()), planner.Costs())
}

func TestRefiningEndsWhenNoAgentIsDelayed(t *testing.T) {
	for _, trips := range [][]mapf.Trip{nil, {{Start: 0, Goal: 0}, {Start: 1, Goal: 3}}} {
		planner := task{tiles: gridtest.Draw("...."), trips: trips}.solved(t)
		if err := planner.Refine(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
		plan := gridtest.Must(planner.Plan())
		if len(plan) != len(trips) || plan.SumOfCosts() != len(trips) {
			t.Errorf("%v: %v", trips, plan)
		}
		for agent, trip := range trips {
			if plan.At(agent, -1) != trip.Start || plan.At(agent, 99) != trip.Goal {
				t.Errorf("agent %d is not at its ends outside %v", agent, plan[agent])
			}
		}
	}
}

func TestNewChecksItsArguments(t *testing.T) {
	tiles := gridtest.Draw("...#")
	g := grid.NewGraph(tiles, grid.Four)
	source := random.New(1, 0)
	refuses := func(want string, g *grid.Graph, source *random.Source, trips ...mapf.Trip) {
		t.Helper()
		if _, err := mapf.New(g, trips, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	refuses("graph is nil", nil, source)
	refuses("source is nil", g, nil)
	refuses("four moves", grid.NewGraph(tiles, grid.Eight), source)
	refuses("agent 0 needs 3,0", g, source, mapf.Trip{Start: 3})
	refuses("agent 0 needs 3,0", g, source, mapf.Trip{Goal: 3})
	refuses("agent 1 needs 0,0", g, source, mapf.Trip{Start: 0, Goal: 1}, mapf.Trip{Start: 0, Goal: 2})
	refuses("agent 1 needs 2,0", g, source, mapf.Trip{Start: 0, Goal: 2}, mapf.Trip{Start: 1, Goal: 2})
	tiles.SetPortal(grid.Pos{X: 1}, grid.Teleport{})
	refuses("teleports", grid.NewGraph(tiles, grid.Four), source)

	for _, trip := range []mapf.Trip{{Start: -1}, {Goal: -1}, {Start: 4}, {Goal: 4}} {
		if _, err := mapf.New(g, []mapf.Trip{trip}, source); !errors.Is(err, planners.ErrOffMap) {
			t.Errorf("%+v: %v", trip, err)
		}
	}
}
