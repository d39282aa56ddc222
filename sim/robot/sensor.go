package robot

import "math"

// RayAngle is the direction of a ray, from the robot's heading. The rays are spread evenly over the fan.
func (c *Config) RayAngle(ray int) float64 {
	if c.Rays == 1 {
		return 0
	}
	return (float64(ray)/float64(c.Rays-1) - 0.5) * c.Fan * math.Pi / 180
}

// NearestRay returns the ray that points most nearly at an angle from the robot's heading, if the fan covers that.
func (c *Config) NearestRay(angle float64) (ray int, covered bool) {
	pitch := c.Fan * math.Pi / 180 / float64(max(c.Rays-1, 1))
	ray = int(math.Round((angle - c.RayAngle(0)) / pitch))
	return ray, ray >= 0 && ray < c.Rays
}

// Sense takes a reading, and appends a robot's ranges. A ray that meets nothing reads exactly Range.
// Rays see walls, and not robots. With noise, each reading draws from the episode's random source.
func (e *Episode) Sense(ranges []float64, robot int) []float64 {
	pose := e.Poses[robot]
	facing := Facing(pose.Heading)
	for _, ray := range e.RayDirections {
		distance := e.Field.Cast(pose.Vec, ray.Turn(facing), e.Range)
		if distance < e.Range {
			distance = clamp(e.noisy(distance), 0, e.Range)
		}
		ranges = append(ranges, distance)
	}
	return ranges
}

// FreeDistance returns how far a robot can go in a direction, given from its heading, before its body comes
// within a margin of something that its rays have met, or of another robot.
func (e *Episode) FreeDistance(robot int, ranges []float64, direction Vec, margin float64) float64 {
	free := math.Inf(1)
	for ray, distance := range ranges {
		if distance < e.Range {
			hit := e.RayDirections[ray].Mul(distance)
			free = stopBefore(free, direction, hit, e.Radius+margin)
		}
	}
	pose := e.Poses[robot]
	near := 2*e.Radius + margin + 2*e.MaxSpeed*e.Tick // two robots farther apart cannot meet in a tick
	for other := range e.Poses {
		gap := e.Poses[other].Sub(pose.Vec)
		if other != robot && gap.Dot(gap) < near*near {
			seenAt := gap.Turn(Facing(-pose.Heading))
			free = stopBefore(free, direction, seenAt, 2*e.Radius+margin+e.Cruise*e.Tick/2)
		}
	}
	return free
}

// stopBefore shortens a move from the origin, if it would come within reach of a point.
// A point that is beside the origin or behind it does not count.
func stopBefore(length float64, direction, point Vec, reach float64) float64 {
	ahead := direction.Dot(point)
	aside := math.Abs(direction.Cross(point))
	if ahead > 0.25*aside && aside < reach {
		return min(length, ahead-math.Sqrt(reach*reach-aside*aside))
	}
	return length
}
