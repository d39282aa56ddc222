package robot

import (
	"cmp"
	"errors"
	"fmt"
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

var shapeNames = [...]string{Triangle: "triangle", Line: "line", Wedge: "wedge", Ring: "ring"}

func (s Shape) known() bool { return s >= 0 && int(s) < len(shapeNames) }

func (s Shape) String() string {
	if !s.known() {
		return fmt.Sprintf("Shape(%d)", int(s))
	}
	return shapeNames[s]
}

// slot returns the place of robot i of n, at a spacing of 1.
func (s Shape) slot(i, n int) Vec {
	const rowDepth = 0.8660254037844386 // √3/2
	switch s {
	case Line:
		return Vec{X: -float64(i)}
	case Wedge:
		row := float64((i + 1) / 2)
		side := 0.5 - float64(i%2)
		return Vec{X: -row * rowDepth, Y: row * side}
	case Ring:
		radius := 0.5 / math.Sin(math.Pi/float64(max(n, 2)))
		return Facing(2 * math.Pi * float64(i) / float64(n)).Mul(radius)
	}
	row := 0
	for i > row {
		i -= row + 1
		row++
	}
	return Vec{X: -float64(row) * rowDepth, Y: float64(i) - float64(row)/2}
}

// Link is a pair of robots that keep a distance.
type Link struct {
	A, B   int
	Length float64
}

// ErrorIn is how much longer the link is than its Length, with the robots in those poses.
func (l Link) ErrorIn(poses []Pose) float64 {
	return poses[l.B].Sub(poses[l.A].Vec).Length() - l.Length
}

// Formation is a slot for each robot, around the centre, and enough links to fix the shape.
type Formation struct {
	Slots []Vec
	Links []Link
	// Neighbours lists each robot's links, with that robot as A.
	Neighbours [][]Link
}

// NewFormation lays out n robots, with the nearest that far apart.
func NewFormation(shape Shape, n int, spacing float64) (Formation, error) {
	switch {
	case !shape.known():
		return Formation{}, fmt.Errorf("there is no shape %d", int(shape))
	case n < 1 || n > MaxRobots:
		return Formation{}, fmt.Errorf("a formation has from 1 to %d robots, not %d", MaxRobots, n)
	case !finite(spacing) || spacing <= 0:
		return Formation{}, fmt.Errorf("the spacing must be a finite number above 0, not %v", spacing)
	}
	f := Formation{Slots: make([]Vec, n), Neighbours: make([][]Link, n)}
	var centre Vec
	for i := range f.Slots {
		f.Slots[i] = shape.slot(i, n).Mul(spacing)
		centre = centre.Add(f.Slots[i].Mul(1 / float64(n)))
	}
	for i := range f.Slots {
		f.Slots[i] = f.Slots[i].Sub(centre)
		f.linkToEarlier(i, spacing)
	}
	return f, nil
}

// linkToEarlier links a robot to the two nearest before it, which makes a rigid frame, and to any at the spacing.
func (f *Formation) linkToEarlier(b int, spacing float64) {
	var links []Link
	for a := range b {
		links = append(links, Link{A: a, B: b, Length: f.Slots[a].Sub(f.Slots[b]).Length()})
	}
	slices.SortStableFunc(links, func(x, y Link) int { // lengths that differ only by rounding are equal
		return cmp.Compare(math.Round(x.Length*1e3), math.Round(y.Length*1e3))
	})
	for rank, link := range links {
		if rank < 2 || link.Length < spacing*1.001 {
			f.Links = append(f.Links, link)
			f.Neighbours[link.A] = append(f.Neighbours[link.A], link)
			f.Neighbours[b] = append(f.Neighbours[b], Link{A: b, B: link.A, Length: link.Length})
		}
	}
}

// check returns an error unless robots of that radius can stand in the formation.
func (f *Formation) check(radius float64) error {
	robots := len(f.Slots)
	if robots == 0 || len(f.Neighbours) != robots {
		return errors.New("a formation needs a slot and a list of neighbours for each robot; use NewFormation")
	}
	for _, link := range slices.Concat(f.Links, slices.Concat(f.Neighbours...)) {
		joinsTwo := link.A != link.B && min(link.A, link.B) >= 0 && max(link.A, link.B) < robots
		if !joinsTwo || !finite(link.Length) {
			return fmt.Errorf("the link %+v does not suit a formation of %d", link, robots)
		}
	}
	for b, slot := range f.Slots {
		for a, other := range f.Slots[:b] {
			if slot.Sub(other).Length() < 2*radius-1e-9 {
				return fmt.Errorf("robots %d and %d would overlap; use a spacing above %v", a, b, 2*radius)
			}
		}
	}
	return nil
}

func (f *Formation) clone() Formation {
	clone := Formation{Slots: slices.Clone(f.Slots), Links: slices.Clone(f.Links)}
	for _, links := range f.Neighbours {
		clone.Neighbours = append(clone.Neighbours, slices.Clone(links))
	}
	return clone
}

// Reach is the distance from the centre to the farthest slot.
func (f *Formation) Reach() (reach float64) {
	for _, slot := range f.Slots {
		reach = max(reach, slot.Length())
	}
	return reach
}

// Extent is how far the slots go from the centre, along each axis.
func (f *Formation) Extent() (extent Vec) {
	for _, slot := range f.Slots {
		extent.X = max(extent.X, math.Abs(slot.X))
		extent.Y = max(extent.Y, math.Abs(slot.Y))
	}
	return extent
}

// Disruption is how far robots are from the shape: for a triangle of three, the error in its area, and otherwise
// the RMS distance to the slots after the best rigid fit. It is NaN unless there is a pose for each slot.
func (f *Formation) Disruption(poses []Pose) float64 {
	if len(poses) != len(f.Slots) {
		return math.NaN()
	}
	if ideal := f.idealArea(); ideal > 0 {
		return math.Abs(triangleArea(poses[0].Vec, poses[1].Vec, poses[2].Vec) - ideal)
	}
	// For offsets p from the centre and slots s, the least Σ|p − Rs|² over all rotations R
	// is Σ(|p|² + |s|²) − 2·|(Σ s·p, Σ s×p)|.
	centre := CentreOf(poses)
	var alignment Vec
	squares := 0.0
	for i, slot := range f.Slots {
		offset := poses[i].Sub(centre)
		alignment = alignment.Add(Vec{X: slot.Dot(offset), Y: slot.Cross(offset)})
		squares = squares + offset.Dot(offset) + slot.Dot(slot)
	}
	return math.Sqrt(max(0, squares-2*alignment.Length()) / float64(len(poses)))
}

// idealArea is the area of a formation that is a triangle of three, and 0 for any other.
func (f *Formation) idealArea() float64 {
	if len(f.Slots) != 3 {
		return 0
	}
	if area := triangleArea(f.Slots[0], f.Slots[1], f.Slots[2]); area > 1e-6 {
		return area
	}
	return 0
}

func triangleArea(a, b, c Vec) float64 { return math.Abs(b.Sub(a).Cross(c.Sub(a))) / 2 }
