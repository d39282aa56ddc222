package prolog_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/planners/internal/searchtest"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

func builtIn(g *grid.Graph) []searchtest.Contender {
	return []searchtest.Contender{
		{Name: "bfs", Search: gridtest.Must(prolog.New(g, prolog.BFS)), Promise: searchtest.FewestMoves},
		{Name: "dfs", Search: gridtest.Must(prolog.New(g, prolog.DFS)), Promise: searchtest.AnyPath},
		{Name: "stochastic", Search: gridtest.Must(prolog.New(g, prolog.Stochastic)), Promise: searchtest.LeastCost},
	}
}

func corridor() *grid.Graph { return grid.NewGraph(gridtest.Draw("...#."), grid.Four) }

// run compiles a program, and asks it for the two moves along the corridor.
func run(program string) (planners.Result, error) {
	search, err := prolog.New(corridor(), prolog.Program(program))
	if err != nil {
		return planners.Result{}, err
	}
	return planners.Find(search, 0, 2)
}

func TestTheProgramsKeepTheirPromises(t *testing.T) {
	contenders := builtIn(corridor())
	check := func(t rapid.TB, p gridtest.Problem) {
		g, start, goal := p.Graph()
		for _, c := range contenders {
			c.Search.Use(g)
			searchtest.CheckSlicing(t, c.Search, start, goal)
		}
		searchtest.CheckPromises(t, p, contenders...)
	}
	rapid.Check(t, func(t *rapid.T) { check(t, gridtest.Random(t)) })
	for _, c := range searchtest.EdgeCases(t) {
		for _, moves := range []grid.Moves{grid.Four, grid.Eight} {
			p := gridtest.Problem{Grid: c.Grid, Moves: moves, Start: c.Start, Goal: c.Goal}
			t.Run(fmt.Sprint(c.Name, moves), func(t *testing.T) { check(t, p) })
		}
	}
}

func TestTheProgramsMeetTheContract(t *testing.T) {
	for _, program := range []prolog.Program{prolog.BFS, prolog.DFS, prolog.Stochastic} {
		searchtest.CheckContract(t, func(g *grid.Graph) planners.Search {
			return gridtest.Must(prolog.New(g, program))
		})
	}
	if _, err := prolog.New(nil, prolog.BFS); !errors.Is(err, planners.ErrNoGraph) {
		t.Errorf("with no graph: %v", err)
	}
}

func TestTheOraclesWorkIsCountedApart(t *testing.T) {
	search := gridtest.Must(prolog.New(corridor(), prolog.Stochastic))
	for range 2 { // it does not add up over queries
		// The planner expands the two tiles before the goal, and the oracle the three that can reach it.
		if result := gridtest.Must(planners.Find(search, 0, 2)); result.Expanded != 2 || result.OracleExpanded != 3 {
			t.Errorf("stochastic: %+v", result)
		}
	}
	if result := gridtest.Must(planners.Find(search, 0, 4)); result.OracleExpanded != 0 {
		t.Errorf("with no path: %+v", result)
	}
	if result := gridtest.Must(run(string(prolog.BFS))); result.OracleExpanded != 0 {
		t.Errorf("bfs: %+v", result)
	}
}

func TestALargeOracleIsBuiltInSlicesAndCanBeAbandoned(t *testing.T) {
	g := grid.NewGraph(grid.New(grid.Size{W: 200, H: 200}), grid.Four)
	search := gridtest.Must(prolog.New(g, prolog.Stochastic))
	search.Start(0, 1, nil)
	if search.Advance(math.MaxInt) {
		t.Error("it measured the whole map in one slice")
	}
	search.Close()
	if _, err := search.Result(); !errors.Is(err, planners.ErrAbandoned) {
		t.Errorf("after Close: %v", err)
	}
	if result := gridtest.Must(planners.Find(search, 0, 1)); result.OracleExpanded != g.Cells() {
		t.Errorf("the next query: %+v", result)
	}
}

func TestABadProgramGetsAClearError(t *testing.T) {
	for program, want := range map[string]string{
		"a.\n\n% note\nplan(S, G, P) :-\n  foo(S G).\nb.": "line 5: syntax error",

		"a.\nb :- c\n\n":                     "line 2: syntax error",
		"other.":                             "must define plan(Start, Goal, Path)",
		"plan(_, _, _) :- missing(1).":       "missing/1",
		"plan(_, _, _) :- fail.":             "failed, although a path exists",
		"plan(S, G, [S, G]).":                "no move leads from",
		"plan(S, _, [S]).":                   "does not run from the start",
		"plan(_, _, [a]).":                   "not a tile",
		"plan(S, G, [S, 5, G]).":             "not a tile",
		"plan(_, _, path).":                  "not a list",
		"plan(_, _, _) :- move(_, _).":       "instantiation_error",
		"plan(_, _, _) :- move(-1, _).":      "type_error(tile,-1)",
		"plan(_, _, _) :- distance(5, _).":   "type_error(tile,5)",
		"plan(_, _, _) :- visit(0, 5).":      "type_error(tile,5)",
		"plan(_, _, _) :- insert(a, b, c).":  "type_error(integer,a)",
		":- visit(0, 0), route(0, _).":       "form a circle",
		"plan(_, _, _) :- halt.":             "may not call halt",
		"plan(_, _, _) :- open(a, read, _).": "may not open files",
		"plan(_, _, _) :- consult(a).":       "may not open files",
		":- include('bfs.pl').":              "bfs.pl",
	} {
		result, err := run(program)
		if err == nil || !strings.Contains(err.Error(), want) || result.Found {
			t.Errorf("%s\ngave %v, %v, want %q", program, result, err, want)
		}
	}
}

// Each goal must succeed, on the map "...#." with the goal at tile 2.
func TestThePredicates(t *testing.T) {
	for _, goal := range []string{
		`findall(To, move(1, To), [2, 0])`,
		`move(0, 1, 31988856), \+ move(2, 3), \+ move(4, _)`,
		`position(4, 4, 0), \+ position(4, 0, _)`,
		`position(T, 3, 0), T == 3, \+ position(_, 5, 0), \+ position(_, 0, -1)`,
		`distance(2, 0), distance(1, 31988856), \+ distance(4, _)`,
		`unvisited(0), visit(0, none), \+ unvisited(0), \+ visit(0, 1)`,
		`visit(0, none), visit(1, 0), route(1, [0, 1]), \+ route(2, _)`,
		`visit(1, 0), \+ route(1, _)`,
		`enqueue(a), enqueue(b), findall(X, dequeue(X), [a, b]), \+ dequeue(_)`,
		`push(a, 1), push(b, 2), findall(X-N, pop(X, N), [b-2, a-1]), \+ pop(_, _)`,
		`insert(2, a, n), insert(1, b, n), insert(2, c, n), findall(X, take_best(X, _), [b, c, a])`,
		// An item outlasts the bindings that it was made with.
		`\+ \+ (X = 1, enqueue(f(X))), dequeue(Item), Item == f(1)`,
		// Backtracking goes on past one batch of choices, and sees the items added meanwhile.
		`enqueue(0), findall(N, (dequeue(N), N < 200, M is N + 1, enqueue(M)), All), length(All, 200)`,
	} {
		if _, err := run("plan(_, _, [0, 1, 2]) :- " + goal + "."); err != nil {
			t.Errorf("%s: %v", goal, err)
		}
	}
}
