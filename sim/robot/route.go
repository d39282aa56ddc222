package robot

import "math"

// Route is the cost from everywhere to a goal. Travel near walls costs extra, so going downhill keeps a formation
// clear of them. The costs are known at the nodes of a lattice a few pixels wide, and interpolated between them.
type Route struct {
	corner Vec     // of the map, at the bottom right
	step   float64 // between nodes
	// The lattice has a margin of one node all round, which is never entered.
	columns, rows int
	costs         []float32
	passable      []bool // by one robot, from there to the goal
}

func (r *Route) position(node int) Vec {
	return Vec{X: float64(node%r.columns - 1), Y: float64(node/r.columns - 1)}.Mul(r.step)
}

// locate returns the node at the top left of a point on the map, and how far the point is toward the next ones.
func (r *Route) locate(p Vec) (node int, share Vec) {
	x, y := p.X/r.step, p.Y/r.step
	column, row := int(x), int(y)
	return (row+1)*r.columns + column + 1, Vec{X: x - float64(column), Y: y - float64(row)}
}

// At returns the cost from a point, and the direction in which it falls, which is not of unit length.
// Off the map the cost is +Inf, and there is no direction.
func (r *Route) At(p Vec) (cost float64, downhill Vec) {
	if !inside(p, r.corner) {
		return math.Inf(1), Vec{}
	}
	node, share := r.locate(p)
	topLeft, topRight := float64(r.costs[node]), float64(r.costs[node+1])
	bottomLeft, bottomRight := float64(r.costs[node+r.columns]), float64(r.costs[node+r.columns+1])
	top := topLeft + (topRight-topLeft)*share.X
	bottom := bottomLeft + (bottomRight-bottomLeft)*share.X
	downhill.X = (topLeft-topRight)*(1-share.Y) + (bottomLeft-bottomRight)*share.Y
	downhill.Y = top - bottom
	return top + (bottom-top)*share.Y, downhill
}

// Reaches reports whether a robot at a point can get to the goal.
func (r *Route) Reaches(p Vec) bool {
	if !inside(p, r.corner) {
		return false
	}
	node, _ := r.locate(p)
	return r.passable[node] || r.passable[node+1] || r.passable[node+r.columns] || r.passable[node+r.columns+1]
}

// Trace follows the route downhill from a point, for drawing.
func (r *Route) Trace(from, goal Vec) []Vec {
	limit := 20 * (r.columns + r.rows)
	points := []Vec{from}
	for at := from; inside(at, r.corner) && at.Sub(goal).Length() > 2*r.step && len(points) < limit; {
		_, downhill := r.At(at)
		at = at.Add(downhill.Unit().Mul(r.step))
		points = append(points, at)
	}
	return append(points, goal)
}
