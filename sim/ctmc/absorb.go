package ctmc

import (
	"errors"
	"fmt"

	"pathlab/sim/work"
)

// MaxStates is the size of the largest system that is solved. A grid that large takes about 1.5 GB.
const MaxStates = 600_000

// Absorbed is the target of a link that ends the process.
const Absorbed = -1

// Link leads to a state with a probability.
type Link struct {
	To     int32 // the index of a row, or Absorbed
	Chance float64
}

// Row is what one visit to a state costs, and where the process goes next. Its chances add up to 1.
type Row struct {
	Cost  float64
	Links []Link
}

// MeanTime returns the expected time from the start until the chain reaches a target state.
// It is +Inf if that may never happen.
func MeanTime[S comparable](c Chain[S], start S, target func(S) bool, yield work.Yield) (float64, error) {
	if c == nil {
		return 0, errNoChain
	}
	if target == nil {
		return 0, errors.New("the test for a target state is nil")
	}
	if target(start) {
		return 0, nil
	}
	rows, err := jumpChain(c, start, target, yield)
	if err != nil {
		return 0, err
	}
	return ExpectedCosts(rows, yield)[0], nil
}

// jumpChain makes a row for each state that can come before a target, breadth first from the start.
// A visit costs the mean wait, 1/total, and each jump then has the chance rate/total.
func jumpChain[S comparable](c Chain[S], start S, target func(S) bool, yield work.Yield) ([]Row, error) {
	const rowsPerYield = 1024
	states := []S{start}
	index := map[S]int32{start: 0}
	var rows []Row
	for len(rows) < len(states) {
		from := states[len(rows)]
		jumps := c(from)
		total, err := totalRate(from, jumps)
		if err != nil {
			return nil, err
		}
		row := Row{Cost: 1 / total}
		for _, jump := range jumps {
			to, known := index[jump.To]
			switch {
			case jump.Rate == 0:
				continue
			case target(jump.To):
				to = Absorbed
			case !known:
				to = int32(len(states))
				index[jump.To] = to
				states = append(states, jump.To)
			}
			row.Links = append(row.Links, Link{To: to, Chance: jump.Rate / total})
		}
		if len(states) > MaxStates {
			return nil, fmt.Errorf("the chain has more than the %d states that can be solved", MaxStates)
		}
		rows = append(rows, row)
		yield.Every(rowsPerYield, len(rows))
	}
	return rows, nil
}
