package planners

import (
	"math"
	"math/bits"
	"slices"

	"pathlab/sim/grid"
)

// A mark says how a tile was reached: the direction in its low three bits, and these flags.
type mark uint8

const (
	closed   mark = 8 << iota
	landed        // through a special, which AStar.vias names
	unpruned      // expand every neighbour
)

// AStar is A* search. It finds the least cost when its heuristic is [Heuristic.Admissible].
// It takes nine bytes a tile, and a repeated query allocates nothing.
//
// Tiles leave the frontier in order of f = g + h. Values of f within about 1/32 of the cheapest step
// tie, and the newest tile goes first. The search ends only when no tile that tied with the goal
// can improve on it, so that rounding never costs the optimum.
type AStar struct {
	graph     *grid.Graph
	estimator estimator
	frontier  frontier
	trace     *Trace

	// best holds zero+g. Each query lowers zero below all that is stored, which forgets it for free.
	best  []grid.Cost
	zero  grid.Cost
	marks []mark
	vias  map[grid.Cell]grid.Cell
	costs [8][8]grid.Cost // by tile and direction
	shift int             // from f to a frontier key
	prune bool

	start, goal grid.Cell
	exact, done bool
	result      Result
}

// NewAStar returns A* with the heuristic h, scaled by weight.
func NewAStar(g *grid.Graph, h Heuristic, weight float64) *AStar {
	s := &AStar{estimator: estimator{kind: h, weight: weight}, vias: map[grid.Cell]grid.Cell{}}
	for t := range grid.Obstacle {
		for d := range grid.Dir(8) {
			s.costs[t][d] = t.EntryCost(d)
		}
	}
	s.Use(g)
	return s
}

// NewDijkstra returns uniform-cost search, which is A* with no heuristic. It always finds the least cost.
func NewDijkstra(g *grid.Graph) *AStar { return NewAStar(g, Safe, 0) }

// Use implements [Search].
func (s *AStar) Use(g *grid.Graph) {
	if len(s.best) != g.Cells() {
		s.best, s.marks, s.zero = make([]grid.Cost, g.Cells()), make([]mark, g.Cells()), 0
	}
	least, most := g.EntryCosts()
	s.graph, s.shift = g, bits.Len64(uint64(least))-5
	s.exact = s.estimator.kind.Admissible(g, s.estimator.weight)
	s.prune = s.exact && least == most && len(g.Portals()) == 0
}

// Start implements [Search].
func (s *AStar) Start(start, goal grid.Cell, trace *Trace) {
	s.start, s.goal, s.trace = start, goal, trace
	s.result = Result{Path: grid.Path{Start: start, Moves: s.result.Path.Moves[:0]}}
	if s.done = !s.graph.Reachable(start, goal); s.done {
		return
	}
	dearestPath := grid.Cost(len(s.best)+1) * grid.Trap.EntryCost(grid.SouthEast)
	if s.zero -= dearestPath; s.zero < math.MinInt64/2 {
		clear(s.best)
		s.zero = -dearestPath
	}
	clear(s.vias)
	s.estimator.aim(s.graph, goal)
	key := int64(s.estimator.estimate(s.graph.Pos(start))) >> s.shift
	s.frontier.reset(key)
	s.frontier.push(key, start)
	s.best[start], s.marks[start] = s.zero, unpruned
	trace.Open(start, 0)
}

// Advance implements [Search].
func (s *AStar) Advance(n int) bool {
	for n > 0 && !s.done {
		key, c := s.frontier.pop()
		switch {
		case c == s.goal:
			s.finish(key)
		case s.marks[c]&closed == 0:
			s.expand(c)
			n--
		}
	}
	return s.done
}

func (s *AStar) expand(c grid.Cell) {
	g, e, best, marks := s.graph, &s.estimator, s.best, s.marks
	exits := g.Exits(c)
	if m := marks[c]; s.prune && m&unpruned == 0 {
		d := grid.Dir(m & 7)
		exits &^= dominated[d][g.Exits(c-g.Stride(d))]
	}
	marks[c] |= closed
	s.result.Expanded++
	s.trace.Close(c, s.result.Expanded)
	here, spent := g.Pos(c), best[c]
	for ; exits != 0; exits &= exits - 1 {
		d := exits.First()
		to, at, how := c+g.Stride(d), here.Add(d.Offset()), mark(d)
		tile := g.Tile(to)
		cost := spent + s.costs[tile&7][d]
		if tile == grid.Special {
			to, how = g.Landing(to), how|landed
			at = g.Pos(to)
		}
		if cost >= best[to] || !s.exact && marks[to]&closed != 0 && s.reached(to) {
			continue
		}
		best[to], marks[to] = cost, how
		if how&landed != 0 {
			s.vias[to] = c + g.Stride(d)
		}
		f := cost - s.zero
		if e.plain {
			f += e.across(at, e.goal)
		} else {
			f += e.estimate(at)
		}
		s.frontier.push(int64(f)>>(s.shift&63), to)
		s.trace.Open(to, s.result.Expanded)
	}
}

// reached tells this query's entries from those that earlier ones left behind.
func (s *AStar) reached(c grid.Cell) bool {
	return s.best[c]-s.zero < grid.Cost(len(s.best)+1)*grid.Trap.EntryCost(grid.SouthEast)
}

// finish expands whatever tied with the goal and might still improve on it, then reads the path.
func (s *AStar) finish(goalKey int64) {
	for s.exact && !s.frontier.empty() {
		key, c := s.frontier.pop()
		if key > goalKey {
			break
		}
		if s.marks[c]&closed == 0 && s.best[c]+s.estimator.estimate(s.graph.Pos(c)) < s.best[s.goal] {
			s.expand(c)
		}
	}
	moves := s.result.Path.Moves
	for c := s.goal; c != s.start; {
		d, via := grid.Dir(s.marks[c]&7), c
		if s.marks[c]&landed != 0 {
			via = s.vias[c]
		}
		from := via - s.graph.Stride(d)
		moves = append(moves, grid.Move{From: from, Via: via, To: c, Dir: d})
		c = from
	}
	slices.Reverse(moves)
	s.result.Path.Moves, s.result.Found, s.done = moves, true, true
}

// Result implements [Search]. It never fails.
func (s *AStar) Result() (Result, error) { return s.result, nil }

// Close implements [Search].
func (s *AStar) Close() {}
