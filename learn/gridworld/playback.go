package gridworld

import (
	"pathlab/learn"
	"pathlab/sim/grid"
)

// GreedyPath follows the greedy policy from the start, and nothing else. Either it reaches the goal, or it goes in
// circles. The path then ends on the first tile that it comes back to, or on the one from which it walks into a wall.
func (e *Env) GreedyPath(table *learn.Table) (path grid.Path, circles bool, err error) {
	if err := table.CheckSize(e.Size()); err != nil {
		return grid.Path{}, false, err
	}
	path = grid.Path{Start: e.start}
	visited := map[grid.Cell]bool{}
	for at := e.start; at != e.goal; at = path.End() {
		d := grid.Dir(table.Greedy(int(at)))
		if visited[at] || !e.graph.Exits(at).Has(d) {
			return path, true, nil
		}
		visited[at] = true
		path.Moves = append(path.Moves, e.graph.Move(at, d))
	}
	return path, false, nil
}

// Playback follows the best passable action from the start. Where that leads to a tile already visited, it takes
// the next best, so an imperfect table cannot loop. It gives up after as many moves as there are free tiles.
func (e *Env) Playback(table *learn.Table) (grid.Path, error) {
	if err := table.CheckSize(e.Size()); err != nil {
		return grid.Path{}, err
	}
	path := grid.Path{Start: e.start}
	visits := map[grid.Cell]int{}
	_, freeTiles := e.graph.SharedRanks()
	for at := e.start; at != e.goal && len(path.Moves) < freeTiles; at = path.End() {
		if e.graph.Exits(at) == 0 {
			break
		}
		visits[at]++
		path.Moves = append(path.Moves, e.leastVisitedMove(at, table, visits))
	}
	return path, nil
}

// leastVisitedMove returns the most valuable of the moves that lead to the least visited tiles.
func (e *Env) leastVisitedMove(from grid.Cell, table *learn.Table, visits map[grid.Cell]int) grid.Move {
	value := func(m grid.Move) float64 { return table.Q(int(from), int(m.Dir)) }
	best := e.graph.Move(from, e.graph.Exits(from).First())
	for move := range e.graph.MovesFrom(from) {
		fewerVisits := visits[best.To] - visits[move.To]
		if fewerVisits > 0 || fewerVisits == 0 && value(move) > value(best) {
			best = move
		}
	}
	return best
}
