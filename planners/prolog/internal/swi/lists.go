package swi

import (
	"slices"

	"github.com/ichiban/prolog/engine"
)

// The list predicates in which a search spends its time. Those whose names start with $ need a whole list,
// and library/lists.pl covers the other cases.
func init() {
	defineDet(map[string]Det{
		"is_list/1": func(m *Machine, a []Term) bool { return m.walk(a[0], func(Term) {}) == atomNil },
		"memberchk/2": func(m *Machine, a []Term) bool {
			holds, _ := m.nextSolution(member(m, a))
			return holds
		},
		"$append/3": func(m *Machine, a []Term) bool { return m.Unify(a[2], prepend(m.Items(a[0]), a[1])) },
		"$reverse/2": func(m *Machine, a []Term) bool {
			items := m.Items(a[0])
			slices.Reverse(items)
			return m.Unify(a[1], List(items...))
		},
		"$delete/3": func(m *Machine, a []Term) bool {
			unwanted := func(item Term) bool { return m.unifiable(item, a[1]) }
			return m.Unify(a[2], List(slices.DeleteFunc(m.Items(a[0]), unwanted)...))
		},
		"numlist/3":     numlist,
		"list_to_set/2": listToSet,
		"sort/2":        func(m *Machine, a []Term) bool { return m.Unify(a[1], m.sort(m.Items(a[0]), 0, "@<")) },
		"msort/2":       func(m *Machine, a []Term) bool { return m.Unify(a[1], m.sort(m.Items(a[0]), 0, "@=<")) },
		"keysort/2":     keysort,
		"sort/4": func(m *Machine, a []Term) bool {
			return m.Unify(a[3], m.sort(m.Items(a[2]), m.natural(a[0]), m.atom(a[1]).String()))
		},
		"ord_memberchk/2": func(m *Machine, a []Term) bool {
			found := false
			m.walk(a[1], func(item Term) { found = found || m.compare(item, a[0]) == 0 })
			return found
		},
		"ord_union/3":        merging(func(_, _ bool) bool { return true }),
		"ord_intersection/3": merging(func(inFirst, inSecond bool) bool { return inFirst && inSecond }),
		"ord_subtract/3":     merging(func(_, inSecond bool) bool { return !inSecond }),
		"ord_symdiff/3":      merging(func(inFirst, inSecond bool) bool { return inFirst != inSecond }),
	})
	defineNondet(map[string]Nondet{
		"member/2": member,
		"length/2": length,
		"$nth/4": func(m *Machine, a []Term) Attempts {
			return m.eachPlace(a[1], m.natural(a[0]), m.Items(a[2]), a[3])
		},
		"$select/3": func(m *Machine, a []Term) Attempts {
			items := m.Items(a[1])
			return Each(len(items), func(i int) bool {
				return m.Unify(a[0], items[i]) && m.Unify(a[2], prepend(items[:i], List(items[i+1:]...)))
			})
		},
	})
}

func member(m *Machine, a []Term) Attempts {
	wanted := a[0]
	rest := a[1]
	skipped := 0
	return func() (holds, more bool) {
		for {
			cell, ok := is(rest, atomCons, 2)
			if !ok {
				break
			}
			rest = m.Resolve(cell.args[1])
			if m.Unify(wanted, cell.args[0]) {
				return true, rest != atomNil
			}
		}
		if !isVariable(rest) {
			return false, false
		}
		// The list is open at its end, so the item may come after any number of others.
		others := freshVariables(skipped)
		skipped++
		return m.Unify(rest, prepend(append(others, wanted), engine.NewVariable())), true
	}
}

func length(m *Machine, a []Term) Attempts {
	known := 0
	tail := m.walk(a[0], func(Term) { known++ })
	if tail != atomNil && !isVariable(tail) {
		m.TypeError("list", a[0])
	}
	if !isVariable(a[1]) && m.Integer(a[1]) < 0 {
		m.domainError("not_less_than_zero", a[1])
	}
	extend := func(total int) bool {
		return total >= known && m.Unify(tail, List(freshVariables(total-known)...)) && m.Unify(a[1], Integer(total))
	}
	switch {
	case tail == atomNil:
		return once(func() bool { return extend(known) })
	case tail == a[1]: // it cannot be both a list and a number
		return once(func() bool { return false })
	case !isVariable(a[1]):
		return once(func() bool { return extend(m.natural(a[1])) })
	}
	total := known - 1
	return func() (holds, more bool) {
		total++
		return extend(total), true
	}
}

func numlist(m *Machine, a []Term) bool {
	low, high := m.Integer(a[0]), m.Integer(a[1])
	if high < low {
		return false
	}
	numbers := make([]Term, m.natural(minus(m, a[1], a[0]))+1)
	for i := range numbers {
		numbers[i] = Integer(low + int64(i))
	}
	return m.Unify(a[2], List(numbers...))
}

// listToSet keeps the first of each item. It sorts their places, so that equal items meet.
func listToSet(m *Machine, a []Term) bool {
	items := m.Items(a[0])
	places := make([]int, len(items))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(i, j int) int { return m.compare(items[i], items[j]) })
	places = slices.CompactFunc(places, func(i, j int) bool { return m.compare(items[i], items[j]) == 0 })
	slices.Sort(places)
	return m.Unify(a[1], List(mapped(places, func(i int) Term { return items[i] })...))
}

func keysort(m *Machine, a []Term) bool {
	pairs := m.Items(a[0])
	for _, pair := range pairs {
		if _, ok := is(pair, atomMinus, 2); !ok {
			m.TypeError("pair", pair)
		}
	}
	return m.Unify(a[1], m.sort(pairs, 1, "@=<"))
}

// sort is sort/4. It orders by an argument, or by the whole item for zero, and a strict order drops repeated keys.
func (m *Machine) sort(items []Term, argument int, order string) Term {
	direction, ok := map[string]int{"@<": 1, "@=<": 1, "@>": -1, "@>=": -1}[order]
	if !ok {
		m.domainError("order", atom(order))
	}
	type keyed struct{ key, item Term }
	all := mapped(items, func(item Term) keyed { return keyed{key: m.sortKey(item, argument), item: item} })
	slices.SortStableFunc(all, func(a, b keyed) int { return direction * m.compare(a.key, b.key) })
	if order == "@<" || order == "@>" {
		all = slices.CompactFunc(all, func(a, b keyed) bool { return m.compare(a.key, b.key) == 0 })
	}
	return List(mapped(all, func(k keyed) Term { return k.item })...)
}

func (m *Machine) sortKey(item Term, argument int) Term {
	if argument == 0 {
		return item
	}
	c, ok := item.(*compound)
	if !ok {
		m.TypeError("compound", item)
	}
	if argument > len(c.args) {
		m.raise(Apply("existence_error", atom("argument"), Integer(argument), item))
	}
	return m.Resolve(c.args[argument-1])
}

// merging makes an operation on two ordered sets, which keeps an item according to which of them have it.
func merging(keep func(inFirst, inSecond bool) bool) Det {
	return func(m *Machine, a []Term) bool {
		first, second := m.Items(a[0]), m.Items(a[1])
		var kept []Term
		for len(first) > 0 || len(second) > 0 {
			order := len(second) - len(first) // which has items left, if only one has
			if len(first) > 0 && len(second) > 0 {
				order = m.compare(first[0], second[0])
			}
			var least Term
			if order >= 0 {
				least = second[0]
				second = second[1:]
			}
			if order <= 0 {
				least = first[0]
				first = first[1:]
			}
			if keep(order <= 0, order >= 0) {
				kept = append(kept, least)
			}
		}
		return m.Unify(a[2], List(kept...))
	}
}
