package mode

import (
	"sort"

	"pathlab/sim/grid"
)

// Marked is a [Timeline] with moments that the user can jump to.
type Marked interface {
	// SharedMarks returns the run's own list, which the caller must not change.
	SharedMarks() Marks
	// ShowMark goes to the moment of one of them.
	ShowMark(i int)
}

// Marks is the moments that a run draws attention to.
type Marks struct {
	Noun string // what each is, such as "conflict"
	List []Mark // in order of time
	// Shown is the one that the run was last sent to, or nil if it has played on since.
	Shown *int
}

// Mark is something that happens at one moment, on one tile.
type Mark struct {
	Share float64 // of the timeline
	At    grid.Pos
}

// Next returns the first mark after a position, or after the one on show. From the last it goes round to the first.
// The list must not be empty.
func (m Marks) Next(position float64) int {
	next := sort.Search(len(m.List), func(i int) bool { return m.List[i].Share >= position })
	if m.Shown != nil {
		next = *m.Shown + 1
	}
	return next % len(m.List)
}

// Previous is [Marks.Next] the other way.
func (m Marks) Previous(position float64) int {
	after := sort.Search(len(m.List), func(i int) bool { return m.List[i].Share > position })
	if m.Shown != nil {
		after = *m.Shown
	}
	return (after - 1 + len(m.List)) % len(m.List)
}
