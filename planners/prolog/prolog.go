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
	//go:embed bfs.pl
	BFS Program
	//go:embed dfs.pl
	DFS Program
	//go:embed stochastic.pl
	Stochastic Program
)

var errAbandoned = errors.New("the search was abandoned")

// Search runs a program as a [planners.Search]. Time and memory are linear in the tiles expanded.
// The program cannot touch files, but it runs in this process, which a runaway recursion would end.
type Search struct {
	graph       *grid.Graph
	interpreter *prolog.Interpreter
	query       *query
	resume      func() (struct{}, bool)
	stop        func()
}

// New compiles a program for a graph.
func New(g *grid.Graph, program Program) (*Search, error) {
	s := &Search{graph: g, interpreter: prolog.New(strings.NewReader(""), io.Discard)}
	s.query = newQuery(g, 0, 0, nil) // for a directive that calls our predicates
	s.query.allowance, s.query.park = math.MaxInt, func(struct{}) bool { return true }
	s.register()
	s.confine()
	if err := s.interpreter.Exec(string(program)); err != nil {
		return nil, s.locate(program, err)
	}
	return s, nil
}

// Use implements [planners.Search].
func (s *Search) Use(g *grid.Graph) { s.graph = g }

// Start implements [planners.Search].
func (s *Search) Start(start, goal grid.Cell, trace *planners.Trace) {
	s.Close()
	q := newQuery(s.graph, start, goal, trace)
	s.query = q
	// The query runs as a coroutine that parks inside move/2 when its slice is used up.
	s.resume, s.stop = iter.Pull(func(park func(struct{}) bool) {
		if q.park = park; s.graph.Reachable(start, goal) {
			q.err = s.solve(q)
		}
	})
}

func (s *Search) solve(q *query) error {
	path := engine.NewVariable()
	args := []engine.Term{engine.Integer(q.start), engine.Integer(q.goal), path}
	_, err := s.interpreter.Arrive(engine.NewAtom("plan"), args, func(env *engine.Env) *engine.Promise {
		if err := q.accept(path, env); err != nil {
			return engine.Error(err)
		}
		return engine.Bool(true)
	}, nil).Force(context.Background())
	if err != nil && strings.Contains(err.Error(), "existence_error(procedure,plan/3)") {
		return errors.New("the program must define plan(Start, Goal, Path)")
	} else if err == nil && !q.result.Found {
		return errors.New("plan/3 failed, although a path exists")
	}
	return err
}

// Advance implements [planners.Search].
func (s *Search) Advance(n int) bool {
	s.query.allowance = n
	_, parked := s.resume()
	return !parked
}

// Result implements [planners.Search]. It fails if the program does, or if its path is not legal.
func (s *Search) Result() (planners.Result, error) { return s.query.result, s.query.err }

// Close implements [planners.Search].
func (s *Search) Close() {
	if s.stop != nil {
		s.stop()
	}
}
