package ch

import (
	"math"

	"pathlab/sim/work"
)

// Budget decides whether a hierarchy is worth building, counts the work of building it, and yields as that goes on.
// Work is in steps of about a nanosecond. It is counted and not timed, so that every machine decides alike.
type Budget struct {
	queries  int64
	perQuery int64 // the steps that a query would take without the hierarchy

	spent      int64 // as of the last yield
	sinceYield int
	yield      work.Yield
}

const (
	stepsPerYield = 500_000
	// mostSteps is half a minute or so. No build is expected to be worth more.
	mostSteps = 30_000_000_000
	// To give up wastes all that was spent. So work that has begun may cost this many times what it is worth.
	overrun = 3
)

// NewBudget returns the budget for a number of queries, each of which would otherwise take perQuery steps.
func NewBudget(queries, perQuery int64, yield work.Yield) *Budget {
	return &Budget{queries: queries, perQuery: perQuery, yield: yield}
}

// Pays guesses whether the hierarchy of a graph will save more than it costs, with some other steps besides.
//
// Contraction makes a flat mesh denser as it goes, so its work grows as the power 1.5 of the edges.
// A query's work grows with the edges below the core. The factors are fitted to measurements.
func (b *Budget) Pays(nodes, edges int, otherSteps int64) bool {
	n, m := int64(nodes), int64(edges)
	core := int64(coreSize(nodes, edges))
	building := 800*n + 7*m*int64(math.Sqrt(float64(m))) + 6*core*core
	climbing := m * (n - core) / max(n, 1) / 3
	return building+otherSteps <= min(b.queries*(b.perQuery-climbing), mostSteps)
}

// Spend counts work that has been done.
func (b *Budget) Spend(steps int) {
	b.sinceYield += steps
	if b.sinceYield >= stepsPerYield {
		b.settle()
	}
}

func (b *Budget) settle() {
	b.spent += int64(b.sinceYield)
	b.sinceYield = 0
	b.yield.Now()
}

func (b *Budget) exhausted() bool { return b.spent > overrun*min(b.queries*b.perQuery, mostSteps) }
