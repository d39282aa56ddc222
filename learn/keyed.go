package learn

import "maps"

// Keyed is a table over states of any type, which it numbers as it meets them.
// It suits a space too large to list, of which little is ever seen.
type Keyed[S comparable] struct {
	Table
	keys    []S
	numbers map[S]int32
}

// NewKeyed returns a table with no states yet.
func NewKeyed[S comparable](actions int, initial float64) (*Keyed[S], error) {
	table, err := NewTable(0, actions, initial)
	if err != nil {
		return nil, err
	}
	return &Keyed[S]{Table: *table, numbers: map[S]int32{}}, nil
}

// Add returns a state's number. If the state is new, it first gets a row of initial values.
func (k *Keyed[S]) Add(state S) int {
	number, known := k.numbers[state]
	if !known {
		number = int32(k.addState())
		k.numbers[state] = number
		k.keys = append(k.keys, state)
	}
	return int(number)
}

// Find returns a state's number, if it has one.
func (k *Keyed[S]) Find(state S) (number int, known bool) {
	found, known := k.numbers[state]
	return int(found), known
}

// SharedKeys lists the states by number, in the table's own memory. The caller must not change them.
func (k *Keyed[S]) SharedKeys() []S { return k.keys }

// CopyFrom makes k equal to another table, with which it then shares nothing.
func (k *Keyed[S]) CopyFrom(other *Keyed[S]) {
	k.Table.CopyFrom(&other.Table)
	// Tables that were copies of each other lately differ only in their newest states.
	common := 0
	for common < min(len(k.keys), len(other.keys)) && k.keys[common] == other.keys[common] {
		common++
	}
	if common <= len(other.keys)*3/4 { // cloning a map is far quicker than filling one
		k.keys = append(k.keys[:0], other.keys...)
		k.numbers = maps.Clone(other.numbers)
		return
	}
	for _, state := range k.keys[common:] {
		delete(k.numbers, state)
	}
	k.keys = append(k.keys[:common], other.keys[common:]...)
	for number := common; number < len(k.keys); number++ {
		k.numbers[k.keys[number]] = int32(number)
	}
}
