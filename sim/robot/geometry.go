package robot

import "math"

// Vec is a position or a direction.
type Vec struct{ X, Y float64 }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{X: v.X + w.X, Y: v.Y + w.Y} }

// Sub returns v−w.
func (v Vec) Sub(w Vec) Vec { return Vec{X: v.X - w.X, Y: v.Y - w.Y} }

// Mul returns v scaled by k.
func (v Vec) Mul(k float64) Vec { return Vec{X: v.X * k, Y: v.Y * k} }

// Dot is the scalar product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Cross is positive where w has a greater heading than v.
func (v Vec) Cross(w Vec) float64 { return v.X*w.Y - v.Y*w.X }

// Length is the distance from the origin.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or the zero vector unchanged.
func (v Vec) Unit() Vec { return v.Mul(1 / max(v.Length(), 1e-12)) }

// Turn rotates v by the heading of a unit vector.
func (v Vec) Turn(by Vec) Vec { return Vec{X: v.X*by.X - v.Y*by.Y, Y: v.X*by.Y + v.Y*by.X} }

// Facing returns the unit vector of a heading.
func Facing(heading float64) Vec {
	sin, cos := math.Sincos(heading)
	return Vec{X: cos, Y: sin}
}

// Wrap brings an angle into −π…π.
func Wrap(angle float64) float64 { return angle - 2*math.Pi*math.RoundToEven(angle*(1/(2*math.Pi))) }

// Pose is where a robot is and which way it faces.
type Pose struct {
	Vec
	Heading float64
}

// After returns the pose after driving at a speed and a rate of turn for a time. The path is an exact arc,
// whose chord points halfway between the first heading and the last.
func (p Pose) After(speed, turnRate, time float64) Pose {
	halfTurn := turnRate * time / 2
	chord := speed * time
	if math.Abs(halfTurn) > 1e-9 {
		chord *= math.Sin(halfTurn) / halfTurn
	}
	return Pose{
		Vec:     p.Add(Facing(p.Heading + halfTurn).Mul(chord)),
		Heading: Wrap(p.Heading + 2*halfTurn),
	}
}

// CentreOf returns the mean position.
func CentreOf(poses []Pose) (centre Vec) {
	for i := range poses {
		centre = centre.Add(poses[i].Vec)
	}
	return centre.Mul(1 / float64(len(poses)))
}

// nobody is the index of no pose.
const nobody = -1

// anyWithin reports whether any of the poses, but for one, is less than a distance from a point.
func anyWithin(poses []Pose, p Vec, distance float64, except int) bool {
	for i := range poses {
		gap := poses[i].Sub(p)
		if i != except && gap.Dot(gap) < distance*distance {
			return true
		}
	}
	return false
}

// clamp is quicker than min and max, which must care for NaN.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
