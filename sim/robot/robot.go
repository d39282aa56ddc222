// Package robot is a formation of differential-drive robots on a map of pixels.
//
// A [Task] holds what is the same in every attempt: the map, the robots, and where they start and must go.
// An [Episode] is one attempt. It takes a [Command] for each robot at each tick, from a [Controller] or from
// any other code. An [Evaluation] scores a controller over many episodes.
//
// Lengths are in pixels, times in seconds and angles in radians. With y growing downward, a growing
// heading turns clockwise on screen. Pixel (x, y) covers the square from x to x+1 and y to y+1.
// A robot that is stated in metres, such as [Burger], is brought to a map's pixels by [Config.Scaled].
//
// To see what happens in a tick, read tick.go.
package robot

import (
	"fmt"
	"math"
)

// Config is the robots' bodies and sensors, and the rules of an episode.
type Config struct {
	Radius, Wheelbase          float64
	Cruise, MinSpeed, MaxSpeed float64
	TurnRate                   float64 // the fastest turn, in degrees a second; 0 for no limit

	Rays       int
	Fan, Range float64 // the sensor's width in degrees, and its reach

	Noise float64 // the relative deviation of each range and wheel speed
	Drift float64 // the most by which a motor is off, as a share, for a whole episode

	Tick       float64 // the length of a tick
	MaxTicks   int     // 0 for a limit that suits the route, which is [Task.AmpleTicks]
	GoalRadius float64 // how near the centre must come
	Tolerance  float64 // how far a link may be from its length, and still be in range

	// Movers are discs of a robot's size that walk between random places. Rays see them, but no map or route does.
	Movers     int
	MoverSpeed float64 // 0 for half the cruise

	// Unit is the length in which controllers, learners and the route state their constants. At 0 it is
	// Radius / [UnitsPerRadius], so that they suit a robot of any size on a map of any scale.
	// At 1 they are in pixels, whatever the radius.
	Unit float64
}

// DefaultConfig returns the standard robots, in pixels.
func DefaultConfig() Config {
	return Config{
		Radius: 7.5, Wheelbase: 15,
		Cruise: 37.8, MinSpeed: -10, MaxSpeed: 50,
		Rays: 9, Fan: 180, Range: 100,
		Tick: 0.1, MaxTicks: 1500, GoalRadius: 25, Tolerance: 15,
		Unit: 1,
	}
}

// Check returns an error if such robots cannot be simulated.
func (c *Config) Check() error {
	const tiny, huge = 1e-6, 1e6
	if c.Radius > 0 && c.Radius < 1 {
		return fmt.Errorf("a radius of %.3g pixels is less than one; scale the robot to the map, or use a finer map",
			c.Radius)
	}
	for _, field := range []struct {
		name             string
		value, low, high float64
	}{
		{name: "Radius", value: c.Radius, low: 1, high: huge}, // a pixel is the finest detail of a map
		{name: "Wheelbase", value: c.Wheelbase, low: tiny, high: huge},
		{name: "MaxSpeed", value: c.MaxSpeed, low: tiny, high: huge},
		{name: "MinSpeed", value: c.MinSpeed, low: -huge, high: 0},
		{name: "Cruise", value: c.Cruise, low: tiny, high: c.MaxSpeed},
		{name: "TurnRate", value: c.TurnRate, low: 0, high: huge},
		{name: "Rays", value: float64(c.Rays), low: 1, high: huge},
		{name: "Fan", value: c.Fan, low: tiny, high: 360},
		{name: "Range", value: c.Range, low: tiny, high: huge},
		{name: "Noise", value: c.Noise, low: 0, high: 1},
		{name: "Drift", value: c.Drift, low: 0, high: 1},
		{name: "Tick", value: c.Tick, low: tiny, high: huge},
		{name: "MaxTicks", value: float64(c.MaxTicks), low: 0, high: math.MaxInt},
		{name: "GoalRadius", value: c.GoalRadius, low: tiny, high: huge},
		{name: "Tolerance", value: c.Tolerance, low: tiny, high: huge},
		{name: "Movers", value: float64(c.Movers), low: 0, high: MaxMovers},
		{name: "MoverSpeed", value: c.MoverSpeed, low: 0, high: huge},
		{name: "Unit", value: c.unit(), low: 0.1, high: huge},
	} {
		if !(field.value >= field.low && field.value <= field.high) {
			return fmt.Errorf("%s must be from %v to %v, not %v", field.name, field.low, field.high, field.value)
		}
	}
	return nil
}

// MaxTurn is the most that a robot can turn in one tick.
func (c *Config) MaxTurn() float64 {
	if c.TurnRate == 0 {
		return math.Inf(1)
	}
	return c.TurnRate * math.Pi / 180 * c.Tick
}

// CanTurn reports whether a robot can turn by an angle in one tick.
func (c *Config) CanTurn(angle float64) bool {
	return c.TurnRate == 0 || math.Abs(angle) <= c.MaxTurn()+1e-9
}

// WheelsFor returns the wheel speeds that give a forward speed and a rate of turn.
func (c *Config) WheelsFor(speed, turnRate float64) Wheels {
	return Wheels{Left: speed - turnRate*c.Wheelbase/2, Right: speed + turnRate*c.Wheelbase/2}
}
