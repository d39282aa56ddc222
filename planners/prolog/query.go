package prolog

import (
	"fmt"

	"github.com/ichiban/prolog/engine"

	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/queue"
)

// Values of query.parents other than a tile's cell plus one.
const (
	unseen   grid.Cell = 0
	noParent grid.Cell = -1
)

// query is the state that one search's predicates share.
type query struct {
	graph       *grid.Graph
	start, goal grid.Cell
	trace       *planners.Trace

	parents []grid.Cell
	queue   []engine.Term
	stack   []pair
	heap    queue.Heap[pair]
	field   *planners.Field

	allowance int
	park      func(struct{}) bool
	result    planners.Result
	err       error
}

func newQuery(g *grid.Graph, start, goal grid.Cell, trace *planners.Trace) *query {
	trace.Open(start, 0)
	return &query{
		graph: g, start: start, goal: goal, trace: trace,
		parents: make([]grid.Cell, g.Cells()),
		result:  planners.Result{Path: grid.Path{Start: start}},
	}
}

// spend uses one unit of the slice, first waiting for a new slice if none is left.
func (q *query) spend() error {
	for q.allowance <= 0 {
		if !q.park(struct{}{}) {
			return errAbandoned
		}
	}
	q.allowance--
	return nil
}

// tile reads a term as a tile of the map.
func (q *query) tile(t engine.Term, env *engine.Env) (grid.Cell, error) {
	switch n := env.Resolve(t).(type) {
	case engine.Variable:
		return 0, engine.InstantiationError(env)
	case engine.Integer:
		if n >= 0 && int(n) < len(q.parents) {
			return grid.Cell(n), nil
		}
	}
	return 0, engine.TypeError(engine.NewAtom("tile"), t, env)
}

// accept checks the program's answer move by move, and makes it the result.
func (q *query) accept(list engine.Term, env *engine.Env) error {
	var cells []grid.Cell
	tiles := engine.ListIterator{List: list, Env: env}
	for tiles.Next() {
		c, err := q.tile(tiles.Current(), env)
		if err != nil {
			return fmt.Errorf("the path holds something that is not a tile: %w", err)
		}
		cells = append(cells, c)
	}
	if err := tiles.Err(); err != nil {
		return fmt.Errorf("the path is not a list: %w", err)
	}
	path, err := q.graph.Join(q.start, q.goal, cells)
	if err == nil {
		q.result.Path, q.result.Found = path, true
	}
	return err
}
