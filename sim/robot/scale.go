package robot

import "cmp"

// UnitsPerRadius is the radius of the standard robot. The constants of the controllers, the learners and the route
// were found for that robot, so they are stated in seconds and in units: 7.5 to a radius. See [Config.Unit].
const UnitsPerRadius = 7.5

// BurgerSpacing is a spacing that suits a formation of [Burger] robots, in metres.
const BurgerSpacing = 0.5

// Burger returns a TurtleBot3 Burger, in metres. Convert it to a map's pixels with [Config.Scaled].
// It cruises below its top speed, so that a robot that lags can catch up. A tick is one turn of its 5 Hz lidar,
// in which it goes about as many radii as the standard robot does. Its limit on ticks comes from the route.
func Burger() Config {
	return Config{
		Radius: 0.105, Wheelbase: 0.16,
		Cruise: 0.18, MinSpeed: -0.05, MaxSpeed: 0.22, TurnRate: 163,
		Rays: 9, Fan: 180, Range: 1.5,
		Tick: 0.2, GoalRadius: 0.25, Tolerance: 0.15,
	}
}

// Scaled returns the config with every length and speed multiplied by a factor, such as a map's pixels to the metre.
func (c Config) Scaled(factor float64) Config {
	for _, length := range []*float64{
		&c.Radius, &c.Wheelbase, &c.Range, &c.GoalRadius, &c.Tolerance, &c.Unit,
		&c.Cruise, &c.MinSpeed, &c.MaxSpeed, &c.MoverSpeed,
	} {
		*length *= factor
	}
	return c
}

// unit is [Config.Unit], or what a 0 there stands for.
func (c *Config) unit() float64 { return cmp.Or(c.Unit, c.Radius/UnitsPerRadius) }

// Clearance is the distance from a point to the nearest wall, as the route and the controllers know it.
// If the unit is the pixel, it is that of the point's pixel. At any other scale, the pixels should not show.
func (t *Task) Clearance(p Vec) float64 {
	if t.Unit == 1 {
		return t.Field.Clearance(p)
	}
	return t.Field.FineClearance(p)
}
