// Package jumpgraph is a jump point graph (Harabor, Uras, Stuckey and Koenig), searched by a contraction hierarchy.
//
// The path that jump point search finds is a chain of jumps from corner to corner, each of which goes diagonally
// and then straight. Only its first and last jumps depend on the query. So the graph stores all the others,
// with a node for each corner. A query finds the jumps that leave its start and those that end at its goal,
// and asks the hierarchy for the shortest way between them.
//
// The textbook has a node for each direction in which a corner can be reached, and directed edges.
// Here there is one node, and a jump may be walked either way. That only adds legal paths.
//
// Among many small obstacles, jumps outnumber the edges of a subgoal graph, which joins the same corners.
// Those edges are then used in their place.
package jumpgraph

import (
	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/grid"
)

// About what it takes of a [ch.Budget] to visit a tile, and to find the edges of a corner.
const (
	stepsPerTile   = 4
	stepsPerCorner = 500
)

// Graph answers queries on one board. It is not safe for concurrent use.
type Graph struct {
	board      *board.Board
	stops      [4]board.Bits // by straight direction: the tiles at which a jump ends
	marks      []mark        // by cell
	clearances [][4]uint16   // by cell and marked diagonal: the moves to the corner that it finds
	places     []place       // by corner
	hierarchy  *ch.Hierarchy
	hasJumps   bool // as its edges, and not those of a subgoal graph

	// Memory that one query leaves for the next.
	first, last []ch.Link
	path        []int32
}

// place is a position in a quarter of the memory.
type place struct{ x, y uint16 }

func (p place) pos() grid.Pos { return grid.Pos{X: int(p.x), Y: int(p.y)} }

// New builds the graph and its hierarchy. It returns nil if they would pass the budget, or the limits of package ch.
func New(b *board.Board, budget *ch.Budget) *Graph {
	count := b.CornerCount()
	if count > ch.MaxNodes || !budget.Pays(count, count, stepsPerTile*int64(b.Cells())) {
		return nil
	}
	g := &Graph{board: b, places: make([]place, 0, count)}
	for d := range g.stops {
		g.stops[d] = b.Views[d].Stops()
		budget.Spend(stepsPerTile * len(g.stops[d]))
	}
	for at := range b.Corners() {
		g.places = append(g.places, place{x: uint16(at.X), y: uint16(at.Y)})
		budget.Spend(stepsPerTile)
	}
	g.markTiles(budget)
	appendEdges := newSubgoalEdges(g, budget).appendFrom
	g.hasJumps = g.sampleEdges(g.appendJumpsFrom, budget) < g.sampleEdges(appendEdges, budget)
	if g.hasJumps {
		appendEdges = g.appendJumpsFrom
	}
	builder := ch.NewBuilder(count, budget)
	var edges []ch.Link
	for corner, at := range g.places {
		edges = appendEdges(edges[:0], at.pos())
		budget.Spend(stepsPerCorner)
		if !builder.AddEdges(int32(corner), edges) {
			return nil
		}
	}
	g.hierarchy = builder.Contract()
	if g.hierarchy == nil {
		return nil
	}
	return g
}

// sampleEdges counts the edges that a rule gives to some evenly spaced corners.
func (g *Graph) sampleEdges(appendEdges func([]ch.Link, grid.Pos) []ch.Link, budget *ch.Budget) int {
	const samples = 256
	var edges []ch.Link
	for corner := 0; corner < len(g.places); corner += 1 + len(g.places)/samples {
		edges = appendEdges(edges, g.places[corner].pos())
		budget.Spend(stepsPerCorner)
	}
	return len(edges)
}

// AppendWaypoints appends the tiles at which a shortest path between two free tiles may turn, with both ends.
// Each leads directly to the next. It appends nothing if there is no path.
func (g *Graph) AppendWaypoints(waypoints []grid.Pos, start, goal grid.Pos) []grid.Pos {
	if g.board.IsDirect(start, goal) {
		return append(waypoints, start, goal)
	}
	g.first = g.appendJumps(g.first[:0], start, board.AllDirections)
	g.last = g.appendArrivals(g.last[:0], goal)
	g.path = g.hierarchy.AppendPath(g.path[:0], g.first, g.last)
	if len(g.path) == 0 {
		return waypoints
	}
	waypoints = append(waypoints, start)
	for _, corner := range g.path {
		next := g.places[corner].pos()
		if g.hasJumps {
			waypoints = g.appendBend(waypoints, next)
		}
		waypoints = append(waypoints, next)
	}
	return append(waypoints, goal)
}

// appendBend appends the bend on the way to the next corner, if that jump is walked backward: straight first.
func (g *Graph) appendBend(waypoints []grid.Pos, next grid.Pos) []grid.Pos {
	here := waypoints[len(waypoints)-1]
	bend := board.Bend(next, here)
	if bend == here || bend == next || g.board.IsDirect(here, next) {
		return waypoints
	}
	return append(waypoints, bend)
}

func (g *Graph) link(corner, other grid.Pos) ch.Link {
	return ch.Link{Node: g.board.CornerAt(corner), Length: board.Octile(corner, other)}
}
