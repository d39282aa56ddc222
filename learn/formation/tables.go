package formation

import (
	"errors"
	"fmt"
	"slices"

	"pathlab/learn"
	"pathlab/sim/robot"
)

// Table is a Q-table that grows as it meets states. It also counts each value's updates since the last merge.
type Table struct {
	keyed   *learn.Keyed[State]
	actions int
	visits  []uint32 // laid out like the values
}

// Add returns a state's number. If the state is new, it first gets a row of zeros.
func (t *Table) Add(state State) int {
	number := t.keyed.Add(state)
	if number*t.actions == len(t.visits) {
		t.visits = append(t.visits, make([]uint32, t.actions)...)
	}
	return number
}

// Find returns a state's number, if it has one.
func (t *Table) Find(state State) (number int, known bool) { return t.keyed.Find(state) }

// Q returns the value of an action in a state, which is 0 if the state is unknown.
func (t *Table) Q(state State, action int) float64 {
	number, known := t.keyed.Find(state)
	if !known {
		return 0
	}
	return t.keyed.Q(number, action)
}

func (t *Table) visit(number, action int) { t.visits[number*t.actions+action]++ }

// Contents is all that a table holds. Values and Visits have a row of actions for each of the States.
type Contents struct {
	States []State
	Values []float64
	Visits []uint32
}

// SharedContents returns the contents in the table's own memory. The caller must not change them.
func (t *Table) SharedContents() Contents {
	return Contents{States: t.keyed.SharedKeys(), Values: t.keyed.SharedValues(), Visits: t.visits}
}

// Load replaces the table's contents with a copy of those. If it returns an error, it has changed nothing.
func (t *Table) Load(c Contents) error {
	if len(c.Values) != len(c.States)*t.actions || len(c.Visits) != len(c.Values) {
		return errors.New("a table has the wrong size")
	}
	keyed, err := learn.NewKeyed[State](t.actions, 0)
	if err != nil {
		return err
	}
	for number, state := range c.States {
		if keyed.Add(state) != number {
			return fmt.Errorf("a table has the state %d twice", state)
		}
	}
	if err := keyed.Load(c.Values); err != nil {
		return err
	}
	*t.keyed = *keyed
	t.visits = append(t.visits[:0], c.Visits...)
	return nil
}

// Tables is all that a team has learned: a table for each robot, or one that they share.
type Tables []*Table

// NewTables returns empty tables for a learner with that many robots.
func NewTables(learner Learner, robots int) (Tables, error) {
	if learner == nil {
		return nil, errors.New("there is no learner")
	}
	if robots < 1 || robots > robot.MaxRobots {
		return nil, fmt.Errorf("a team has from 1 to %d robots, not %d", robot.MaxRobots, robots)
	}
	traits := learner.Traits()
	tables := make(Tables, traits.tables(robots))
	for i := range tables {
		keyed, err := learn.NewKeyed[State](traits.Actions, 0)
		if err != nil {
			return nil, err
		}
		tables[i] = &Table{keyed: keyed, actions: traits.Actions}
	}
	return tables, nil
}

func (t Traits) tables(robots int) int {
	if t.SharedTable {
		return 1
	}
	return robots
}

func (ts Tables) of(who int) *Table { return ts[who%len(ts)] }

func (ts Tables) hasShape(tables, actions int) bool {
	for _, table := range ts {
		if table == nil || table.actions != actions {
			return false
		}
	}
	return len(ts) == tables
}

// check returns an error unless the tables were made for that learner and that many robots.
func (ts Tables) check(learner Learner, robots int) error {
	traits := learner.Traits()
	if !ts.hasShape(traits.tables(robots), traits.Actions) {
		return fmt.Errorf("the tables are not those of %v with %d robots", learner, robots)
	}
	return nil
}

func (ts Tables) checkLike(other Tables) error {
	if len(other) == 0 || slices.Contains(other, nil) || !ts.hasShape(len(other), other[0].actions) {
		return errors.New("the tables are of different learners, or of teams of different sizes")
	}
	return nil
}

// CopyFrom makes the tables equal to others, with which they then share nothing.
func (ts Tables) CopyFrom(other Tables) error {
	if err := ts.checkLike(other); err != nil {
		return err
	}
	for i, table := range ts {
		table.copyFrom(other[i])
	}
	return nil
}

func (t *Table) copyFrom(other *Table) {
	t.keyed.CopyFrom(other.keyed)
	t.visits = append(t.visits[:0], other.visits...)
}

// Bytes estimates the memory that the tables take.
func (ts Tables) Bytes() (bytes int64) {
	const perValue, perState = 12, 40
	for _, table := range ts {
		states, actions := table.keyed.Size()
		bytes += int64(states) * int64(perValue*actions+perState)
	}
	return bytes
}
