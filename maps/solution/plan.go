// Package solution reads, writes and checks the plans of multi-agent path finders, ours or another program's.
//
// A plan gives every agent's tile at every step. In one step an agent waits, or moves to one of its four
// neighbours. After its last move it stays where it is, and others must go round it.
//
// [Read] takes the two formats that most solvers write. [Plan.Check] finds what breaks the rules.
package solution

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"pathlab/sim/grid"
)

// The limits of a plan. Waits after an agent's last move count toward none of them.
const (
	MaxAgents = 20_000
	MaxSteps  = 1_000_000  // of one agent
	MaxCost   = 50_000_000 // the steps of all agents together
)

// Plan is a path for each agent. It never changes. The zero value has no agents.
type Plan struct {
	paths [][]tile // each ends with its agent's last move
}

// tile is a position in a quarter of the memory, since a plan may hold millions.
type tile struct{ x, y int16 }

func tileOf(p grid.Pos) (tile, error) {
	if min(p.X, p.Y) < math.MinInt16 || max(p.X, p.Y) > math.MaxInt16 {
		return tile{}, fmt.Errorf("%v is far off the largest map", p)
	}
	return tile{x: int16(p.X), y: int16(p.Y)}, nil
}

func (t tile) pos() grid.Pos { return grid.Pos{X: int(t.x), Y: int(t.y)} }

// New returns the plan in which each agent stands on those tiles, from step 0 on.
func New(paths [][]grid.Pos) (Plan, error) {
	return build(paths, func(p grid.Pos) grid.Pos { return p })
}

// OfCells is [New] for cells on a map of some size, as in a plan from package mapf.
func OfCells(size grid.Size, paths [][]grid.Cell) (Plan, error) {
	if err := size.Check(); err != nil {
		return Plan{}, err
	}
	return build(paths, size.Pos)
}

// build is not bound by the limits, which are there to refuse a file before it takes the memory.
func build[Place grid.Pos | grid.Cell](paths [][]Place, posOf func(Place) grid.Pos) (Plan, error) {
	plan := Plan{paths: make([][]tile, len(paths))}
	for agent, places := range paths {
		if len(places) == 0 {
			return Plan{}, errNoTiles(agent)
		}
		for len(places) > 1 && places[len(places)-1] == places[len(places)-2] {
			places = places[:len(places)-1]
		}
		path := make([]tile, len(places))
		for step, place := range places {
			t, err := tileOf(posOf(place))
			if err != nil {
				return Plan{}, err
			}
			path[step] = t
		}
		plan.paths[agent] = path
	}
	return plan, nil
}

func errNoTiles(agent int) error { return fmt.Errorf("agent %d has no tiles", agent) }

// Agents is how many there are. They are numbered from 0.
func (p Plan) Agents() int { return len(p.paths) }

// At returns where an agent is at a step. Before its path it is on its first tile, and afterwards on its last.
func (p Plan) At(agent, step int) grid.Pos {
	return p.paths[agent][min(max(step, 0), p.Arrival(agent))].pos()
}

// Start returns an agent's first tile.
func (p Plan) Start(agent int) grid.Pos { return p.At(agent, 0) }

// End returns an agent's last tile.
func (p Plan) End(agent int) grid.Pos { return p.At(agent, p.Arrival(agent)) }

// Arrival returns an agent's cost: the step of its last move. Waits before that count, and those after it are free.
func (p Plan) Arrival(agent int) int { return len(p.paths[agent]) - 1 }

// SumOfCosts adds up the agents' arrivals.
func (p Plan) SumOfCosts() (sum int) {
	for agent := range p.paths {
		sum += p.Arrival(agent)
	}
	return sum
}

// Makespan returns the last arrival.
func (p Plan) Makespan() (last int) {
	for agent := range p.paths {
		last = max(last, p.Arrival(agent))
	}
	return last
}

// Move is an agent's change of tile, between the step before and this one.
type Move struct {
	Agent    int
	From, To grid.Pos
}

// Steps lists each step from 1 to the makespan, with its moves in the order of the agents.
// The next step reuses the slice. Agents that have arrived take no time.
func (p Plan) Steps() iter.Seq2[int, []Move] {
	return func(yield func(int, []Move) bool) {
		travelling := make([]int, p.Agents())
		for agent := range travelling {
			travelling[agent] = agent
		}
		var moves []Move
		for step := 1; ; step++ {
			travelling = slices.DeleteFunc(travelling, func(agent int) bool { return p.Arrival(agent) < step })
			moves = moves[:0]
			for _, agent := range travelling {
				if path := p.paths[agent]; path[step] != path[step-1] {
					moves = append(moves, Move{Agent: agent, From: path[step-1].pos(), To: path[step].pos()})
				}
			}
			if len(travelling) == 0 || !yield(step, moves) {
				return
			}
		}
	}
}
