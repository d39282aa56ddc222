// Package searchtest holds the tests that every [planners.Search] must pass.
package searchtest

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pathlab/planners"
	"pathlab/sim/grid"
)

// Promise is what a planner says of its paths.
type Promise int

// The promises. Under each, the path is legal and stands on no tile twice.
const (
	LeastCost Promise = iota
	FewestMoves
	AnyPath
)

// T is a test, or one case of a property test.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Reference is a problem that can judge an answer without the product's code, as gridtest.Problem can.
type Reference[Test T] interface {
	Graph() (g *grid.Graph, start, goal grid.Cell)
	Distances(countMoves bool) map[grid.Pos]float64
	Walk(t Test, tiles []grid.Pos) (cost float64, moves int)
}

// Contender is a planner with its promise.
type Contender struct {
	Name    string
	Search  planners.Search
	Promise Promise
}

// CheckPromises holds each planner to its promise on a problem, whose graph it must be using.
func CheckPromises[Test T](t Test, problem Reference[Test], contenders ...Contender) {
	t.Helper()
	g, start, goal := problem.Graph()
	least, reachable := problem.Distances(false)[g.Pos(start)]
	fewest := problem.Distances(true)[g.Pos(start)]
	for _, c := range contenders {
		find(t, c.Search, goal, start) // must leave nothing behind
		result := find(t, c.Search, start, goal)
		if result.Found != reachable || !reachable && result.Expanded > 0 {
			t.Fatalf("%s: found %v after %d tiles, reachable %v", c.Name, result.Found, result.Expanded, reachable)
		}
		if !reachable {
			continue
		}
		cost, moves := problem.Walk(t, result.Path.Tiles(g.Size))
		stoodOn := map[grid.Cell]bool{start: true}
		for _, m := range result.Path.Moves {
			stoodOn[m.To] = true
		}
		switch {
		case math.Abs(cost-result.Path.Cost(g).Float()) > 1e-9:
			t.Fatalf("%s: reports cost %v for a path of %v", c.Name, result.Path.Cost(g).Float(), cost)
		case len(stoodOn) != moves+1:
			t.Fatalf("%s: repeats a tile", c.Name)
		case c.Promise == LeastCost && math.Abs(cost-least) > 1e-9:
			t.Fatalf("%s: cost %v, least %v", c.Name, cost, least)
		case c.Promise == FewestMoves && moves != int(fewest):
			t.Fatalf("%s: %d moves, fewest %v", c.Name, moves, fewest)
		}
	}
}

// EdgeCase is a small problem that random ones seldom hit.
type EdgeCase struct {
	Name        string
	Grid        *grid.Grid
	Start, Goal grid.Pos
}

// EdgeCases lists them.
func EdgeCases(t T) []EdgeCase {
	oneWay := parse(t, "..#..")
	oneWay.SetPortal(grid.Pos{X: 1}, grid.Teleport{To: grid.Pos{X: 3}})
	return []EdgeCase{
		{Name: "start is goal", Grid: parse(t, ".")},
		{Name: "walled off", Grid: parse(t, ".#", "#."), Goal: grid.Pos{X: 1, Y: 1}},
		{Name: "along a one-way", Grid: oneWay, Goal: grid.Pos{X: 4}},
		{Name: "against a one-way", Grid: oneWay, Start: grid.Pos{X: 4}},
		{Name: "the long way is cheaper", Grid: parse(t, ",~,", ",,,"), Goal: grid.Pos{X: 2}},
	}
}

// CheckSlicing checks that a traced query, advanced one tile at a time, gives what it gives in one go.
func CheckSlicing(t T, s planners.Search, start, goal grid.Cell) {
	t.Helper()
	whole := find(t, s, start, goal)
	s.Start(start, goal, &planners.Trace{})
	for !s.Advance(1) {
		continue
	}
	sliced, err := s.Result()
	sameWork := sliced.Expanded == whole.Expanded && sliced.OracleExpanded == whole.OracleExpanded
	if err != nil || !sameWork || !slices.Equal(sliced.Path.Moves, whole.Path.Moves) {
		t.Fatalf("stepping gave %v, %v, not %v", sliced, err, whole)
	}
}

// CheckContract checks what the comments of [planners.Search] promise, on a map that suits every planner.
func CheckContract(t *testing.T, build func(*grid.Graph) planners.Search) {
	g := grid.NewGraph(parse(t, ".#...", ".#.#.", "...#."), grid.Eight)
	for name, check := range map[string]func(T, planners.Search, *grid.Graph){
		"a result belongs to the caller": checkOwnership,
		"a cell off the map is an error": checkOffMap,
		"an obstacle has no path":        checkObstacle,
		"calls may come in any order":    checkOrderOfCalls,
		"Start resets the trace":         checkTrace,
	} {
		t.Run(name, func(t *testing.T) { check(t, build(g), g) })
	}
}

// Cells of the contract's map.
const (
	topLeft     grid.Cell = 0
	wall        grid.Cell = 1
	belowStart  grid.Cell = 5
	bottomRight grid.Cell = 14
)

func checkOwnership(t T, s planners.Search, _ *grid.Graph) {
	first := find(t, s, topLeft, bottomRight)
	want := slices.Clone(first.Path.Moves)

	again, _ := s.Result()
	clear(again.Path.Moves)
	if third, _ := s.Result(); !slices.Equal(third.Path.Moves, want) {
		t.Fatalf("changing one result changed the next, to %v", third.Path)
	}
	find(t, s, bottomRight, topLeft)
	reused, err := planners.FindReusing(s, topLeft, bottomRight)
	if err != nil || !slices.Equal(reused.Path.Moves, want) {
		t.Fatalf("FindReusing gave %v, %v, not %v", reused.Path, err, want)
	}
	find(t, s, bottomRight, topLeft)
	if !slices.Equal(first.Path.Moves, want) {
		t.Fatalf("later queries changed the first path to %v", first.Path)
	}
}

func checkOffMap(t T, s planners.Search, g *grid.Graph) {
	for _, off := range []grid.Cell{-1, grid.Cell(g.Cells()), math.MinInt32, math.MaxInt32} {
		for _, ends := range [][2]grid.Cell{{off, topLeft}, {topLeft, off}, {off, off}} {
			find(t, s, topLeft, bottomRight) // its path must not show in the next result
			s.Start(ends[0], ends[1], &planners.Trace{})
			done := s.Advance(1)
			result, err := s.Result()
			if !done || !errors.Is(err, planners.ErrOffMap) || result.Found || len(result.Path.Moves) > 0 {
				t.Fatalf("%v: done %v, with %v, %v", ends, done, result, err)
			}
		}
	}
}

func checkObstacle(t T, s planners.Search, _ *grid.Graph) {
	for _, ends := range [][2]grid.Cell{{wall, topLeft}, {topLeft, wall}, {wall, wall}} {
		if result := find(t, s, ends[0], ends[1]); result.Found {
			t.Fatalf("%v: found %v", ends, result.Path)
		}
	}
}

func checkOrderOfCalls(t T, s planners.Search, g *grid.Graph) {
	s.Close()
	if !s.Advance(1) {
		t.Fatalf("it is running before any query")
	}
	tiny := grid.NewGraph(parse(t, ".."), grid.Eight)
	for name, interrupt := range map[string]func(){"Close": s.Close, "Use": func() { s.Use(tiny) }} {
		for expansions := range 2 {
			s.Use(g)
			s.Start(topLeft, bottomRight, &planners.Trace{})
			if expansions > 0 {
				s.Advance(expansions)
			}
			interrupt()
			done := s.Advance(math.MaxInt)
			if result, err := s.Result(); !done || result.Found || !errors.Is(err, planners.ErrAbandoned) {
				t.Fatalf("%s after %d tiles: done %v, with %v, %v", name, expansions, done, result, err)
			}
		}
	}
	s.Use(nil)
	if _, err := planners.Find(s, 0, 0); !errors.Is(err, planners.ErrNoGraph) {
		t.Fatalf("with no graph: %v", err)
	}
	s.Use(tiny)
	find(t, s, 0, 1)
	s.Close()
	if result, err := s.Result(); err != nil || len(result.Path.Moves) != 1 {
		t.Fatalf("closing a finished query left %v, %v", result, err)
	}
}

func checkTrace(t T, s planners.Search, _ *grid.Graph) {
	var trace planners.Trace
	for _, start := range []grid.Cell{bottomRight, topLeft} {
		s.Start(start, belowStart, &trace)
		for !s.Advance(math.MaxInt) {
			continue
		}
		if opened, closed := trace.Times(start); opened != 0 || closed != 1 {
			t.Fatalf("the start was opened at %d and closed at %d", opened, closed)
		}
	}
	if opened, closed := trace.Times(bottomRight); opened != -1 || closed != -1 {
		t.Fatalf("the trace still holds %d, %d from the query before", opened, closed)
	}
}

func find(t T, s planners.Search, start, goal grid.Cell) planners.Result {
	t.Helper()
	result, err := planners.Find(s, start, goal)
	if err != nil {
		t.Fatalf("from %d to %d: %v", start, goal, err)
	}
	return result
}

func parse(t T, rows ...string) *grid.Grid {
	g, err := grid.Parse(rows...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return g
}
