package formation

// Merge makes every team's tables the mean of them all, with each value weighted by its visits since the last merge.
func Merge(teams []Tables) error {
	if len(teams) == 0 {
		return nil
	}
	first, others := teams[0], teams[1:]
	for _, other := range others {
		if err := other.checkLike(first); err != nil {
			return err
		}
	}
	for i, merged := range first {
		for _, other := range others {
			merged.mergeFrom(other[i])
		}
		clear(merged.visits)
		for _, other := range others {
			other[i].copyFrom(merged)
		}
	}
	return nil
}

// mergeFrom adds another table's values to the weighted mean that t holds so far.
func (t *Table) mergeFrom(other *Table) {
	for theirs, state := range other.keyed.SharedKeys() {
		weights := other.visitsOf(theirs)
		if allZero(weights) {
			continue
		}
		ours := t.Add(state)
		totals := t.visitsOf(ours)
		for action, weight := range weights {
			if weight == 0 {
				continue
			}
			totals[action] += weight
			mean := t.keyed.Q(ours, action)
			mean += (other.keyed.Q(theirs, action) - mean) * float64(weight) / float64(totals[action])
			t.keyed.Set(ours, action, mean)
		}
	}
}

func (t *Table) visitsOf(number int) []uint32 { return t.visits[number*t.actions:][:t.actions] }

func allZero(weights []uint32) bool {
	var union uint32
	for _, weight := range weights {
		union |= weight
	}
	return union == 0
}
