package mapf

import (
	"math"
	"slices"

	"pathlab/sim/queue"
)

const forever = math.MaxInt32 - 1

// stay is a stretch of steps, both ends included, that an agent spends on one tile before it goes to next.
type stay struct {
	from, until int32
	agent       int32
	next        vertex
}

// timetable holds the plan by tile, and finds the quickest path through the gaps in it
// by safe-interval path planning (Phillips and Likhachev).
type timetable struct {
	*Planner
	stays [][]stay // by vertex, in order of time

	slots    []slot  // by vertex
	earliest []int32 // by slot and gap
	query    int32
	labels   []label
	frontier queue.Heap[int32]
	work     int
}

type slot struct{ query, first int32 }

// label is an arrival in one of a tile's gaps. Gap i is the one before stay i.
type label struct {
	at                            vertex
	gap, time, distance, previous int32
}

func newTimetable(p *Planner) *timetable {
	return &timetable{Planner: p, stays: make([][]stay, len(p.links)), slots: make([]slot, len(p.links))}
}

// after returns the first of the stays that ends at or after a time.
func after(stays []stay, time int32) int {
	low, high := 0, len(stays)
	for low < high {
		if middle := (low + high) / 2; stays[middle].until < time {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func (t *timetable) book(agent int32, path []vertex) {
	from := 0
	for step, v := range path {
		s := stay{int32(from), forever, agent, v}
		if step+1 < len(path) {
			if s.until, s.next = int32(step), path[step+1]; s.next == v {
				continue
			}
		}
		t.stays[v], from = slices.Insert(t.stays[v], after(t.stays[v], s.from), s), step+1
	}
	t.work += len(path)
}

func (t *timetable) cancel(path []vertex) {
	for step, v := range path {
		if step == 0 || path[step-1] != v {
			i := after(t.stays[v], int32(step))
			t.stays[v] = slices.Delete(t.stays[v], i, i+1)
		}
	}
}

// occupant returns who is on a tile at a step.
func (t *timetable) occupant(v vertex, time int32) int32 {
	if i := after(t.stays[v], time); i < len(t.stays[v]) && t.stays[v][i].from <= time {
		return t.stays[v][i].agent
	}
	return nobody
}

// route returns an agent's quickest path among the booked ones, or nil if none arrives by the deadline.
func (t *timetable) route(agent, deadline int32) []vertex {
	goal, compass, free := t.goals[agent], &t.compasses[agent], int32(0)
	if stays := t.stays[goal]; len(stays) > 0 {
		free = stays[len(stays)-1].until + 1
	}
	t.query, t.labels, t.earliest = t.query+1, t.labels[:0], t.earliest[:0]
	t.frontier.Clear()
	offer := func(l label) {
		if s := &t.slots[l.at]; s.query != t.query {
			*s = slot{t.query, int32(len(t.earliest))}
			t.earliest = append(t.earliest, make([]int32, len(t.stays[l.at])+1)...)
		}
		if best := &t.earliest[t.slots[l.at].first+l.gap]; *best == 0 || l.time+1 < *best {
			*best, t.labels = l.time+1, append(t.labels, l)
			// While the goal is not yet free, any arrival is as good, so the nearest goes first.
			t.frontier.Push(int64(max(l.time+l.distance, free))<<32|int64(l.distance), int32(len(t.labels)-1))
		}
	}
	if free <= deadline {
		offer(label{t.starts[agent], 0, 0, t.distances[agent], -1})
	}
	for t.frontier.Len() > 0 {
		_, index := t.frontier.Pop()
		l, leave := t.labels[index], int32(forever)
		if t.earliest[t.slots[l.at].first+l.gap] <= l.time {
			continue
		}
		if t.work += 4; int(l.gap) < len(t.stays[l.at]) {
			leave = t.stays[l.at][l.gap].from
		} else if l.at == goal {
			return t.unwind(index)
		}
		for _, u := range t.links[l.at].list() {
			distance, stays := l.distance+1, t.stays[u]
			if compass.nearer(l.at, u) {
				distance -= 2
			}
			latest := min(leave, deadline-distance)
			for gap, time := after(stays, l.time+1), l.time+1; time <= latest; gap++ {
				swaps := gap > 0 && stays[gap-1].until == time-1 && stays[gap-1].next == l.at
				if !swaps && (gap == len(stays) || time < stays[gap].from) {
					offer(label{u, int32(gap), time, distance, index})
				}
				if gap == len(stays) {
					break
				}
				time = stays[gap].until + 1
			}
		}
	}
	return nil
}

func (t *timetable) unwind(index int32) []vertex {
	path := make([]vertex, t.labels[index].time+1)
	for step := int32(len(path) - 1); step >= 0; step-- {
		if step < t.labels[index].time {
			index = t.labels[index].previous
		}
		path[step] = t.labels[index].at
	}
	return path
}
