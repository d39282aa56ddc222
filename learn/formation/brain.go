package formation

import (
	"pathlab/learn"
)

// Table is a Q-table that also counts how often each pair was updated since the last merge.
type Table struct {
	learn.Keyed[State]
	Visits []uint32
}

// Number is [learn.Keyed.Number], with room for the state's visits.
func (t *Table) Number(state State) int {
	number := t.Keyed.Number(state)
	if pairs := len(t.Values()); pairs > len(t.Visits) {
		t.Visits = append(t.Visits, make([]uint32, pairs-len(t.Visits))...)
	}
	return number
}

// Brain is a world's tables: one for guided, and one a robot for classic.
type Brain []*Table

// NewBrain returns empty tables.
func NewBrain(config Config, robots int) Brain {
	if config.Kind == Guided {
		robots = 1
	}
	brain := make(Brain, robots)
	for i := range brain {
		brain[i] = &Table{Keyed: *learn.NewKeyed[State](config.actions(), 0)}
	}
	return brain
}

// CopyFrom makes b equal to another brain, with which it then shares nothing.
func (b Brain) CopyFrom(other Brain) {
	for i, table := range b {
		table.CopyFrom(&other[i].Keyed)
		table.Visits = append(table.Visits[:0], other[i].Visits...)
	}
}

// Merge makes every brain the mean of them all, with each value weighted by its visits since the last merge.
func Merge(brains []Brain) {
	for i, merged := range brains[0] {
		_, actions := merged.Size()
		mean := make([]float64, actions)
		for _, brain := range brains[1:] {
			other := brain[i]
			for theirs, state := range other.Keys() {
				weights := other.Visits[theirs*actions:][:actions]
				if !visited(weights) {
					continue
				}
				ours := merged.Number(state)
				copy(mean, merged.Row(ours))
				for a, weight := range weights {
					if total := &merged.Visits[ours*actions+a]; weight > 0 {
						*total += weight
						mean[a] += (other.Row(theirs)[a] - mean[a]) * float64(weight) / float64(*total)
					}
				}
				merged.SetRow(ours, mean)
			}
		}
		clear(merged.Visits)
	}
	for _, brain := range brains[1:] {
		brain.CopyFrom(brains[0])
	}
}

func visited(weights []uint32) bool {
	var sum uint32
	for _, weight := range weights {
		sum |= weight
	}
	return sum != 0
}

// Bytes estimates the memory that the tables take.
func (b Brain) Bytes() (bytes int64) {
	for _, table := range b {
		states, actions := table.Size()
		bytes += int64(states) * int64(12*actions+40)
	}
	return bytes
}
