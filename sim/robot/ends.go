package robot

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// ErrNoRoom means that the map has no place for the formation, however it is turned or folded.
var ErrNoRoom = errors.New("the map has no room for the formation")

// DefaultEnds chooses a start and a goal that are far apart, each with room for the formation.
// It prefers the inside of a building or a track to the open margin around it. The ends are whole pixels.
func DefaultEnds(field *Field, formation Formation, config Config, yield work.Yield) (start, goal Vec, err error) {
	return chooseEnds(field, formation, config, nil, yield)
}

// OtherEnd is [DefaultEnds] for when one end is given. Whether that one can be used, [NewTask] says.
func OtherEnd(field *Field, formation Formation, config Config, given Vec, yield work.Yield) (Vec, error) {
	_, other, err := chooseEnds(field, formation, config, &given, yield)
	return other, err
}

// trip is a start and a goal. One of no length stands for none.
type trip struct{ start, goal Vec }

func (t trip) length() float64 { return t.goal.Sub(t.start).Length() }

// easyWidth is half the width, in radii, of a way that one robot passes with ease.
const easyWidth = 1.6

// endSearch looks for the ends of a task.
type endSearch struct {
	*Task
	given *Vec // the start, if that is given
	yield work.Yield
}

func chooseEnds(f *Field, formation Formation, config Config, given *Vec, yield work.Yield) (Vec, Vec, error) {
	task, err := bareTask(f, formation, config)
	if err != nil {
		return Vec{}, Vec{}, err
	}
	s := endSearch{Task: task, given: given, yield: yield}
	best := s.bestTrip()
	if best.length() == 0 {
		return Vec{}, Vec{}, ErrNoRoom
	}
	return best.start, best.goal, nil
}

// bestTrip is one that the whole formation can make at any turn, unless that leaves the interior.
// Otherwise it is one that the robots can make one by one.
func (s *endSearch) bestTrip() trip {
	const loneRoom = 3 // radii, so that a lone robot does not start against a wall
	disc := s.Reach() + s.Radius
	var whole trip
	if len(s.Slots) > 1 {
		whole = s.tripOfDisc(disc)
	} else {
		disc = loneRoom * s.Radius
	}
	indoors := findInterior(s.Field, easyWidth*s.Radius, s.yield)
	if indoors != nil && (s.given == nil || indoors.contains(*s.given)) {
		if indoors.contains(whole.start) && indoors.contains(whole.goal) && whole.length() > 0 {
			return whole
		}
		if inner := s.tripWithin(indoors, disc); inner.length() > 0 {
			return inner
		}
	}
	if whole.length() > 0 {
		return whole
	}
	if easy := s.tripWithin(findArea(s.Field, easyWidth*s.Radius, s.given, s.yield), disc); easy.length() > 0 {
		return easy
	}
	return s.tripWithin(findArea(s.Field, s.Radius, s.given, s.yield), disc)
}

// tripWithin returns far places of an area that have room for a disc. If those are all close together,
// as in a building with one large room, it takes places where the formation fits if it is turned or folded.
func (s *endSearch) tripWithin(a *area, disc float64) trip {
	const leastSpan = 0.4 // of the area
	places := a.samples()
	roomy := s.tripAmong(places, func(p Vec) bool { return s.Field.Fits(p, disc) })
	if roomy.length() > leastSpan*a.span() {
		return roomy
	}
	return s.tripAmong(places, s.holdsShapeAt)
}

// tripAmong starts at the place that suits and is farthest from the last, and ends at the farthest from that.
func (s *endSearch) tripAmong(places []Vec, suits func(Vec) bool) trip {
	if len(places) == 0 {
		return trip{}
	}
	start := s.given
	if start == nil {
		start = s.farthest(places, places[len(places)-1], suits)
	}
	if start == nil {
		return trip{}
	}
	return trip{start: *start, goal: *cmp.Or(s.farthest(places, *start, suits), start)}
}

// farthest returns the place that suits and is farthest from a point, or nil if none suits.
func (s *endSearch) farthest(places []Vec, from Vec, suits func(Vec) bool) *Vec {
	const placesPerYield = 8
	sorted := slices.SortedStableFunc(slices.Values(places), func(a, b Vec) int {
		return cmp.Compare(b.Sub(from).Length(), a.Sub(from).Length())
	})
	for i := range sorted {
		if suits(sorted[i]) {
			return &sorted[i]
		}
		s.yield.Every(placesPerYield, i)
	}
	return nil
}

// holdsShapeAt reports whether the formation can be turned or folded to stand at a place with its links in range.
func (t *Task) holdsShapeAt(p Vec) bool {
	poses := t.turnOrFold(p)
	if poses == nil || !t.Field.Fits(p, t.Radius) {
		return false
	}
	for _, link := range t.Links {
		if math.Abs(link.ErrorIn(poses)) > t.Tolerance {
			return false
		}
	}
	return true
}

// tripOfDisc returns two places between which a disc can travel, in the largest region where it fits.
// A given start takes the place of the first. If the disc fits there, the goal is far from that.
func (s *endSearch) tripOfDisc(disc float64) trip {
	f := s.Field
	given := s.given
	coarse, step := f.FreeSpace(disc)
	graph := grid.BuildGraph(coarse, grid.Four, s.yield)
	from, to, err := graph.FarApart()
	if err != nil {
		return trip{} // the disc fits nowhere
	}
	if given == nil {
		return trip{start: pixelOf(from, step), goal: pixelOf(to, step)}
	}
	if at := tileOf(*given, step); inside(*given, f.corner) && coarse.CheckEnd(at) == nil {
		return trip{start: *given, goal: pixelOf(graph.FarFrom(at), step)}
	}
	return trip{start: *given, goal: pixelOf(to, step)}
}

// pixelOf and tileOf convert to and from a coarse map, with that many pixels to a tile.
func pixelOf(tile grid.Pos, step int) Vec {
	return Vec{X: float64(tile.X * step), Y: float64(tile.Y * step)}
}
func tileOf(p Vec, step int) grid.Pos { return grid.Pos{X: int(p.X) / step, Y: int(p.Y) / step} }
