package ctmc

import (
	"math"
	"math/bits"
	"slices"

	"pathlab/sim/work"
)

// ExpectedCosts returns, for each state, the expected cost until absorption, or +Inf where that may never come.
// Every link must lead to one of the rows or to [Absorbed].
//
// The costs solve x(i) = cost(i) + Σ chance(i,j)·x(j), and this is Gaussian elimination on those equations.
// It follows Grassmann, Taksar and Heyman, whose form never subtracts, so the answer is accurate to
// about 1e-12 however slowly the chain mixes. A grid of n states takes time in proportion to n^1.5.
func ExpectedCosts(rows []Row, yield work.Yield) []float64 {
	const effortPerYield = 1 << 17
	order := dissect(rows, yield)
	e := newEliminator(order)
	for rank, state := range order {
		e.reduce(int32(rank), rows[state])
		if e.effort > effortPerYield {
			e.effort = 0
			yield.Now()
		}
	}

	// Back substitution: each row now leads only to later ones, whose costs are known by then.
	costs := make([]float64, len(rows))
	for rank, row := range slices.Backward(e.reduced) {
		cost := row.cost
		for k, later := range row.to {
			cost += row.chances[k] * e.reduced[later].cost
		}
		e.reduced[rank].cost = cost
		costs[order[rank]] = cost
	}
	return costs
}

// reducedRow is a state's row once the states before it are gone: it leads only to later ones.
type reducedRow struct {
	cost     float64
	absorbed float64 // the chance that the process ends before it reaches a later state
	to       []int32
	chances  []float64
}

// negligible chances are dropped, before their products become denormal numbers, which are slow.
const negligible = 1e-100

// eliminator knows each state by its rank, which is its place in the order of elimination.
type eliminator struct {
	rank    []int32 // by state
	reduced []reducedRow
	effort  int // roughly, the multiplications since the last yield

	// The row being reduced.
	chances []float64 // of going to each state
	earlier []uint64  // a bit for each earlier state that it still leads to
	later   []int32   // the later states that it leads to
}

func newEliminator(order []int32) *eliminator {
	n := len(order)
	e := &eliminator{
		rank:    make([]int32, n),
		reduced: make([]reducedRow, n),
		chances: make([]float64, n),
		earlier: make([]uint64, n/64+1),
	}
	for rank, state := range order {
		e.rank[state] = int32(rank)
	}
	return e
}

// noteLink records that the current row has gained a link.
func (e *eliminator) noteLink(current, to int32) {
	if to < current {
		e.earlier[to/64] |= 1 << (to % 64)
	} else if to > current {
		e.later = append(e.later, to)
	}
}

// reduce rewrites a row so that it leads to no earlier state. A link to such a state is replaced by that state's
// own reduced row, times the link's chance. This may add links to states in between, so the earliest goes first.
// The bit set finds it without a scan of the whole row.
func (e *eliminator) reduce(current int32, row Row) {
	out := reducedRow{cost: row.Cost}
	var first int32
	out.absorbed, first = e.load(current, row.Links)
	chances := e.chances
	for word := first / 64; word <= current/64; word++ {
		for e.earlier[word] != 0 {
			earliest := word*64 + int32(bits.TrailingZeros64(e.earlier[word]))
			e.earlier[word] &= e.earlier[word] - 1 // clears the lowest bit
			share := chances[earliest]
			chances[earliest] = 0
			if share < negligible {
				continue
			}
			via := &e.reduced[earliest]
			out.cost += share * via.cost
			out.absorbed += share * via.absorbed
			onward := via.chances[:len(via.to)] // the same length, which spares a bounds check
			for i, to := range via.to {
				if chances[to] == 0 {
					e.noteLink(current, to)
				}
				chances[to] += share * onward[i]
			}
			e.effort += len(via.to) + 16
		}
	}
	e.finish(current, out)
}

// load makes some links the row being reduced. It returns their chance of absorption, and the least rank among
// the current state and those that they lead to.
func (e *eliminator) load(current int32, links []Link) (absorbed float64, first int32) {
	e.later = e.later[:0]
	first = current
	for _, link := range links {
		switch {
		case link.To == Absorbed:
			absorbed += link.Chance
		case link.Chance > 0:
			to := e.rank[link.To]
			first = min(first, to)
			if e.chances[to] == 0 {
				e.noteLink(current, to)
			}
			e.chances[to] += link.Chance
		}
	}
	return absorbed, first
}

// finish removes the row's link to itself, by dividing the rest by the chance of leaving.
// That chance is summed from its parts. To take the chance of staying from 1 would lose its digits.
func (e *eliminator) finish(current int32, out reducedRow) {
	leaving := out.absorbed
	for _, to := range e.later {
		leaving += e.chances[to]
	}
	out.to = make([]int32, 0, len(e.later))
	out.chances = make([]float64, 0, len(e.later))
	for _, to := range e.later {
		chance := e.chances[to] / leaving
		if chance >= negligible {
			out.to = append(out.to, to)
			out.chances = append(out.chances, chance)
		}
		e.chances[to] = 0
	}
	if leaving == 0 {
		out.cost = math.Inf(1)
	} else {
		out.cost /= leaving
		out.absorbed /= leaving
	}
	e.chances[current] = 0
	e.reduced[current] = out
}
