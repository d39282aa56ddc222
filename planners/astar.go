package planners

import (
	"errors"

	"pathlab/sim/grid"
)

// AStar is A* search (Hart, Nilsson and Raphael, 1968). For each tile that it has reached,
//
//	g is the cost of the cheapest path found so far from the start to the tile,
//	h is the heuristic's estimate of the cost from the tile to the goal, and
//	f = g + h estimates the cost of the whole path through the tile.
//
// Reached tiles wait in the open list. A* takes out the one with the least f. If that is the goal, it stops.
// Otherwise it expands the tile: each neighbour that is now reached more cheaply than before gets the lower g,
// gets this tile as its parent, and joins the open list. At the end, the parents lead from the goal to the start.
//
// The path has the least cost if h is admissible, which means that it never overestimates: when the goal
// comes out, every other way to it passes an open tile whose f is no lower, and truly costs at least that f.
//
// To read the algorithm, read Start, Advance and expand. The rest of this file is set-up and rounding.
//
// It takes nine bytes a tile, and with [FindReusing] a repeated query allocates nothing.
type AStar struct {
	graph     *grid.Graph
	heuristic estimator  // gives h
	open      frontier   // the open list: a priority queue of tiles by f
	tree      searchTree // for each reached tile: its g, its parent, and whether it is closed, that is, expanded
	query     Query      // the start, the goal and the result

	admissible bool // h is taken never to overestimate, so the path must have the least cost
	prune      bool // the map is plain enough to skip moves that cannot help; see prune.go

	// The constructor's arguments, and what was wrong with them.
	builtIn Heuristic
	weight  float64
	custom  HeuristicFunc
	invalid error
}

// NewAStar returns A* with a built-in heuristic, multiplied by weight. A weight above 1 trades cost for speed.
// The weight must be finite and not negative. If an argument is wrong, every query fails with the reason.
func NewAStar(g *grid.Graph, h Heuristic, weight float64) *AStar {
	s := &AStar{builtIn: h, weight: weight, invalid: h.check(weight)}
	s.Use(g)
	return s
}

// NewAStarFunc returns A* with any heuristic. It finds the least cost if that never overestimates.
func NewAStarFunc(g *grid.Graph, h HeuristicFunc) (*AStar, error) {
	if g == nil {
		return nil, ErrNoGraph
	}
	if h == nil {
		return nil, errors.New("the heuristic function is nil")
	}
	s := &AStar{custom: h}
	s.Use(g)
	return s, nil
}

// NewDijkstra returns Dijkstra's algorithm, which is A* with h = 0. It always finds the least cost.
func NewDijkstra(g *grid.Graph) *AStar { return NewAStar(g, Safe, 0) }

// Start implements [Search]. It puts the start in the open list, with g = 0.
func (s *AStar) Start(start, goal grid.Cell, trace *Trace) {
	if !s.query.Begin(s.graph, start, goal, trace) {
		return // the start or the goal is off the map
	}
	if s.invalid != nil {
		s.query.End(s.invalid)
		return
	}
	// The graph knows which tiles are connected. So a search that begins will reach the goal,
	// and its open list cannot run empty before then.
	if !s.graph.Reachable(start, goal) {
		s.query.End(nil) // there is no path, which is not an error
		return
	}
	s.heuristic.setGoal(goal)
	s.tree.reset(s.graph, start)
	f := s.heuristic.estimate(start) // g is 0, so f = h
	s.open.reset(s.graph, f, start)  // the start is now the only open tile
	s.query.NoteOpened(start)
}

// Advance implements [Search]. It is the main loop of A*, cut off after n expansions.
func (s *AStar) Advance(n int) (done bool) {
	for n > 0 && s.query.Running {
		roundedF, tile := s.open.pop() // the least f, rounded; see expandTies
		switch {
		case tile == s.query.Goal:
			s.finish(roundedF)
		case s.tree.isClosed(tile):
			// A tile joins the open list again whenever its g falls. This is an older entry, so skip it.
		default:
			s.expand(tile)
			n--
		}
	}
	return !s.query.Running
}

// expand closes a tile, and opens each neighbour to which it gives a cheaper path.
func (s *AStar) expand(tile grid.Cell) {
	graph := s.graph
	tree := &s.tree
	costSoFar := tree.g(tile)
	arrival := tree.arrival(tile) // the direction of the move from its parent
	tree.close(tile)
	s.query.NoteExpanded(tile)

	directions := graph.Exits(tile) // the directions in which a move is legal, one bit each
	if s.prune && tile != s.query.Start {
		// Only for speed: leave out the neighbours that the parent reaches at least as cheaply without this tile.
		directions &^= dominatedExits(graph, tile, arrival)
	}
	for ; directions != 0; directions &= directions - 1 { // each round clears the first bit
		move := graph.Move(tile, directions.First())
		neighbour := move.To
		g := costSoFar + moveCost(graph, move)
		if g >= tree.g(neighbour) { // a tile that has not been reached has an infinite g
			continue
		}
		if !s.admissible && tree.isReached(neighbour) && tree.isClosed(neighbour) {
			continue // the least cost is not promised, so a second expansion is not worth its time
		}
		tree.setParent(move, g) // this also reopens a closed tile
		h := s.heuristic.estimate(neighbour)
		s.open.push(g+h, neighbour)
		s.query.NoteOpened(neighbour)
	}
}

// finish ends the search once the goal has come out of the open list.
func (s *AStar) finish(goalF roundedCost) {
	if s.admissible {
		s.expandTies(goalF)
	}
	buffer := s.query.Result.Path.Moves // the last path's memory, used again
	path := s.tree.pathTo(s.query.Goal, buffer)
	s.query.Succeed(path)
}

// expandTies is a step that the textbook does not need. For speed, the open list rounds f down, to about 1/32 of
// the cheapest move. So a tile that tied with the goal may really have a lower f, and lead to a cheaper path.
func (s *AStar) expandTies(goalF roundedCost) {
	for !s.open.empty() {
		roundedF, tile := s.open.pop()
		if roundedF > goalF {
			return
		}
		exactF := s.tree.g(tile) + s.heuristic.estimate(tile)
		if exactF < s.tree.g(s.query.Goal) && !s.tree.isClosed(tile) {
			s.expand(tile)
		}
	}
}

// Use implements [Search]. It moves the search to another graph, and fits the heuristic to that.
func (s *AStar) Use(g *grid.Graph) {
	s.Close()
	s.graph = g
	switch {
	case g == nil: // every query will say so
	case s.custom != nil:
		s.heuristic = &funcEstimator{size: g.Size, heuristic: s.custom, fail: s.query.End}
		s.admissible = true
	default:
		s.heuristic = s.builtIn.estimator(g, s.weight)
		s.admissible = s.builtIn.Admissible(g, s.weight)
		s.prune = s.admissible && canPrune(g)
	}
}

// Result implements [Search].
func (s *AStar) Result() (Result, error) { return s.query.Outcome() }

// ResultReusing is Result with a path that the next query overwrites.
func (s *AStar) ResultReusing() (Result, error) { return s.query.Result, s.query.Err }

// Close implements [Search]. It abandons the query, and has nothing to do with closed tiles.
func (s *AStar) Close() { s.query.End(ErrAbandoned) }
