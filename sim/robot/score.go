package robot

import "math"

// Score sums up an episode. In both disruptions, lower is better.
type Score struct {
	Arrived         bool
	Ticks, Contacts int
	InRange         float64 // the share of ticks with every link in range
	SpacingError    float64 // the mean over ticks and links
	// Formation sums [Formation.Disruption] over the ticks.
	Formation float64
	// Trajectory is the variance, across robots, of the area between a robot's path and its straight line.
	Trajectory float64
}

// Clean reports an arrival with no contact.
func (s Score) Clean() bool { return s.Arrived && s.Contacts == 0 }

type tally struct {
	inRange           int
	error, disruption float64
	distances         []float64 // summed, by link
	along             Vec       // every robot's straight line runs this way, to its slot at the goal
	detours           []detour
}

// detour sums trapezoids in a frame along a robot's straight line, so the map's origin does not matter.
type detour struct {
	origin, last Vec
	area         float64
}

func (t *tally) reset(e *Episode) {
	*t = tally{along: e.Goal.Sub(CentreOf(e.Poses)).Unit(), detours: t.detours[:0], distances: append(t.distances[:0], make([]float64, len(e.Links))...)}
	for _, p := range e.Poses {
		t.detours = append(t.detours, detour{origin: p.Vec})
	}
}

func (t *tally) add(e *Episode, inRange bool) {
	if inRange {
		t.inRange++
	}
	for i, distance := range e.Distances {
		t.distances[i] += distance
		t.error += math.Abs(distance - e.Links[i].Length)
	}
	t.disruption += e.Disruption(e.Poses)
	for i := range t.detours {
		d := &t.detours[i]
		offset := e.Poses[i].Sub(d.origin)
		now := Vec{t.along.Dot(offset), math.Abs(t.along.Cross(offset))}
		d.area, d.last = d.area+math.Abs(now.X-d.last.X)*(now.Y+d.last.Y)/2, now
	}
}

// Score returns the score so far.
func (e *Episode) Score() Score {
	t, ticks, robots := &e.tally, float64(max(e.Ticks, 1)), float64(len(e.Poses))
	score := Score{
		Arrived: e.Arrived, Ticks: e.Ticks, Contacts: e.Contacts, Formation: t.disruption,
		InRange: float64(t.inRange) / ticks, SpacingError: t.error / ticks / float64(max(len(e.Links), 1)),
	}
	mean := 0.0
	for _, d := range t.detours {
		mean += d.area / robots
	}
	for _, d := range t.detours {
		score.Trajectory += (d.area - mean) * (d.area - mean) / robots
	}
	return score
}

// MeanDistance is a link's mean length so far.
func (e *Episode) MeanDistance(link int) float64 {
	return e.tally.distances[link] / float64(max(e.Ticks, 1))
}

// Summary is the mean of many episodes' scores.
type Summary struct {
	CleanSuccess, InRange, SpacingError, Ticks float64

	episodes, clean int
}

// Add counts one more episode.
func (s *Summary) Add(score Score) {
	if s.episodes++; score.Clean() {
		s.clean++
	}
	n := float64(s.episodes)
	s.CleanSuccess = float64(s.clean) / n
	s.InRange += (score.InRange - s.InRange) / n
	s.SpacingError += (score.SpacingError - s.SpacingError) / n
	s.Ticks += (float64(score.Ticks) - s.Ticks) / n
}
