package sprites

import (
	"image"
	"math"
)

// Point is a position or an offset.
type Point struct{ X, Y float64 }

// Pt is shorthand for a Point.
func Pt(x, y float64) Point { return Point{X: x, Y: y} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{X: p.X + q.X, Y: p.Y + q.Y} }

// Sub returns p−q.
func (p Point) Sub(q Point) Point { return Point{X: p.X - q.X, Y: p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{X: p.X * k, Y: p.Y * k} }

// Toward returns the point that share of the way from p to q.
func (p Point) Toward(q Point, share float64) Point { return p.Add(q.Sub(p).Mul(share)) }

// Length is the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Angle is the direction from the origin, clockwise from east.
func (p Point) Angle() float64 { return math.Atan2(p.Y, p.X) }

// Rect is a rectangle.
type Rect struct{ X, Y, W, H float64 }

// Min is the top left corner.
func (r Rect) Min() Point { return Point{X: r.X, Y: r.Y} }

// Max is the bottom right corner.
func (r Rect) Max() Point { return Point{X: r.X + r.W, Y: r.Y + r.H} }

// Centre is the middle.
func (r Rect) Centre() Point { return Point{X: r.X + r.W/2, Y: r.Y + r.H/2} }

// Contains reports whether p is inside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.Y >= r.Y && p.X < r.X+r.W && p.Y < r.Y+r.H
}

// Inset shrinks the rectangle by dx at each side and by dy at the top and the bottom.
func (r Rect) Inset(dx, dy float64) Rect {
	return Rect{X: r.X + dx, Y: r.Y + dy, W: r.W - 2*dx, H: r.H - 2*dy}
}

// Intersect returns the part that lies in both.
func (r Rect) Intersect(s Rect) Rect {
	left, top := max(r.X, s.X), max(r.Y, s.Y)
	right, bottom := min(r.X+r.W, s.X+s.W), min(r.Y+r.H, s.Y+s.H)
	return Rect{X: left, Y: top, W: max(0, right-left), H: max(0, bottom-top)}
}

// CutTop takes a strip off the top and returns it. Layouts are built by cutting.
func (r *Rect) CutTop(h float64) Rect {
	r.Y += h
	r.H -= h
	return Rect{X: r.X, Y: r.Y - h, W: r.W, H: h}
}

// CutBottom takes a strip off the bottom and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	r.H -= h
	return Rect{X: r.X, Y: r.Y + r.H, W: r.W, H: h}
}

// CutLeft takes a strip off the left and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	r.X += w
	r.W -= w
	return Rect{X: r.X - w, Y: r.Y, W: w, H: r.H}
}

// CutRight takes a strip off the right and returns it.
func (r *Rect) CutRight(w float64) Rect {
	r.W -= w
	return Rect{X: r.X + r.W, Y: r.Y, W: w, H: r.H}
}

// Column returns the i-th of n equal columns with a gap between them.
func (r Rect) Column(i, n int, gap float64) Rect {
	pitch := (r.W + gap) / float64(n)
	return Rect{X: r.X + float64(i)*pitch, Y: r.Y, W: pitch - gap, H: r.H}
}

// Pixels rounds the edges, so that rectangles that touch leave no gap.
func (r Rect) Pixels() image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(round(r.X), round(r.Y)),
		Max: image.Pt(round(r.X+r.W), round(r.Y+r.H)),
	}
}

func round(x float64) int { return int(math.Floor(x + 0.5)) }
