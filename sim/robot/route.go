package robot

import (
	"math"

	"pathlab/sim/queue"
)

// Route is the cost from everywhere to a goal, charged extra near walls, so that going downhill
// keeps a formation clear of them. It is solved by fast marching on a lattice a few pixels wide.
type Route struct {
	step     float64
	w, h     int
	costs    []float32
	passable []bool // by one robot, from there to the goal
}

const (
	mostNodes = 300_000
	// crowdedCharge is the extra cost of a pixel of travel with no clearance at all.
	crowdedCharge = 12
)

// NewRoute surveys a field for robots of a radius. Travel with less than the wanted clearance costs extra.
func NewRoute(f *Field, goal Vec, radius, wanted float64, pause func()) *Route {
	// No wall fits between two passable nodes while they are less than a robot's width apart.
	step := min(max(3, math.Sqrt(float64(f.Cells())/mostNodes)), 1.3*radius)
	r := &Route{step: step, w: int(float64(f.W)/step) + 4, h: int(float64(f.H)/step) + 4}
	r.costs, r.passable = make([]float32, r.w*r.h), make([]bool, r.w*r.h)
	m := march{Route: r, slowness: make([]float32, len(r.costs)), fixed: make([]bool, len(r.costs)), pause: pause}
	for i := range r.costs {
		at := r.position(i)
		clearance := f.Clearance(at)
		short := max(0, 1-clearance/wanted)
		r.costs[i], r.passable[i], m.slowness[i] = math.MaxFloat32, clearance >= radius-0.5, float32(step*(1+crowdedCharge*short*short))
		if away := at.Sub(goal).Length(); away < 1.5*step && r.passable[i] {
			m.offer(i, away*float64(m.slowness[i])/step)
		}
		m.rest(i)
	}
	// Where no robot fits, the centre of a formation still may be. Those nodes come second, so no cost leaks through a wall.
	m.run(true)
	copy(r.passable, m.fixed)
	for i, fixed := range m.fixed {
		if m.rest(i); fixed {
			m.offerAround(i, false)
		}
	}
	m.run(false)
	return r
}

// Nodes have a margin of one all round, which is never entered.
func (r *Route) position(i int) Vec { return Vec{float64(i%r.w - 1), float64(i/r.w - 1)}.Mul(r.step) }

type march struct {
	*Route
	slowness []float32
	fixed    []bool
	front    queue.Heap[int32]
	pause    func()
}

func (m *march) rest(count int) {
	if m.pause != nil && count%2048 == 0 {
		m.pause()
	}
}

func (m *march) offer(i int, cost float64) {
	if float32(cost) < m.costs[i] {
		m.costs[i] = float32(cost)
		m.front.Push(queue.Key(cost), int32(i))
	}
}

func (m *march) run(passableOnly bool) {
	for count := 0; m.front.Len() > 0; count++ {
		if _, i := m.front.Pop(); !m.fixed[i] {
			m.fixed[i] = true
			m.offerAround(int(i), passableOnly)
		}
		m.rest(count)
	}
}

// offerAround solves the eikonal equation at a fixed node's neighbours.
func (m *march) offerAround(i int, passableOnly bool) {
	known := func(i int) float64 {
		if m.fixed[i] {
			return float64(m.costs[i])
		}
		return math.MaxFloat32
	}
	for _, n := range [4]int{i - 1, i + 1, i - m.w, i + m.w} {
		if m.fixed[n] || passableOnly && !m.passable[n] {
			continue
		}
		if x, y := n%m.w, n/m.w; x == 0 || y == 0 || x == m.w-1 || y == m.h-1 {
			continue
		}
		across, down, slowness := min(known(n-1), known(n+1)), min(known(n-m.w), known(n+m.w)), float64(m.slowness[n])
		if gap := math.Abs(across - down); gap < slowness {
			m.offer(n, (across+down+math.Sqrt(2*slowness*slowness-gap*gap))/2)
		} else {
			m.offer(n, min(across, down)+slowness)
		}
	}
}

// corner returns the node at the top left of a point on the map, and how far the point is toward the next ones.
func (r *Route) corner(p Vec) (node int, fx, fy float64) {
	x, y := p.X/r.step, p.Y/r.step
	column, row := max(0, min(int(x), r.w-4)), max(0, min(int(y), r.h-4))
	return (row+1)*r.w + column + 1, x - float64(column), y - float64(row)
}

// At returns the cost from a point, and the direction in which it falls, which is not of unit length.
func (r *Route) At(p Vec) (cost float64, downhill Vec) {
	i, fx, fy := r.corner(p)
	a, b, c, d := float64(r.costs[i]), float64(r.costs[i+1]), float64(r.costs[i+r.w]), float64(r.costs[i+r.w+1])
	top, bottom := a+(b-a)*fx, c+(d-c)*fx
	return top + (bottom-top)*fy, Vec{(a-b)*(1-fy) + (c-d)*fy, top - bottom}
}

// Reaches reports whether a robot at a point can get to the goal.
func (r *Route) Reaches(p Vec) bool {
	i, _, _ := r.corner(p)
	return r.passable[i] || r.passable[i+1] || r.passable[i+r.w] || r.passable[i+r.w+1]
}

// Trace follows the route downhill from a point, for drawing.
func (r *Route) Trace(from, goal Vec) []Vec {
	points := []Vec{from}
	for at := from; at.Sub(goal).Length() > 2*r.step && len(points) < 20*(r.w+r.h); points = append(points, at) {
		_, downhill := r.At(at)
		at = at.Add(downhill.Unit().Mul(r.step))
	}
	return append(points, goal)
}
