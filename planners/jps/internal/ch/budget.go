package ch

import "pathlab/sim/work"

// Budget counts the work of building, in steps of about a nanosecond, and yields as it goes.
// Work is counted and not timed, so that a map gets the same paths on every machine.
type Budget struct {
	worth      int64
	spent      int64 // as of the last yield
	sinceYield int
	yield      work.Yield
}

const (
	stepsPerYield = 500_000
	// To give up wastes all that was spent. So work that has begun may cost this many times what it is worth.
	overrun = 3
)

// NewBudget returns the budget for a result that is worth a number of steps.
func NewBudget(worth int64, yield work.Yield) *Budget { return &Budget{worth: worth, yield: yield} }

// Allows reports whether work that is expected to take so many steps is worth beginning.
func (b *Budget) Allows(steps int64) bool { return steps <= b.worth }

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

func (b *Budget) exhausted() bool { return b.spent/overrun > b.worth }
