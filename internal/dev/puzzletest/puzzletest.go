// Package puzzletest makes small tasks for several agents, and answers questions about them by exhaustive search.
// It restates the rules of movement, and uses none of the product's planners.
package puzzletest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
)

// Puzzle is a map with each agent's start and goal.
type Puzzle struct {
	Tiles         *grid.Grid
	Moves         grid.Moves
	Starts, Goals []grid.Cell
}

func (p Puzzle) String() string {
	tiles := strings.Join(p.Tiles.Rows(), "\n")
	return fmt.Sprintf("from %v to %v with %d moves on\n%s", p.Starts, p.Goals, p.Moves, tiles)
}

// Corridors digs a connected map of at most that many free tiles, and places the agents at random.
// Most of it is one tile wide, with dead ends, and now and then a loop or a small room.
func Corridors(source *rand.Rand, size grid.Size, free, agents int) Puzzle {
	const wideOneIn = 12
	p := Puzzle{Tiles: grid.New(size), Moves: grid.Four}
	for c := range grid.Cell(size.Cells()) {
		p.Tiles.Set(size.Pos(c), grid.Obstacle)
	}
	dug := []grid.Cell{grid.Cell(source.IntN(size.Cells()))}
	p.Tiles.Set(size.Pos(dug[0]), grid.Floor)
	for try := 0; len(dug) < free && try < 1000; try++ {
		from := dug[len(dug)-1]
		if source.IntN(4) == 0 {
			from = dug[source.IntN(len(dug))]
		}
		at := size.Pos(from).Add(grid.Dir(source.IntN(4)).Offset())
		if !p.Tiles.Contains(at) || p.Tiles.At(at) != grid.Obstacle {
			continue
		}
		p.Tiles.Set(at, grid.Floor)
		if len(p.neighbours(size.Cell(at))) > 1 && source.IntN(wideOneIn) > 0 {
			p.Tiles.Set(at, grid.Obstacle)
			continue
		}
		dug = append(dug, size.Cell(at))
	}
	agents = min(agents, len(dug))
	p.Starts = choose(source, dug, agents)
	p.Goals = choose(source, dug, agents)
	return p
}

func choose(source *rand.Rand, cells []grid.Cell, count int) (chosen []grid.Cell) {
	for _, i := range source.Perm(len(cells))[:count] {
		chosen = append(chosen, cells[i])
	}
	return chosen
}

func (p Puzzle) neighbours(c grid.Cell) (cells []grid.Cell) {
	for _, step := range (gridtest.Problem{Grid: p.Tiles, Moves: p.Moves}).Steps(p.Tiles.Pos(c)) {
		cells = append(cells, p.Tiles.Cell(step.To))
	}
	return cells
}

// A configuration has a cell for each of at most eight agents, on a map of at most 255 tiles.
type configuration [8]uint8

// done takes the place of the cell of an agent that has arrived for good.
const done = 255

func configurationOf(cells []grid.Cell) (c configuration) {
	for agent, cell := range cells {
		c[agent] = uint8(cell)
	}
	return c
}

// adjacency lists the neighbours of every cell.
func (p Puzzle) adjacency() (lists [done][]uint8) {
	for c := range grid.Cell(p.Tiles.Cells()) {
		for _, next := range p.neighbours(c) {
			lists[c] = append(lists[c], uint8(next))
		}
	}
	return lists
}

// SolvableInTurn reports whether all can arrive if one agent moves at a time. With leave, they vanish at their goals.
func (p Puzzle) SolvableInTurn(leave bool) bool {
	agents := len(p.Starts)
	adjacent := p.adjacency()
	goals := configurationOf(p.Goals)
	settle := func(c configuration) configuration {
		for agent := range agents {
			if leave && c[agent] == goals[agent] {
				c[agent] = done
			}
		}
		return c
	}
	start := settle(configurationOf(p.Starts))
	end := settle(goals)
	seen := map[configuration]bool{start: true}
	for queue := []configuration{start}; len(queue) > 0 && !seen[end]; queue = queue[1:] {
		before := queue[0]
		for agent, from := range before[:agents] {
			if from == done {
				continue
			}
			for _, to := range adjacent[from] {
				after := before
				after[agent] = to
				after = settle(after)
				if !slices.Contains(before[:agents], to) && !seen[after] {
					seen[after] = true
					queue = append(queue, after)
				}
			}
		}
	}
	return seen[end]
}

// LeastCost returns the least sum of costs when all agents move at once, and false if there is no solution.
//
// It is Dijkstra's algorithm with a bucket for each cost. In a step, each agent that is not done pays one.
// It keeps a table of every configuration, so six agents on 18 tiles take 94 MB.
func (p Puzzle) LeastCost() (int, bool) {
	agents := len(p.Starts)
	adjacent := p.adjacency()
	goals := configurationOf(p.Goals)
	least := p.newCostTable()
	var buckets [][]configuration
	reach := func(c configuration, cost int) {
		known := least.of(&c)
		if int(*known) <= cost {
			return
		}
		*known = uint16(cost)
		for len(buckets) <= cost {
			buckets = append(buckets, nil)
		}
		buckets[cost] = append(buckets[cost], c)
	}
	reach(configurationOf(p.Starts), 0)
	for cost := 0; cost < len(buckets); cost++ {
		for len(buckets[cost]) > 0 {
			before := buckets[cost][0]
			buckets[cost] = buckets[cost][1:]
			if int(*least.of(&before)) < cost {
				continue
			}
			paying := 0
			for agent, at := range before[:agents] {
				if at != done {
					paying++
				}
				if at == goals[agent] {
					after := before
					after[agent] = done
					reach(after, cost)
				}
			}
			if paying == 0 {
				return cost, true
			}
			step := jointStep{adjacent: &adjacent, goals: goals[:agents], before: before, after: before}
			step.each(0, func() { reach(step.after, cost+paying) })
		}
	}
	return 0, false
}

// costTable has a cost for each configuration, which it reads as a number with a digit for each agent.
type costTable struct {
	digits       [done + 1]int // by cell. Done is 0
	base, agents int
	costs        []uint16
}

func (p Puzzle) newCostTable() *costTable {
	t := &costTable{base: 1, agents: len(p.Starts)}
	for c := range grid.Cell(p.Tiles.Cells()) {
		if p.Tiles.At(p.Tiles.Pos(c)) != grid.Obstacle {
			t.digits[c] = t.base
			t.base++
		}
	}
	t.costs = slices.Repeat([]uint16{math.MaxUint16}, int(math.Pow(float64(t.base), float64(t.agents))))
	return t
}

func (t *costTable) of(c *configuration) *uint16 {
	index := 0
	for _, cell := range c[:t.agents] {
		index = index*t.base + t.digits[cell]
	}
	return &t.costs[index]
}

// jointStep lists the ways in which all agents can move at once.
type jointStep struct {
	adjacent      *[done][]uint8
	goals         []uint8
	before, after configuration
}

// each visits every choice for the agents from one on.
func (s *jointStep) each(agent int, visit func()) {
	if agent == len(s.goals) {
		visit()
		return
	}
	from := s.before[agent]
	if from == done {
		s.each(agent+1, visit)
		return
	}
	try := func(to uint8) {
		for other, goal := range s.goals {
			parked := s.before[other] == done && goal == to
			shares := s.after[other] == to
			swaps := s.after[other] == from && s.before[other] == to
			if parked || other < agent && (shares || swaps) {
				return
			}
		}
		s.after[agent] = to
		s.each(agent+1, visit)
	}
	try(from)
	for _, to := range s.adjacent[from] {
		try(to)
	}
}
