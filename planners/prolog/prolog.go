// Package prolog runs planners written in Prolog.
//
// A program defines plan(+Start, +Goal, -Path), where Path lists the tiles that the agent stands on.
// The strategy is all in Prolog. Go supplies the grid as move/2 and the indexed data structures,
// because the interpreter has no clause indexing; docs/single.md lists the predicates.
package prolog

import (
	"context"
	_ "embed" // for the programs
	"errors"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/ichiban/prolog"
	"github.com/ichiban/prolog/engine"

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
// The program cannot touch files, but it runs in this process, which a runaway recursion would end.
//
// The interpreter cannot be stepped, so a query runs in a coroutine, which is suspended inside move/2
// whenever its slice is used up. Close a query that has not ended, to release that coroutine.
type Search struct {
	graph       *grid.Graph
	interpreter *prolog.Interpreter
	notes       []string
	query       *query
	resume      func() (_ struct{}, suspended bool)
	stop        func()
}

// New compiles a program for a graph.
func New(g *grid.Graph, program Program) (*Search, error) {
	return NewWithOutput(g, program, io.Discard)
}

// Notes returns sentences about the program that are not errors.
func (s *Search) Notes() []string { return slices.Clone(s.notes) }

// NewWithOutput is [New] for a program whose output is wanted.
func NewWithOutput(g *grid.Graph, program Program, output io.Writer) (*Search, error) {
	if g == nil {
		return nil, planners.ErrNoGraph
	}
	s := &Search{graph: g, interpreter: prolog.New(strings.NewReader(""), output)}
	s.registerPredicates()
	s.forbidFilesAndHalt()

	// A directive may call our predicates, so it gets a query of its own, which is never suspended.
	s.query = newQuery(g, 0, 0, nil)
	s.query.allowance = math.MaxInt
	s.query.suspend = func() bool { return true }
	if err := s.interpreter.Exec(string(program)); err != nil {
		return nil, s.withLineNumber(program, err)
	}
	s.query = &query{}
	return s, nil
}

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
	answer := engine.NewVariable()
	args := []term{engine.Integer(q.Start), engine.Integer(q.Goal), answer}
	onSolution := func(env *engine.Env) promise {
		var illegal error
		path, illegal = q.readPath(answer, env)
		if illegal != nil {
			return engine.Error(illegal)
		}
		return engine.Bool(true)
	}
	solved, err := s.interpreter.Arrive(engine.NewAtom("plan"), args, onSolution, nil).Force(context.Background())
	switch {
	case err != nil && strings.Contains(err.Error(), "existence_error(procedure,plan/3)"):
		return path, errors.New("the program must define plan(Start, Goal, Path)")
	case err == nil && !solved:
		return path, errors.New("plan/3 failed, although a path exists")
	}
	return path, err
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
