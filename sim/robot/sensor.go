package robot

import (
	"math"
	"slices"
)

// Reading is what a robot's rays read.
type Reading struct {
	// Ticks is how many ticks had passed when it was taken.
	Ticks int
	// Ranges is empty until the robot first senses.
	Ranges []float64
}

// clearReadings gives each robot an empty reading, with room for its ranges.
func (e *Episode) clearReadings() {
	robots := len(e.Slots)
	e.Readings = slices.Grow(e.Readings[:0], robots)[:robots]
	for robot, old := range e.Readings {
		e.Readings[robot] = Reading{Ranges: slices.Grow(old.Ranges[:0], e.Rays)}
	}
}

// allRound reports whether the sensor is a lidar, whose last ray is next to its first.
func (c *Config) allRound() bool { return c.Fan == 360 }

// rayPitch is the angle between two rays.
func (c *Config) rayPitch() float64 {
	if c.allRound() {
		return 2 * math.Pi / float64(c.Rays)
	}
	return c.Fan * math.Pi / 180 / float64(max(c.Rays-1, 1))
}

// RayAngle is the direction of a ray, from the robot's heading. The rays are spread evenly over the fan, from edge
// to edge. The edges of a full circle are one direction, so that has no ray twice, and ray Rays/2 points ahead.
func (c *Config) RayAngle(ray int) float64 {
	switch {
	case c.Rays == 1:
		return 0
	case c.allRound():
		return float64(ray-c.Rays/2) * c.rayPitch()
	}
	return (float64(ray)/float64(c.Rays-1) - 0.5) * c.Fan * math.Pi / 180
}

// NearestRay returns the ray that points most nearly at an angle from the robot's heading, if the fan covers that.
func (c *Config) NearestRay(angle float64) (ray int, covered bool) {
	ray = int(math.Round((angle - c.RayAngle(0)) / c.rayPitch()))
	if c.allRound() {
		return (ray%c.Rays + c.Rays) % c.Rays, true
	}
	return ray, ray >= 0 && ray < c.Rays
}

// Sense takes a reading, appends a robot's ranges, and keeps a copy in [Episode.Readings]. Those are the ranges
// of [Task.Scan], with noise on each ray that meets something. Noise draws from the episode's random source.
func (e *Episode) Sense(ranges []float64, robot int) []float64 {
	reading := &e.Readings[robot]
	reading.Ticks = e.Ticks
	reading.Ranges = e.Scan(reading.Ranges[:0], e.Poses[robot], e.MoverPoses)
	if e.Noise != 0 {
		for ray, distance := range reading.Ranges {
			if distance < e.Range {
				reading.Ranges[ray] = clamp(e.noisy(distance), 0, e.Range)
			}
		}
	}
	return append(ranges, reading.Ranges...)
}

// Scan appends the true ranges of a robot in a pose, among movers. It changes nothing, so it serves for drawing
// and for logs. Rays see walls and movers, and not robots. A ray that meets nothing reads exactly Range.
func (t *Task) Scan(ranges []float64, pose Pose, movers []Pose) []float64 {
	first := len(ranges)
	facing := Facing(pose.Heading)
	ranges = slices.Grow(ranges, len(t.RayDirections))[:first+len(t.RayDirections)]
	t.scanWalls(ranges[first:], t.RayDirections, pose.Vec, facing, 0)
	reach := t.Range + t.Radius
	for i := range movers {
		if gap := movers[i].Sub(pose.Vec); gap.Dot(gap) < reach*reach {
			t.scanMover(ranges[first:], gap.Turn(Vec{X: facing.X, Y: -facing.Y}))
		}
	}
	return ranges
}

// scanWalls sets the ranges of a bundle of neighbouring rays, which are known to be clear for some distance.
//
// The textbook casts each ray. But of many rays, most meet nothing. So this first sees how far the whole bundle
// is clear, which is called cone marching. If that is not all the way, it splits the bundle in two.
func (t *Task) scanWalls(ranges []float64, rays []Vec, from, facing Vec, clearFor float64) {
	const fewRays = 14 // casting these costs less than marching
	if len(rays) <= fewRays {
		for i, ray := range rays {
			ranges[i] = t.Field.Cast(from, ray.Turn(facing), t.Range)
		}
		return
	}
	middle := len(rays) / 2
	halfAngle := float64(middle) * t.rayPitch()
	clearFor = t.Field.marchCone(from, rays[middle].Turn(facing), halfAngle, clearFor, t.Range)
	if clearFor >= t.Range {
		for i := range ranges {
			ranges[i] = t.Range
		}
		return
	}
	t.scanWalls(ranges[:middle], rays[:middle], from, facing, clearFor)
	t.scanWalls(ranges[middle:], rays[middle:], from, facing, clearFor)
}

// scanMover shortens the rays that meet a mover, whose centre is given in the robot's own frame.
// Of many rays, it tries only those within the angle that the mover takes up.
func (t *Task) scanMover(ranges []float64, centre Vec) {
	const fewRays = 24 // trying these costs less than finding the angle
	if len(ranges) <= fewRays || centre.Dot(centre) <= t.Radius*t.Radius {
		t.meetDisc(ranges, 0, len(ranges)-1, centre)
		return
	}
	bearing := math.Atan2(centre.Y, centre.X) - t.RayAngle(0)
	halfWidth := math.Asin(t.Radius / centre.Length())
	pitch := t.rayPitch()
	for _, lap := range [...]float64{-2 * math.Pi, 0, 2 * math.Pi} { // a mover behind may be at both ends of the fan
		first := math.Floor((bearing + lap - halfWidth) / pitch)
		last := math.Ceil((bearing + lap + halfWidth) / pitch)
		rays := float64(len(ranges))
		t.meetDisc(ranges, int(clamp(first, 0, rays)), int(clamp(last, -1, rays-1)), centre)
	}
}

// meetDisc shortens those of the rays from first to last that meet a disc of a robot's size.
func (t *Task) meetDisc(ranges []float64, first, last int, centre Vec) {
	for ray := first; ray <= last; ray++ {
		direction := t.RayDirections[ray]
		aside := direction.Cross(centre)
		if math.Abs(aside) >= t.Radius {
			continue
		}
		ahead := direction.Dot(centre)
		halfChord := math.Sqrt(t.Radius*t.Radius - aside*aside)
		if ahead+halfChord > 0 {
			ranges[ray] = clamp(ahead-halfChord, 0, ranges[ray])
		}
	}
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
