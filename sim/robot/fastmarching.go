package robot

import (
	"math"

	"pathlab/sim/queue"
	"pathlab/sim/work"
)

const (
	// A route's nodes are leastStep units apart, or more if there would be over maxNodes.
	leastStep = 3
	maxNodes  = 300_000
	// wallCharge is the extra cost of a pixel of travel with no clearance at all.
	wallCharge    = 12
	unreached     = math.MaxFloat32
	nodesPerYield = 2048
)

// march is the fast marching method. Like Dijkstra's algorithm it fixes the cheapest node next, but it lets
// a path cross the lattice at any angle.
type march struct {
	*Route
	stepCosts []float32 // by node: the cost of one step's travel there
	fixed     []bool
	front     queue.Heap[int32]
	yield     work.Yield
}

// newRoute solves a task's field for its robots. Travel with less than the wanted clearance costs extra.
func newRoute(t *Task, yield work.Yield) *Route {
	f := t.Field
	wanted := t.wantedClearance()
	step := max(leastStep*t.Unit, math.Sqrt(float64(f.Cells())/maxNodes))
	step = min(step, 1.3*t.Radius) // so that no wall fits between two passable nodes
	r := &Route{corner: f.corner, step: step, columns: int(f.corner.X/step) + 4, rows: int(f.corner.Y/step) + 4}
	nodes := r.columns * r.rows
	r.costs = make([]float32, nodes)
	r.passable = make([]bool, nodes)
	m := march{Route: r, stepCosts: make([]float32, nodes), fixed: make([]bool, nodes), yield: yield}

	for node := range nodes {
		at := r.position(node)
		clearance := t.Clearance(at)
		shortfall := max(0, 1-clearance/wanted)
		m.stepCosts[node] = float32(step * (1 + wallCharge*shortfall*shortfall))
		r.costs[node] = unreached
		r.passable[node] = clearance >= t.Radius-0.5*t.Unit
		if away := at.Sub(t.Goal).Length(); away < 1.5*step && r.passable[node] {
			m.offer(node, away*float64(m.stepCosts[node])/step)
		}
		yield.Every(nodesPerYield, node)
	}
	m.run(onlyPassable)
	copy(r.passable, m.fixed)

	// The centre of a formation may be where no robot fits, so the other nodes need costs too.
	// They come second, so that no cost leaks through a wall.
	for node, fixed := range m.fixed {
		if fixed {
			m.offerAround(node, anyNode)
		}
		yield.Every(nodesPerYield, node)
	}
	m.run(anyNode)
	return r
}

// nodeFilter says which nodes a march may enter.
type nodeFilter bool

const (
	anyNode      nodeFilter = false
	onlyPassable nodeFilter = true
)

func (m *march) run(filter nodeFilter) {
	for count := 0; m.front.Len() > 0; count++ {
		_, node := m.front.Pop()
		if !m.fixed[node] {
			m.fixed[node] = true
			m.offerAround(int(node), filter)
		}
		m.yield.Every(nodesPerYield, count)
	}
}

func (m *march) offer(node int, cost float64) {
	if float32(cost) < m.costs[node] {
		m.costs[node] = float32(cost)
		m.front.Push(queue.Key(cost), int32(node))
	}
}

// offerAround works out new costs for the neighbours of a node that has just been fixed.
func (m *march) offerAround(node int, filter nodeFilter) {
	for _, next := range [4]int{node - 1, node + 1, node - m.columns, node + m.columns} {
		if m.fixed[next] || filter == onlyPassable && !m.passable[next] || m.inMargin(next) {
			continue
		}
		across := min(m.fixedCost(next-1), m.fixedCost(next+1))
		down := min(m.fixedCost(next-m.columns), m.fixedCost(next+m.columns))
		m.offer(next, solveEikonal(across, down, float64(m.stepCosts[next])))
	}
}

func (m *march) inMargin(node int) bool {
	column, row := node%m.columns, node/m.columns
	return column == 0 || row == 0 || column == m.columns-1 || row == m.rows-1
}

func (m *march) fixedCost(node int) float64 {
	if m.fixed[node] {
		return float64(m.costs[node])
	}
	return unreached
}

// solveEikonal returns the cost c for which (c − across)² + (c − down)² = step², where across and down are the costs
// of the cheaper neighbour on each axis. If they differ by a step or more, the path comes straight from the cheaper.
func solveEikonal(across, down, step float64) float64 {
	if gap := math.Abs(across - down); gap < step {
		return (across + down + math.Sqrt(2*step*step-gap*gap)) / 2
	}
	return min(across, down) + step
}
