// Package gridworld is the tile grid as an environment for Q-learning. States are cells and actions are directions.
//
// In an [Env] every action succeeds, and in a [Slippery] it may go another way.
package gridworld

import (
	"errors"
	"fmt"
	"slices"

	"pathlab/learn"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/work"
)

const (
	// GoalReward is paid on arrival. No return is higher, so it is also the optimistic initial value.
	GoalReward = 100
	// BumpCost is the penalty for hitting a wall, which leaves the agent where it is.
	BumpCost = 1
	// BytesPerPair is about the most memory that an environment, its table and its trainer take
	// for each tile and direction.
	BytesPerPair = 64

	cellsPerYield = 4096
)

// Reward is a scheme of rewards.
type Reward int

const (
	// Cost pays minus each move's cost, and the goal's reward on top of that.
	Cost Reward = iota
	// Classic pays minus the entry cost of the tile left, and the goal's reward instead of that.
	Classic
)

func (r Reward) String() string {
	switch r {
	case Cost:
		return "cost"
	case Classic:
		return "classic"
	}
	return fmt.Sprintf("Reward(%d)", int(r))
}

// Env is the deterministic environment: an action succeeds unless it is blocked.
// It holds no distances to the goal, so a learner has nothing but the rewards to go by.
type Env struct {
	graph       *grid.Graph
	start, goal grid.Cell
	actions     int
	starts      []int32
	effects     []effect // by state, then by action
}

// effect is what an action does.
type effect struct {
	next   int32
	reward float64
}

// New returns the environment of a task. The goal must be reachable, and must not be the start.
func New(g *grid.Graph, start, goal grid.Cell, reward Reward, yield work.Yield) (*Env, error) {
	if reward != Cost && reward != Classic {
		return nil, fmt.Errorf("there is no reward scheme %d", int(reward))
	}
	if err := checkEnds(g, start, goal); err != nil {
		return nil, err
	}
	e := &Env{graph: g, start: start, goal: goal, actions: int(g.Moves())}
	e.effects = e.listEffects(reward, yield)
	e.starts = []int32{int32(start)}
	for _, cell := range g.Basin(goal) {
		if cell != start && cell != goal {
			e.starts = append(e.starts, int32(cell))
		}
	}
	return e, nil
}

func checkEnds(g *grid.Graph, start, goal grid.Cell) error {
	for _, cell := range []grid.Cell{start, goal} {
		if cell < 0 || int(cell) >= g.Cells() {
			return fmt.Errorf("cell %d is off the %v map", cell, g.Size)
		}
		if tile := g.Tile(cell); tile == grid.Obstacle || tile == grid.Special {
			return fmt.Errorf("an agent cannot stand on %v", g.Pos(cell))
		}
	}
	if start == goal {
		return errors.New("the start is the goal, so there is nothing to learn")
	}
	if !g.Reachable(start, goal) {
		return errors.New("no path leads to the goal")
	}
	return nil
}

func (e *Env) listEffects(scheme Reward, yield work.Yield) []effect {
	effects := make([]effect, 0, e.graph.Cells()*e.actions)
	for cell := range grid.Cell(e.graph.Cells()) {
		for d := range grid.Dir(e.actions) {
			effects = append(effects, e.effectOf(cell, d, scheme))
		}
		yield.Every(cellsPerYield, int(cell))
	}
	return effects
}

func (e *Env) effectOf(from grid.Cell, d grid.Dir, scheme Reward) effect {
	if !e.graph.Exits(from).Has(d) {
		return effect{next: int32(from), reward: -BumpCost}
	}
	move := e.graph.Move(from, d)
	cost := e.graph.Cost(move).Float()
	switch {
	case scheme == Classic && move.To == e.goal:
		return effect{next: learn.End, reward: GoalReward}
	case scheme == Classic:
		return effect{next: int32(move.To), reward: -e.graph.Tile(from).EntryCost(grid.East).Float()}
	case move.To == e.goal:
		return effect{next: learn.End, reward: GoalReward - cost}
	}
	return effect{next: int32(move.To), reward: -cost}
}

// NewTable returns an optimistic table for a graph.
func NewTable(g *grid.Graph) (*learn.Table, error) {
	return learn.NewTable(g.Cells(), int(g.Moves()), GoalReward)
}

// Size implements [learn.Env].
func (e *Env) Size() (states, actions int) { return e.graph.Cells(), e.actions }

// Starts implements [learn.Env]: the task's start, and then every other tile from which the goal can be reached.
func (e *Env) Starts() []int32 { return slices.Clone(e.starts) }

// Step implements [learn.Env]. The state must be a cell of the map, and the action one of its directions.
func (e *Env) Step(state, action int, _ *random.Source) (next int, reward float64) {

	effect := &e.effects[state*e.actions+action]
	return int(effect.next), effect.reward
}
