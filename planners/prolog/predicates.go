package prolog

import (
	"math/bits"
	"slices"

	"github.com/ichiban/prolog/engine"

	"pathlab/planners/prolog/internal/swi"
	"pathlab/sim/grid"
)

type (
	term    = swi.Term
	machine = *swi.Machine
)

var atomNone = engine.NewAtom("none")

// predicates returns Pathlab's own: those with at most one solution, and those with several.
func (s *Search) predicates() (map[string]swi.Det, map[string]swi.Nondet) {
	single := map[string]swi.Det{
		"position/3":      s.position,
		"distance/2":      s.distance,
		"cheapest_move/1": s.cheapestMove,
		"visit/2":         s.visit,
		"unvisited/1":     s.unvisited,
		"route/2":         s.route,
		"enqueue/1":       s.enqueue,
		"push/2":          s.push,
		"insert/3":        s.insert,
	}
	several := map[string]swi.Nondet{
		"move/2":      s.move,
		"move/3":      s.move,
		"dequeue/1":   s.dequeue,
		"pop/2":       s.pop,
		"take_best/2": s.takeBest,
	}
	return single, several
}

// move(+From, ?To) and move(+From, ?To, ?Cost) list the moves from a tile. Each call counts as one expansion.
func (s *Search) move(m machine, args []term) swi.Attempts {
	q := s.query
	c := q.readTile(m, args[0])
	if err := q.spendExpansion(); err != nil {
		m.Stop(err)
	}
	q.NoteExpanded(c)
	exits := q.graph.Exits(c)
	return swi.Each(bits.OnesCount8(uint8(exits)), func(int) bool {
		move := q.graph.Move(c, exits.First())
		exits &= exits - 1
		q.NoteOpened(move.To)
		if !m.Unify(args[1], swi.Integer(move.To)) {
			return false
		}
		return len(args) == 2 || m.Unify(args[2], swi.Integer(q.graph.Cost(move)))
	})
}

// position(+Tile, ?X, ?Y) gives a tile's coordinates, and position(-Tile, +X, +Y) the tile at some coordinates.
func (s *Search) position(m machine, args []term) bool {
	q := s.query
	if _, unknown := args[0].(swi.Variable); unknown {
		x, y := m.Integer(args[1]), m.Integer(args[2])
		onMap := 0 <= x && x < int64(q.graph.W) && 0 <= y && y < int64(q.graph.H)
		return onMap && m.Unify(args[0], swi.Integer(q.graph.Cell(grid.Pos{X: int(x), Y: int(y)})))
	}
	p := q.graph.Pos(q.readTile(m, args[0]))
	return m.Unify(args[1], swi.Integer(p.X)) && m.Unify(args[2], swi.Integer(p.Y))
}

// distance(+Tile, ?Cost) asks the terrain oracle, and fails where the goal is out of reach.
func (s *Search) distance(m machine, args []term) bool {
	q := s.query
	c := q.readTile(m, args[0])
	if q.oracle == nil {
		if err := q.buildOracle(); err != nil {
			m.Stop(err)
		}
	}
	distance := q.oracle.Distance(c)
	return distance != grid.Unreachable && m.Unify(args[1], swi.Integer(distance))
}

// cheapest_move(?Cost) gives the least cost of a straight move, by which a heuristic that counts tiles is scaled.
func (s *Search) cheapestMove(m machine, args []term) bool {
	least, _ := s.query.graph.EntryCosts()
	return m.Unify(args[0], swi.Integer(least))
}

// visit(+Tile, +Parent) records how a tile was reached, and fails if that is known already.
func (s *Search) visit(m machine, args []term) bool {
	q := s.query
	c := q.readTile(m, args[0])
	if q.parents[c] != notVisited {
		return false
	}
	if args[1] == atomNone {
		q.parents[c] = noParent
	} else {
		q.parents[c] = linkTo(q.readTile(m, args[1]))
	}
	return true
}

// unvisited(+Tile) holds until visit/2 records the tile.
func (s *Search) unvisited(m machine, args []term) bool {
	return s.query.parents[s.query.readTile(m, args[0])] == notVisited
}

// route(+Tile, ?Path) follows the parents back from a visited tile.
func (s *Search) route(m machine, args []term) bool {
	q := s.query
	var tiles []term
	for link := linkTo(q.readTile(m, args[0])); link != noParent; link = q.parents[link.cell()] {
		if link == notVisited {
			return false
		}
		tiles = append(tiles, swi.Integer(link.cell()))
		if len(tiles) > len(q.parents) {
			m.Refuse("route/2 found that the parents given to visit/2 form a circle")
		}
	}
	slices.Reverse(tiles)
	return m.Unify(args[1], swi.List(tiles...))
}
