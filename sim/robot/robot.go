// Package robot is a formation of differential-drive robots in a world of pixels.
//
// Lengths are in pixels, times in seconds and angles in radians. With y growing downward, a growing
// heading turns clockwise on screen. Pixel (x, y) covers the square from x to x+1 and y to y+1.
package robot

import "math"

// Vec is a position or a direction.
type Vec struct{ X, Y float64 }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v−w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Mul returns v scaled by k.
func (v Vec) Mul(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot is the scalar product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Cross is positive where w has a greater heading than v.
func (v Vec) Cross(w Vec) float64 { return v.X*w.Y - v.Y*w.X }

// Length is the distance from the origin.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or the zero vector unchanged.
func (v Vec) Unit() Vec { return v.Mul(1 / max(v.Length(), 1e-12)) }

// Turn rotates v by the heading of a unit vector.
func (v Vec) Turn(by Vec) Vec { return Vec{v.X*by.X - v.Y*by.Y, v.X*by.Y + v.Y*by.X} }

// Facing returns the unit vector of a heading.
func Facing(heading float64) Vec {
	sin, cos := math.Sincos(heading)
	return Vec{cos, sin}
}

// Wrap brings an angle into −π…π.
func Wrap(angle float64) float64 { return angle - 2*math.Pi*math.RoundToEven(angle*(1/(2*math.Pi))) }

// Pose is where a robot is and which way it faces.
type Pose struct {
	Vec
	Heading float64
}

// After returns the pose after driving at a speed and a rate of turn for a time. The path is an exact arc.
func (p Pose) After(speed, turn, time float64) Pose {
	half, chord := turn*time/2, speed*time
	if math.Abs(half) > 1e-9 {
		chord *= math.Sin(half) / half
	}
	return Pose{p.Add(Facing(p.Heading + half).Mul(chord)), Wrap(p.Heading + 2*half)}
}

// Config is the robots' bodies and sensors, and the rules of an episode.
type Config struct {
	Radius, Wheelbase          float64
	Cruise, MinSpeed, MaxSpeed float64
	TurnRate                   float64 // the fastest turn, in degrees a second; 0 for no limit

	Rays       int
	Fan, Range float64 // the sensor's width in degrees, and its reach

	Noise float64 // the relative deviation of each range and wheel speed
	Drift float64 // the most by which a motor is off, as a share, for a whole episode

	Tick       float64
	MaxTicks   int
	GoalRadius float64 // how near the centre must come
	Tolerance  float64 // how far a link may be from its length, and still be in range
}

// DefaultConfig returns the standard robots.
func DefaultConfig() Config {
	return Config{
		Radius: 7.5, Wheelbase: 15, Cruise: 37.8, MinSpeed: -10, MaxSpeed: 50, Rays: 9, Fan: 180, Range: 100,
		Tick: 0.1, MaxTicks: 1500, GoalRadius: 25, Tolerance: 15,
	}
}

// MaxTurn is the most that a robot can turn in one tick.
func (c *Config) MaxTurn() float64 {
	if c.TurnRate == 0 {
		return math.Inf(1)
	}
	return c.TurnRate * math.Pi / 180 * c.Tick
}

// RayAngle is the direction of a ray, from the robot's heading.
func (c *Config) RayAngle(ray int) float64 {
	if c.Rays == 1 {
		return 0
	}
	return (float64(ray)/float64(c.Rays-1) - 0.5) * c.Fan * math.Pi / 180
}
