package ctmc

// fanOut is the number of children of a node. Eight numbers fill one cache line.
const fanOut = 8

// SumTree picks among rates in proportion to them. The rates are its leaves, and each node holds the sum
// of its children, so a change and a pick each cost the logarithm of its size. The zero value is empty.
//
// Sums are always recomputed from their parts, never adjusted by differences,
// so a huge rate that comes and goes leaves no rounding error in the small ones.
type SumTree struct {
	rates []float64   // padded with zeros, as each level is
	sums  [][]float64 // each level adds up groups of the one before; none for a small tree
	top   []float64   // the last level, or the rates of a small tree
}

// groups is the number of nodes above n others.
func groups(n int) int { return (n + fanOut - 1) / fanOut }

// Reset makes the tree n rates of zero.
func (t *SumTree) Reset(n int) {
	t.sums = nil
	if n <= fanOut {
		n = max(n, 2) // Total starts with two
		t.rates = append(t.rates[:0], make([]float64, n)...)
		t.top = t.rates
		return
	}
	t.rates = make([]float64, fanOut*groups(n))
	for n > fanOut {
		n = groups(n)
		level := make([]float64, fanOut*groups(n))
		t.sums = append(t.sums, level)
		t.top = level[:n]
	}
}

// Grow makes room for at least n rates, and keeps those that are set.
func (t *SumTree) Grow(n int) {
	if n <= len(t.rates) {
		return
	}
	old := t.rates
	t.rates = nil // or Reset would write over them
	if n > fanOut {
		n *= 2 // so that growing one by one seldom copies
	}
	t.Reset(n)
	for i, rate := range old {
		t.Set(i, rate)
	}
}

// Set changes one rate. The rate must be valid: see [ValidRate].
func (t *SumTree) Set(i int, rate float64) {
	t.rates[i] = rate
	if t.sums != nil {
		t.updateSums(i)
	}
}

// updateSums recomputes the nodes above a leaf.
//
//go:noinline // so that Set stays small enough to inline
func (t *SumTree) updateSums(i int) {
	below := t.rates
	for _, level := range t.sums {
		i /= fanOut
		c := (*[fanOut]float64)(below[i*fanOut:])
		// Added in pairs, which a processor can do at the same time.
		level[i] = ((c[0] + c[1]) + (c[2] + c[3])) + ((c[4] + c[5]) + (c[6] + c[7]))
		below = level
	}
}

// SharedLeaves returns the tree's own rates if it is so small that it keeps no sums, and nil otherwise.
// [Locate] on them is [SumTree.Pick] without the cost of a call. They must not be changed.
func (t *SumTree) SharedLeaves() []float64 {
	if t.sums != nil {
		return nil
	}
	return t.rates
}

// Total is the sum of the rates.
func (t *SumTree) Total() float64 {
	if len(t.top) < 2 {
		return 0
	}
	total := t.top[0] + t.top[1]
	for _, part := range t.top[2:] {
		total += part
	}
	return total
}

// Pick returns the rate on which x falls, for x from 0 up to a positive Total. It never picks a rate of zero.
// It goes down from the top, and at each level takes the child on which the rest of x falls.
func (t *SumTree) Pick(x float64) int {
	node, x := Locate(t.top, x)
	for level := len(t.sums) - 1; level >= 0; level-- {
		below := t.rates
		if level > 0 {
			below = t.sums[level-1]
		}
		var child int
		child, x = Locate(below[node*fanOut:][:fanOut], x)
		node = node*fanOut + child
	}
	return node
}
