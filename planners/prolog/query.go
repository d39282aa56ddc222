package prolog

import (
	"fmt"

	"github.com/ichiban/prolog/engine"

	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/queue"
)

// query is the state that one search's predicates share.
type query struct {
	planners.Query
	graph *grid.Graph

	parents []parentLink // by cell
	queue   []term
	stack   []pair
	heap    queue.Heap[pair]
	oracle  *planners.Field // made when it is first asked

	allowance int // the expansions left in this slice
	// suspend waits for the next slice, and returns false if the query is abandoned instead.
	suspend func() bool
}

// parentLink is the cell of a tile's parent plus one, so that a new table says that no tile has been visited.
type parentLink grid.Cell

const (
	notVisited parentLink = 0
	noParent   parentLink = -1
)

func linkTo(c grid.Cell) parentLink  { return parentLink(c + 1) }
func (l parentLink) cell() grid.Cell { return grid.Cell(l - 1) }

func newQuery(g *grid.Graph, start, goal grid.Cell, trace *planners.Trace) *query {
	q := &query{graph: g}
	if q.Begin(g, start, goal, trace) {
		q.parents = make([]parentLink, g.Cells())
		q.NoteOpened(start)
	}
	return q
}

// spendExpansion uses one unit of the slice, first waiting for a new slice if none is left.
func (q *query) spendExpansion() error {
	for q.allowance <= 0 {
		if !q.suspend() {
			return planners.ErrAbandoned
		}
	}
	q.allowance--
	return nil
}

// buildOracle measures every tile's distance to the goal, over several slices if the map is large.
func (q *query) buildOracle() error {
	abandoned := false
	yield := func() { abandoned = abandoned || !q.suspend() }
	field, err := planners.NewField(q.graph, grid.TerrainCost, q.Goal, yield)
	if err != nil {
		return err
	}
	if abandoned {
		return planners.ErrAbandoned
	}
	q.oracle = field
	q.Result.OracleExpanded = field.Expanded()
	return nil
}

// readTile reads a term as a tile of the map.
func (q *query) readTile(t term, env *engine.Env) (grid.Cell, error) {
	switch n := env.Resolve(t).(type) {
	case engine.Variable:
		return 0, engine.InstantiationError(env)
	case engine.Integer:
		if 0 <= n && n < engine.Integer(len(q.parents)) {
			return grid.Cell(n), nil
		}
	}
	return 0, engine.TypeError(engine.NewAtom("tile"), t, env)
}

// readPath reads the program's answer, and checks it move by move.
func (q *query) readPath(list term, env *engine.Env) (grid.Path, error) {
	var cells []grid.Cell
	tiles := engine.ListIterator{List: list, Env: env}
	for tiles.Next() {
		c, err := q.readTile(tiles.Current(), env)
		if err != nil {
			return grid.Path{}, fmt.Errorf("the path holds something that is not a tile: %w", err)
		}
		cells = append(cells, c)
	}
	if err := tiles.Err(); err != nil {
		return grid.Path{}, fmt.Errorf("the path is not a list: %w", err)
	}
	return q.graph.Join(q.Start, q.Goal, cells)
}
