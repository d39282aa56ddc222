// Package prolog runs planners written in Prolog.
//
// A program defines plan(+Start, +Goal, -Path), where Path lists the tiles that the agent stands on.
// The strategy is all in Prolog, written as for SWI-Prolog. Go supplies the grid as move/2, and a queue, a stack
// and a heap; docs/prolog.md lists the predicates.
package prolog

import (
	_ "embed" // for the programs
	"errors"
	"fmt"
	"io"
	"iter"
	"math"

	"github.com/ichiban/prolog/engine"

	"pathlab/planners/prolog/internal/swi"

	"pathlab/planners"
	"pathlab/sim/grid"
)

// Program is the source text of a planner.
type Program string

// The built-in programs.
var (
	// BFS is breadth-first search, which finds the fewest moves.
	//go:embed bfs.pl
	BFS Program
	// DFS is depth-first search, which finds some path.
	//go:embed dfs.pl
	DFS Program
	// Stochastic is best-first search guided by the terrain oracle, which finds the least cost.
	// Nearly all its work is the oracle's, and is counted in [planners.Result.OracleExpanded].
	//go:embed stochastic.pl
	Stochastic Program
)

// Search runs a program as a [planners.Search]. Time and memory are linear in the tiles expanded.
// Each query starts from the program as it was loaded, whatever the last one asserted.
// The program cannot touch files, but it runs in this process, which a runaway recursion would end.
//
// The interpreter cannot be stepped, so a query runs in a coroutine, which is suspended inside move/2
// whenever its slice is used up. Close a query that has not ended, to release that coroutine.
type Search struct {
	graph   *grid.Graph
	machine machine

	query  *query
	resume func() (_ struct{}, suspended bool)
	stop   func()
}

// New compiles a program for a graph. What the program writes is discarded.
func New(g *grid.Graph, program Program) (*Search, error) {
	return NewWithOutput(g, program, io.Discard)
}

// NewWithOutput is [New] for a program whose writing goes to output, both while it loads and in each query.
func NewWithOutput(g *grid.Graph, program Program, output io.Writer) (*Search, error) {
	if g == nil {
		return nil, planners.ErrNoGraph
	}
	if output == nil {
		return nil, errors.New("the program's output needs a writer; pass io.Discard to drop it")
	}
	s := &Search{graph: g}
	single, several := s.predicates()
	s.machine = swi.New(output, single, several)

	// A directive may call our predicates, so it gets a query of its own, which is never suspended.
	s.query = newQuery(g, 0, 0, nil)
	s.query.allowance = math.MaxInt
	s.query.suspend = func() bool { return true }
	if err := s.machine.Load(string(program)); err != nil {
		return nil, err
	}
	s.query = &query{}
	return s, nil
}

// Notes returns sentences about the program that are not errors, such as that it redefines move/2.
func (s *Search) Notes() []string { return s.machine.Notes() }

// Use implements [planners.Search].
func (s *Search) Use(g *grid.Graph) {
	s.Close()
	s.graph = g
}

// Start implements [planners.Search].
func (s *Search) Start(start, goal grid.Cell, trace *planners.Trace) {
	s.Close()
	q := newQuery(s.graph, start, goal, trace)
	s.query = q
	if !q.Running {
		return
	}
	s.resume, s.stop = iter.Pull(func(yield func(struct{}) bool) {
		q.suspend = func() bool { return yield(struct{}{}) }
		if !q.graph.Reachable(start, goal) {
			q.End(nil)
			return
		}
		path, err := s.callPlan(q)
		if err != nil {
			q.End(err)
			return
		}
		q.Succeed(path.Moves)
	})
}

// callPlan runs plan(Start, Goal, Path) to its first solution.
func (s *Search) callPlan(q *query) (path grid.Path, err error) {
	m := s.machine
	m.Reset()
	line, defined := m.Line("plan", 3)
	if !defined {
		const sentence = "the program must define plan(Start, Goal, Path)"
		if arities := m.Arities("plan"); arities != nil {
			line, _ = m.Line("plan", arities[0])
			return path, fmt.Errorf("line %d: %s, but this is plan/%d", line, sentence, arities[0])
		}
		return path, errors.New(sentence)
	}
	answer := engine.NewVariable()
	var illegal error
	solved, err := m.Solve(swi.Apply("plan", swi.Integer(q.Start), swi.Integer(q.Goal), answer), func() {
		path, illegal = q.readPath(m, answer)
	})
	switch {
	case err != nil:
		return path, err
	case !solved && q.Result.Expanded == 0:
		const hint = "It never called move/2; note that a tile is an integer, and position/3 gives its X and Y"
		return path, fmt.Errorf("line %d: plan/3 failed, although a path exists. %s", line, hint)
	case !solved:
		return path, fmt.Errorf("line %d: plan/3 failed, although a path exists", line)
	case illegal != nil:
		return path, fmt.Errorf("line %d: plan/3 succeeded, but %w", line, illegal)
	}
	return path, nil
}

// Advance implements [planners.Search].
func (s *Search) Advance(n int) (done bool) {
	if s.query.Running {
		s.query.allowance = n
		s.resume()
	}
	return !s.query.Running
}

// Result implements [planners.Search]. It fails if the program does, or if its path is not legal.
func (s *Search) Result() (planners.Result, error) { return s.query.Outcome() }

// Close implements [planners.Search].
func (s *Search) Close() {
	if s.query.Running {
		s.query.End(planners.ErrAbandoned)
		s.stop()
	}
}
