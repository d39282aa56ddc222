// Package subgoal is a simple subgoal graph (Uras, Koenig and Hernández), searched by a contraction hierarchy.
//
// A subgoal is a corner of a wall. Two tiles are neighbours if nothing lengthens the way between them, and no
// shortest way passes a subgoal. Any shortest path can be cut at subgoals into such pieces. So a query joins
// the start and the goal to their neighbours, and finds the rest of the path in the graph of subgoals alone.
package subgoal

import (
	"pathlab/planners/jps/internal/board"
	"pathlab/planners/jps/internal/ch"
	"pathlab/sim/grid"
)

// Graph answers queries on one board. It is not safe for concurrent use.
type Graph struct {
	board      *board.Board
	clearances []clearance // by cell
	places     []place     // by subgoal
	hierarchy  *ch.Hierarchy

	// Memory that one query leaves for the next.
	fromStart, fromGoal []ch.Link
	found               []grid.Cell // room for the neighbours of any tile
	walked              int         // how many tiles the last search for neighbours passed
	path                []int32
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
	const linesPerStep = 2 * 4 // two branch off each of four diagonals
	g := &Graph{
		board:  b,
		places: make([]place, 0, count),
		found:  make([]grid.Cell, linesPerStep*(min(b.W, b.H)+1)),
	}
	for at := range b.Corners() {
		g.places = append(g.places, place{x: uint16(at.X), y: uint16(at.Y)})
		budget.Spend(stepsPerTile)
	}
	g.clearances = measureClearances(b, g.places, budget)
	builder := ch.NewBuilder(count, budget)
	var neighbours []ch.Link
	for _, subgoal := range g.places {
		neighbours = g.appendNeighbours(neighbours[:0], subgoal.pos())
		budget.Spend(g.walked * stepsPerTile)
		if !builder.AddNode(neighbours) {
			return nil
		}
	}
	g.hierarchy = builder.Contract()
	if g.hierarchy == nil {
		return nil
	}
	return g
}

// AppendWaypoints appends the tiles at which a shortest path between two free tiles may turn, with both ends.
// Each leads directly to the next. It appends nothing if there is no path.
func (g *Graph) AppendWaypoints(waypoints []grid.Pos, start, goal grid.Pos) []grid.Pos {
	if g.board.IsDirect(start, goal) {
		return append(waypoints, start, goal)
	}
	g.fromStart = g.appendEntrances(g.fromStart[:0], start)
	g.fromGoal = g.appendEntrances(g.fromGoal[:0], goal)
	g.path = g.hierarchy.AppendPath(g.path[:0], g.fromStart, g.fromGoal)
	if len(g.path) == 0 {
		return waypoints
	}
	waypoints = append(waypoints, start)
	for _, subgoal := range g.path {
		waypoints = append(waypoints, g.places[subgoal].pos())
	}
	return append(waypoints, goal)
}

// appendEntrances appends the subgoals through which a path from a tile may enter the graph.
func (g *Graph) appendEntrances(links []ch.Link, at grid.Pos) []ch.Link {
	if g.board.IsCorner(at) {
		return append(links, ch.Link{Node: g.board.CornerAt(at)})
	}
	return g.appendNeighbours(links, at)
}
