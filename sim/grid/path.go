package grid

import (
	"errors"
	"fmt"
	"math"
)

// Path is a start and the moves made from it.
type Path struct {
	Start Cell
	Moves []Move
}

// End returns the tile on which the path ends.
func (p Path) End() Cell {
	if len(p.Moves) == 0 {
		return p.Start
	}
	return p.Moves[len(p.Moves)-1].To
}

// Cost sums the costs of the moves.
func (p Path) Cost(g *Graph) Cost {
	var sum Cost
	for _, m := range p.Moves {
		sum += g.Cost(m)
	}
	return sum
}

// Length counts 1 for a straight move and √2 for a diagonal one.
func (p Path) Length() float64 {
	diagonals := 0
	for _, m := range p.Moves {
		if m.Dir.Diagonal() {
			diagonals++
		}
	}
	// The conversion stops a fused multiply-add, which would round differently on some processors.
	return float64(len(p.Moves)-diagonals) + float64(math.Sqrt2*float64(diagonals))
}

// Tiles lists the tiles touched, from start to end, with each special before its landing.
func (p Path) Tiles(size Size) []Pos {
	tiles := make([]Pos, 0, len(p.Moves)+1)
	tiles = append(tiles, size.Pos(p.Start))
	for _, m := range p.Moves {
		if m.Via != m.To {
			tiles = append(tiles, size.Pos(m.Via))
		}
		tiles = append(tiles, size.Pos(m.To))
	}
	return tiles
}

// Between returns the cheapest move from one tile to another, if there is one.
func (g *Graph) Between(from, to Cell) (best Move, ok bool) {
	for m := range g.MovesFrom(from) {
		if m.To == to && (!ok || g.Cost(m) < g.Cost(best)) {
			best = m
			ok = true
		}
	}
	return best, ok
}

// Join turns the tiles that an agent stands on into a path, or says why they are not one from start to goal.
func (g *Graph) Join(start, goal Cell, cells []Cell) (Path, error) {
	if g.Tile(start) == Obstacle || g.Tile(goal) == Obstacle {
		return Path{}, errors.New("the start or the goal is not a free tile of the map")
	}
	if len(cells) == 0 || cells[0] != start || cells[len(cells)-1] != goal {
		const message = "the path does not run from the start, %v, to the goal, %v"
		return Path{}, fmt.Errorf(message, g.Pos(start), g.Pos(goal))
	}
	path := Path{Start: start, Moves: make([]Move, 0, len(cells)-1)}
	for i, to := range cells[1:] {
		m, ok := g.Between(cells[i], to)
		if !ok {
			return Path{}, fmt.Errorf("the path is illegal: no move leads from %v to %v", g.Pos(cells[i]), g.Pos(to))
		}
		path.Moves = append(path.Moves, m)
	}
	return path, nil
}
