package prolog

import (
	"errors"
	"fmt"

	"pathlab/planners/prolog/internal/swi"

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

// tile reports whether a resolved term is a tile of the map.
func (q *query) tile(t term) (grid.Cell, bool) {
	n, ok := t.(swi.Integer)
	return grid.Cell(n), ok && 0 <= n && n < swi.Integer(len(q.parents))
}

// readTile reads a predicate's argument as a tile, or raises an error.
func (q *query) readTile(m machine, t term) grid.Cell {
	c, ok := q.tile(t)
	if !ok {
		m.TypeError("tile", t)
	}
	return c
}

// readPath reads the program's answer, and checks it move by move.
func (q *query) readPath(m machine, answer term) (grid.Path, error) {
	if _, unbound := m.Resolve(answer).(swi.Variable); unbound {
		return grid.Path{}, errors.New("the path is not a list, but a variable that was never given a value")
	}
	tiles, tail := m.Walk(answer)
	if tail != swi.List() {
		return grid.Path{}, fmt.Errorf("the path is not a list: it ends in %s, where [] belongs", m.Quote(tail))
	}
	cells := make([]grid.Cell, len(tiles))
	for i, t := range tiles {
		c, ok := q.tile(t)
		if !ok {
			return grid.Path{}, fmt.Errorf("the path holds %s, which is not a tile", m.Quote(t))
		}
		cells[i] = c
	}
	path, err := q.graph.Join(q.Start, q.Goal, cells)
	if err != nil && len(cells) > 1 && cells[0] == q.Goal && cells[len(cells)-1] == q.Start {
		err = fmt.Errorf("%w; it is backwards, which reverse/2 mends", err)
	}
	return path, err
}
