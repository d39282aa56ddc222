package robot

import (
	"cmp"
	"math"
	"slices"
)

// MaxRobots is the size of the largest formation.
const MaxRobots = 64

// Shape is a kind of formation. Each faces right.
type Shape int

// The shapes.
const (
	Triangle Shape = iota // rows of 1, 2, 3… robots
	Line                  // single file
	Wedge                 // a V
	Ring
)

func (s Shape) String() string { return [...]string{"triangle", "line", "wedge", "ring"}[s] }

// Link is a pair of robots that keep a distance.
type Link struct {
	A, B   int
	Length float64
}

// Formation is a slot for each robot, around the centre, and enough links to fix the shape.
type Formation struct {
	Slots []Vec
	Links []Link
	// Neighbours lists each robot's links, with that robot as A.
	Neighbours [][]Link
}

// NewFormation lays out n robots, with the nearest that far apart.
func NewFormation(shape Shape, n int, spacing float64) Formation {
	f := Formation{Slots: make([]Vec, n), Neighbours: make([][]Link, n)}
	var centre Vec
	for i := range f.Slots {
		f.Slots[i] = shape.slot(i, n).Mul(spacing)
		centre = centre.Add(f.Slots[i].Mul(1 / float64(n)))
	}
	// Each robot is tied to the two nearest before it, which makes a rigid frame, and to any at the spacing.
	var earlier []Link
	for b := range f.Slots {
		f.Slots[b], earlier = f.Slots[b].Sub(centre), earlier[:0]
		for a := range b {
			earlier = append(earlier, Link{a, b, f.Slots[a].Sub(f.Slots[b]).Length()})
		}
		slices.SortStableFunc(earlier, func(x, y Link) int { return cmp.Compare(math.Round(x.Length*1e3), math.Round(y.Length*1e3)) })
		for rank, link := range earlier {
			if rank < 2 || link.Length < spacing*1.001 {
				f.Links = append(f.Links, link)
				f.Neighbours[link.A] = append(f.Neighbours[link.A], link)
				f.Neighbours[b] = append(f.Neighbours[b], Link{b, link.A, link.Length})
			}
		}
	}
	return f
}

func (s Shape) slot(i, n int) Vec {
	const rowDepth = 0.8660254037844386 // √3/2
	switch s {
	case Line:
		return Vec{X: -float64(i)}
	case Wedge:
		row := float64((i + 1) / 2)
		return Vec{-row * rowDepth, row * (0.5 - float64(i%2))}
	case Ring:
		return Facing(2 * math.Pi * float64(i) / float64(n)).Mul(0.5 / math.Sin(math.Pi/float64(max(n, 2))))
	}
	row := 0
	for i > row {
		i, row = i-row-1, row+1
	}
	return Vec{-float64(row) * rowDepth, float64(i) - float64(row)/2}
}

// Reach is the distance from the centre to the farthest slot.
func (f Formation) Reach() (reach float64) {
	for _, slot := range f.Slots {
		reach = max(reach, slot.Length())
	}
	return reach
}

// Extent is how far the slots go from the centre, along each axis.
func (f Formation) Extent() (extent Vec) {
	for _, slot := range f.Slots {
		extent = Vec{max(extent.X, math.Abs(slot.X)), max(extent.Y, math.Abs(slot.Y))}
	}
	return extent
}

// Disruption is how far robots are from the shape: for a triangle of three, the error in its area,
// and otherwise the RMS distance to the slots after the best rigid fit.
func (f Formation) Disruption(at []Pose) float64 {
	area := func(a, b, c Vec) float64 { return math.Abs(b.Sub(a).Cross(c.Sub(a))) / 2 }
	if len(at) == 3 {
		if ideal := area(f.Slots[0], f.Slots[1], f.Slots[2]); ideal > 1e-6 {
			return math.Abs(area(at[0].Vec, at[1].Vec, at[2].Vec) - ideal)
		}
	}
	var alignment Vec
	centre, squares := CentreOf(at), 0.0
	for i, slot := range f.Slots {
		p := at[i].Sub(centre)
		alignment, squares = alignment.Add(Vec{slot.Dot(p), slot.Cross(p)}), squares+p.Dot(p)+slot.Dot(slot)
	}
	return math.Sqrt(max(0, squares-2*alignment.Length()) / float64(len(at)))
}

// CentreOf returns the mean position.
func CentreOf(poses []Pose) (centre Vec) {
	for i := range poses {
		centre = centre.Add(poses[i].Vec)
	}
	return centre.Mul(1 / float64(len(poses)))
}
