package plan

import "math"

// The show of a search starts slowly enough to follow, and then speeds up in proportion to the tiles shown.
// So a search a thousand times larger takes only a few seconds longer to watch.
const (
	initialPace = 60  // tiles a second
	paceGrowth  = 0.9 // a second
)

// tilesShownBy is the number of expansions shown by a time.
func tilesShownBy(seconds float64) float64 {
	return initialPace / paceGrowth * math.Expm1(min(paceGrowth*seconds, 35))
}

// secondsToShow is the inverse of [tilesShownBy].
func secondsToShow(tiles int) float64 {
	return math.Log1p(float64(tiles)*paceGrowth/initialPace) / paceGrowth
}

// searchSeconds is how long the search so far takes to show.
func (r *run) searchSeconds() float64 { return secondsToShow(r.answer.Expanded) }

// length is the seconds of all that can be shown so far.
func (r *run) length() float64 {
	if !r.finding.Done() {
		return r.searchSeconds()
	}
	return r.searchSeconds() + r.track.Seconds()
}

// shown is the number of expansions played so far.
func (r *run) shown() int { return min(int(tilesShownBy(r.clock)+1e-6), r.answer.Expanded) }

func (r *run) searching() bool { return !r.finding.Done() || r.clock < r.searchSeconds() }

// walked is the share of the walk played so far.
func (r *run) walked() float64 {
	if r.searching() || r.track.Moves() == 0 {
		return 0
	}
	return (r.clock - r.searchSeconds()) / r.track.Seconds()
}

func (r *run) Step() error {
	if r.searching() {
		r.clock = min(secondsToShow(r.shown()+1), r.length())
	} else {
		r.clock = r.searchSeconds() + r.track.NextMoveEnds(r.walked())
	}
	return nil
}

func (r *run) Position() (float64, bool) {
	if !r.finding.Done() || r.length() == 0 {
		return 0, false
	}
	return r.clock / r.length(), true
}

func (r *run) Seek(share float64) { r.clock = share * r.length() }
