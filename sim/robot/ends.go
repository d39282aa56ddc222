package robot

import (
	"errors"
	"math"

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

// endSearch looks for the ends of a task.
type endSearch struct {
	task    *Task
	given   *Vec      // the start, if that is given
	indoors *interior // nil if the ends may be anywhere
	yield   work.Yield
}

// trip is a start and a goal. The zero trip stands for none.
type trip struct{ start, goal Vec }

func (t trip) length() float64 { return t.goal.Sub(t.start).Length() }

func chooseEnds(f *Field, formation Formation, config Config, given *Vec, yield work.Yield) (Vec, Vec, error) {
	task, err := bareTask(f, formation, config)
	if err != nil {
		return Vec{}, Vec{}, err
	}
	s := endSearch{task: task, given: given, indoors: findInterior(f, task.Radius, yield), yield: yield}
	var best trip
	if s.indoors != nil && (given == nil || s.indoors.contains(*given)) {
		best = s.bestTrip()
	}
	if best.length() == 0 {
		s.indoors = nil
		best = s.bestTrip()
	}
	if best.length() == 0 {
		return Vec{}, Vec{}, ErrNoRoom
	}
	return best.start, best.goal, nil
}

// bestTrip is that of a disc that holds the formation at any turn. If there is none, or the robot is alone,
// it tries ever smaller discs, and takes a smaller one only for a much longer trip.
func (s *endSearch) bestTrip() (best trip) {
	const shrink, muchLonger = 0.75, 1.25
	t := s.task
	disc := 4 * t.Radius // so that a lone robot does not start against a wall
	if len(t.Slots) > 1 {
		disc = t.Reach() + t.Radius
		best = s.tripOf(disc)
		if best.length() > 0 {
			return best
		}
	}
	for disc > t.Radius {
		disc = max(disc*shrink, t.Radius)
		if next := s.tripOf(disc); next.length() > muchLonger*best.length() && s.suitsFormation(next) {
			best = next
		}
	}
	return best
}

func (s *endSearch) tripOf(disc float64) trip {
	far := farApart(s.task.Field, disc, s.given, s.yield)
	if s.indoors == nil || s.indoors.contains(far.start) && s.indoors.contains(far.goal) {
		return far
	}
	return s.indoors.farApart(disc, s.given, s.yield)
}

func (s *endSearch) suitsFormation(way trip) bool {
	return s.task.holdsShapeAt(way.goal) && (s.given != nil || s.task.holdsShapeAt(way.start))
}

// holdsShapeAt reports whether the formation can be turned or folded to stand at a place with its links in range.
func (t *Task) holdsShapeAt(p Vec) bool {
	poses := t.turnOrFold(p)
	if poses == nil || !t.Field.Fits(p, t.Radius) {
		return false
	}
	for _, link := range t.Links {
		if distance := poses[link.B].Sub(poses[link.A].Vec).Length(); math.Abs(distance-link.Length) > t.Tolerance {
			return false
		}
	}
	return true
}

// farApart returns two places between which a disc can travel, in the largest region where it fits.
// A given start takes the place of the first. If the disc fits there, the goal is far from that.
func farApart(f *Field, disc float64, given *Vec, yield work.Yield) trip {
	coarse, step := f.FreeSpace(disc)
	graph := grid.BuildGraph(coarse, grid.Four, yield)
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
