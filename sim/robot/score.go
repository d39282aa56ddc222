package robot

import "math"

// Score sums up an episode. In both disruptions, lower is better. They are measured in [Config.Unit],
// so they do not depend on the map's scale.
type Score struct {
	Arrived         bool
	Ticks, Contacts int
	InRange         float64 // the share of ticks with every link in range
	SpacingError    float64 // the mean over ticks and links, in pixels
	// Formation sums [Formation.Disruption] over the ticks.
	Formation float64
	// Trajectory is the variance, across robots, of the area between a robot's path and its straight line.
	Trajectory float64
}

// Clean reports an arrival with no contact.
func (s Score) Clean() bool { return s.Arrived && s.Contacts == 0 }

// totals are the sums over the ticks from which a score is made.
type totals struct {
	ticksInRange int
	spacingError float64
	disruption   float64
	distances    []float64 // by link
	direction    Vec       // every robot's straight line runs this way, to its slot at the goal
	detours      []detour  // by robot
}

// detour is the area between a robot's path and its straight line, as a sum of trapezoids.
type detour struct {
	origin       Vec
	along, aside float64 // where the robot was last, measured from the origin along the line and away from it
	area         float64
}

func (t *totals) reset(e *Episode) {
	*t = totals{
		distances: zeroed(t.distances, len(e.Links)),
		direction: e.Goal.Sub(CentreOf(e.Poses)).Unit(),
		detours:   zeroed(t.detours, len(e.Poses)),
	}
	for robot, pose := range e.Poses {
		t.detours[robot].origin = pose.Vec
	}
}

func (t *totals) add(e *Episode, inRange bool) {
	if inRange {
		t.ticksInRange++
	}
	for link, distance := range e.Distances {
		t.distances[link] += distance
		t.spacingError += math.Abs(distance - e.Links[link].Length)
	}
	t.disruption += e.Disruption(e.Poses)
	for robot := range t.detours {
		t.detours[robot].extend(e.Poses[robot].Vec, t.direction)
	}
}

func (d *detour) extend(to, direction Vec) {
	offset := to.Sub(d.origin)
	along, aside := direction.Dot(offset), math.Abs(direction.Cross(offset))
	d.area += math.Abs(along-d.along) * (aside + d.aside) / 2
	d.along, d.aside = along, aside
}

func (t *totals) detourVariance() (variance float64) {
	robots := float64(len(t.detours))
	mean := 0.0
	for _, d := range t.detours {
		mean += d.area / robots
	}
	for _, d := range t.detours {
		variance += (d.area - mean) * (d.area - mean) / robots
	}
	return variance
}

// Score returns the score so far.
func (e *Episode) Score() Score {
	ticks := float64(max(e.Ticks, 1))
	links := float64(max(len(e.Links), 1))
	area := e.Unit * e.Unit
	disruptionUnit := e.Unit
	if e.idealArea() > 0 {
		disruptionUnit = area
	}
	return Score{
		Arrived:      e.arrived,
		Ticks:        e.Ticks,
		Contacts:     e.Contacts,
		InRange:      float64(e.totals.ticksInRange) / ticks,
		SpacingError: e.totals.spacingError / ticks / links,
		Formation:    e.totals.disruption / disruptionUnit,
		Trajectory:   e.totals.detourVariance() / (area * area),
	}
}

// MeanLinkError is the mean of [Episode.LinkError] so far.
func (e *Episode) MeanLinkError(link int) float64 {
	if e.Ticks == 0 {
		return e.LinkError(link)
	}
	return e.MeanDistance(link) - e.Links[link].Length
}

// MeanDistance is a link's mean length so far.
func (e *Episode) MeanDistance(link int) float64 {
	return e.totals.distances[link] / float64(max(e.Ticks, 1))
}
