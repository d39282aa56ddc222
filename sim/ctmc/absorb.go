package ctmc

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// MaxStates is the size of the largest system that is solved. A grid that large takes about 1.5 GB.
const MaxStates = 600_000

// Absorbed is the target of a link that ends the process.
const Absorbed = -1

// Link leads to a state with a probability.
type Link struct {
	To     int32
	Chance float64
}

// Row is what one visit to a state costs, and where the process goes next.
type Row struct {
	Cost  float64
	Links []Link
}

// MeanTime returns the expected time from the start until the chain reaches a target state.
// It is +Inf if that may never happen. Pause, which may be nil, is called now and then.
func MeanTime[S comparable](c Chain[S], start S, target func(S) bool, pause func()) (float64, error) {
	if target(start) {
		return 0, nil
	}
	states, index := []S{start}, map[S]int32{start: 0}
	var rows []Row
	for len(rows) < len(states) {
		from, total := states[len(rows)], 0.0
		var row Row
		for _, jump := range c(from) {
			if !ValidRate(jump.Rate) {
				return 0, &RateError{jump.Rate, fmt.Sprintf("the jump from %v to %v", from, jump.To)}
			}
			to, known := index[jump.To]
			switch {
			case jump.Rate == 0:
				continue
			case target(jump.To):
				to = Absorbed
			case !known:
				to, index[jump.To], states = int32(len(states)), int32(len(states)), append(states, jump.To)
			}
			row.Links, total = append(row.Links, Link{to, jump.Rate}), total+jump.Rate
		}
		for i := range row.Links {
			row.Links[i].Chance /= total
		}
		if row.Cost = 1 / total; len(states) > MaxStates {
			return 0, fmt.Errorf("the chain has more than the %d states that can be solved", MaxStates)
		}
		if rows = append(rows, row); pause != nil && len(rows)%1024 == 0 {
			pause()
		}
	}
	return ExpectedCosts(rows, pause)[0], nil
}

// ExpectedCosts returns, for each state, the expected cost until absorption, or +Inf where that may never come.
//
// It eliminates states one by one in the manner of Grassmann, Taksar and Heyman, which never
// subtracts, so the answer is accurate to about 1e-12 however slowly the chain mixes.
// A grid of n states takes time in proportion to n^1.5.
func ExpectedCosts(rows []Row, pause func()) []float64 {
	if pause == nil {
		pause = func() {}
	}
	order := dissect(rows, pause)
	e := eliminator{
		rank: make([]int32, len(rows)), reduced: make([]reducedRow, len(rows)),
		chances: make([]float64, len(rows)), earlier: make([]uint64, len(rows)/64+1),
	}
	for i, state := range order {
		e.rank[state] = int32(i)
	}
	for i, state := range order {
		if e.reduce(int32(i), rows[state]); e.work > 1<<17 {
			e.work = 0
			pause()
		}
	}
	costs := make([]float64, len(rows))
	for i, row := range slices.Backward(e.reduced) {
		for k, later := range row.to {
			row.cost += row.chances[k] * e.reduced[later].cost
		}
		e.reduced[i].cost, costs[order[i]] = row.cost, row.cost
	}
	return costs
}

// reducedRow is a state's row once the states before it are gone: it leads only to later ones.
type reducedRow struct {
	cost, absorbed float64
	to             []int32
	chances        []float64
}

// negligible chances are dropped, before their products become denormal numbers, which are slow.
const negligible = 1e-100

type eliminator struct {
	rank    []int32
	reduced []reducedRow
	chances []float64 // the row being reduced, in full
	earlier []uint64  // the set of earlier states that it still leads to
	later   []int32
	work    int
}

func (e *eliminator) note(current, to int32) {
	if to < current {
		e.earlier[to/64] |= 1 << (to % 64)
	} else if to > current {
		e.later = append(e.later, to)
	}
}

func (e *eliminator) reduce(current int32, row Row) {
	out, first, chances := reducedRow{cost: row.Cost}, current, e.chances
	e.later = e.later[:0]
	for _, link := range row.Links {
		if link.To == Absorbed {
			out.absorbed += link.Chance
		} else if to := e.rank[link.To]; link.Chance > 0 {
			if first = min(first, to); chances[to] == 0 {
				e.note(current, to)
			}
			chances[to] += link.Chance
		}
	}
	for word := first / 64; word <= current/64; word++ {
		for e.earlier[word] != 0 {
			k := word*64 + int32(bits.TrailingZeros64(e.earlier[word]))
			e.earlier[word] &= e.earlier[word] - 1
			share, via := chances[k], &e.reduced[k]
			if chances[k] = 0; share < negligible {
				continue
			}
			out.cost, out.absorbed = out.cost+share*via.cost, out.absorbed+share*via.absorbed
			onward := via.chances[:len(via.to)]
			for i, to := range via.to {
				if chances[to] == 0 {
					e.note(current, to)
				}
				chances[to] += share * onward[i]
			}
			e.work += len(via.to) + 16
		}
	}
	e.finish(current, out)
}

// finish divides by the chance of leaving, which is summed and not taken from 1.
func (e *eliminator) finish(current int32, out reducedRow) {
	leaving := out.absorbed
	for _, to := range e.later {
		leaving += e.chances[to]
	}
	out.to, out.chances = make([]int32, 0, len(e.later)), make([]float64, 0, len(e.later))
	for _, to := range e.later {
		if chance := e.chances[to] / leaving; chance >= negligible {
			out.to, out.chances = append(out.to, to), append(out.chances, chance)
		}
		e.chances[to] = 0
	}
	if leaving == 0 {
		out.cost = math.Inf(1)
	} else {
		out.cost, out.absorbed = out.cost/leaving, out.absorbed/leaving
	}
	e.chances[current], e.reduced[current] = 0, out
}
