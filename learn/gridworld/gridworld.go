// Package gridworld is the tile grid as an environment for Q-learning. States are cells and actions are directions.
package gridworld

import (
	"slices"

	"pathlab/learn"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

// GoalReward is paid on arrival. No return is higher, so it is also the optimistic starting value.
const GoalReward = 100

// BumpCost is the penalty for hitting a wall, which leaves the agent where it is.
const BumpCost = 1

// Reward is a scheme of rewards.
type Reward int

const (
	// Cost pays minus each move's cost, and the goal's reward on top of that.
	Cost Reward = iota
	// Classic pays minus the entry cost of the tile left, and the goal's reward instead of that.
	Classic
)

func (r Reward) String() string { return [...]string{"cost", "classic"}[r] }

// World is the deterministic environment: an action succeeds unless it is blocked.
// It holds no distances, so nothing of an oracle can reach its learner.
type World struct {
	Graph       *grid.Graph
	Start, Goal grid.Cell
	actions     int
	starts      []int32
	effects     []effect
}

type effect struct {
	next   int32
	reward float64
}

// BytesPerPair is about the most memory that a world, its table and its trainer take for each tile and direction.
const BytesPerPair = 64

// New returns the environment of a task whose goal is reachable and is not the start.
// Pause, which may be nil, is called now and then.
func New(g *grid.Graph, start, goal grid.Cell, reward Reward, pause func()) *World {
	w := &World{Graph: g, Start: start, Goal: goal, actions: int(g.Moves()), starts: []int32{int32(start)}}
	w.effects = make([]effect, g.Cells()*w.actions)
	for c := range grid.Cell(g.Cells()) {
		for d := range grid.Dir(w.actions) {
			w.effects[int(c)*w.actions+int(d)] = w.effect(c, d, reward)
		}
		if pause != nil && c%4096 == 0 {
			pause()
		}
	}
	for _, c := range slices.DeleteFunc(g.Basin(goal), func(c grid.Cell) bool { return c == start || c == goal }) {
		w.starts = append(w.starts, int32(c))
	}
	return w
}

func (w *World) effect(from grid.Cell, d grid.Dir, scheme Reward) effect {
	if !w.Graph.Exits(from).Has(d) {
		return effect{int32(from), -BumpCost}
	}
	move := w.Graph.Move(from, d)
	e := effect{int32(move.To), -w.Graph.Cost(move).Float()}
	if scheme == Classic {
		e.reward = -w.Graph.Tile(from).EntryCost(grid.East).Float()
	}
	if move.To == w.Goal && scheme == Classic {
		return effect{learn.End, GoalReward}
	} else if move.To == w.Goal {
		return effect{learn.End, GoalReward + e.reward}
	}
	return e
}

// NewTable returns an optimistic table for a graph.
func NewTable(g *grid.Graph) *learn.Table {
	return learn.NewTable(g.Cells(), int(g.Moves()), GoalReward)
}

// Size implements [learn.Env].
func (w *World) Size() (states, actions int) { return w.Graph.Cells(), w.actions }

// Starts implements [learn.Env].
func (w *World) Starts() []int32 { return w.starts }

// Step implements [learn.Env].
func (w *World) Step(state, action int, _ *random.Source) (next int, reward float64) {
	e := &w.effects[state*w.actions+action]
	return int(e.next), e.reward
}

// Playback follows the best passable action from the start. Where that leads to a tile already visited
// it takes the next best, so an imperfect table cannot loop. It gives up after as many moves as there are free tiles.
func Playback(g *grid.Graph, table *learn.Table, start, goal grid.Cell) grid.Path {
	path, visits := grid.Path{Start: start}, map[grid.Cell]int{}
	_, limit := g.Ranks()
	for at := start; at != goal && g.Exits(at) != 0 && len(path.Moves) < limit; at = path.End() {
		visits[at]++
		best, values := g.Move(at, g.Exits(at).First()), table.Row(int(at))
		for m := range g.MovesFrom(at) {
			if fresher := visits[best.To] - visits[m.To]; fresher > 0 || fresher == 0 && values[m.Dir] > values[best.Dir] {
				best = m
			}
		}
		path.Moves = append(path.Moves, best)
	}
	return path
}
