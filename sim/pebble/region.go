package pebble

import (
	"slices"

	"pathlab/sim/grid"
)

// A tile is an index in a region's lists.
type tile int32

// region is a connected part of the map, with the agents in it.
// Its tiles are in breadth-first order from tile 0, so each comes after its parent in that search.
type region struct {
	neighbours [][]tile
	parent     []tile // tile 0 is its own

	agents        []int
	starts, goals []tile // in the order of agents
}

// tightRegions returns the regions whose agents may be unable to pass each other.
//
// Most maps have room to spare, and that shows without reading all of them. If a region has three more junctions
// than there are agents, then all the agents fit outside any one corridor with two tiles to spare. They can then
// be put in any order. So the search of a region ends as soon as it has found that many junctions.
func tightRegions(g *grid.Graph, trips []Trip) (regions []*region) {
	search := regionSearch{graph: g, marks: make([]mark, g.Cells()), enoughJunctions: len(trips) + 3}
	var agentOn map[grid.Cell]int // made when it is first needed
	for _, trip := range trips {
		if search.marks[trip.Start] != unseen || !search.isTight(trip.Start) {
			continue
		}
		if agentOn == nil {
			agentOn = make(map[grid.Cell]int, len(trips))
			for agent := range trips {
				agentOn[trips[agent].Start] = agent
			}
		}
		if r := newRegion(g, search.cells, trips, agentOn); r != nil {
			regions = append(regions, r)
		}
	}
	return regions
}

type mark uint8

const (
	unseen mark = iota
	seenNow
	seenBefore
)

// regionSearch is breadth-first search, from one agent after another.
type regionSearch struct {
	graph           *grid.Graph
	enoughJunctions int
	marks           []mark      // by cell
	cells           []grid.Cell // of the latest search, in order
}

// isTight searches the region of a cell, and reports whether it came to the end of it.
func (s *regionSearch) isTight(start grid.Cell) bool {
	g := s.graph
	s.cells = append(s.cells[:0], start)
	s.marks[start] = seenNow
	defer func() {
		for _, c := range s.cells {
			s.marks[c] = seenBefore
		}
	}()
	junctions := 0
	for head := 0; head < len(s.cells); head++ {
		c := s.cells[head]
		if junctions == s.enoughJunctions || endsPortal(g, c) {
			return false
		}
		ways := 0
		for exits := g.Exits(c); exits != 0; exits &= exits - 1 {
			ways++
			switch next := c + g.Stride(exits.First()); s.marks[next] {
			case unseen:
				s.marks[next] = seenNow
				s.cells = append(s.cells, next)
			case seenBefore: // by a search of this region that ended early
				return false
			case seenNow:
			}
		}
		if ways >= 3 {
			junctions++
		}
	}
	return true
}

// endsPortal reports whether a teleport or a jump starts or lands on a cell. Such a move cannot be undone.
func endsPortal(g *grid.Graph, c grid.Cell) bool {
	var buffer [4]grid.Cell
	return g.Landing(c) != c || len(g.Entrances(buffer[:0], c)) > 1
}

// newRegion numbers the cells, which are in breadth-first order. It returns nil if an agent's goal is elsewhere.
func newRegion(g *grid.Graph, cells []grid.Cell, trips []Trip, agentOn map[grid.Cell]int) *region {
	tileOf := make(map[grid.Cell]tile, len(cells))
	for t, c := range cells {
		tileOf[c] = tile(t)
	}
	r := &region{neighbours: make([][]tile, len(cells)), parent: make([]tile, len(cells))}
	for t, c := range cells {
		for move := range g.MovesFrom(c) {
			r.neighbours[t] = append(r.neighbours[t], tileOf[move.To])
		}
		if t > 0 {
			r.parent[t] = slices.Min(r.neighbours[t])
		}
		agent, taken := agentOn[c]
		if !taken {
			continue
		}
		goal, inside := tileOf[trips[agent].Goal]
		if !inside {
			return nil
		}
		r.agents = append(r.agents, agent)
		r.starts = append(r.starts, tile(t))
		r.goals = append(r.goals, goal)
	}
	return r
}

// follow lists the tiles from one, through a neighbour, to the first that has more or fewer than two neighbours.
// On a ring it ends where it began.
func (r *region) follow(from, through tile) []tile {
	tiles := []tile{from, through}
	for back, here := from, through; len(r.neighbours[here]) == 2 && here != from; {
		next := r.neighbours[here][0]
		if next == back {
			next = r.neighbours[here][1]
		}
		tiles = append(tiles, next)
		back, here = here, next
	}
	return tiles
}
