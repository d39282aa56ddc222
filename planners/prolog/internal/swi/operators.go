package swi

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ichiban/prolog/engine"
)

type operatorClass uint8

const (
	prefix operatorClass = iota
	infix
	postfix
)

var operatorClasses = map[string]operatorClass{
	"fx": prefix, "fy": prefix, "xfx": infix, "xfy": infix, "yfx": infix, "xf": postfix, "yf": postfix,
}

type operator struct {
	priority int
	shape    string // such as xfy
}

// operandPriority is the highest priority that may stand unbracketed at a place in the shape.
func (o operator) operandPriority(place int) int {
	if o.shape[place] == 'y' {
		return o.priority
	}
	return o.priority - 1
}

type operatorKey struct {
	name  Atom
	class operatorClass
}

// operators is a table that never changes, so machines can share it. op/3 makes a new one.
type operators struct {
	table  map[operatorKey]operator
	parser func() *engine.VM // one that knows these operators, and nothing else
}

func newOperators(table map[operatorKey]operator) *operators {
	return &operators{table: table, parser: sync.OnceValue(func() *engine.VM {
		vm := &engine.VM{}
		for key, o := range table {
			declare := engine.Op(vm, Integer(o.priority), atom(o.shape), key.name, engine.Success, nil)
			_, _ = declare.Force(context.Background()) // one that the engine refuses is a syntax error where it is used
		}
		return vm
	})}
}

func (o *operators) find(name Atom, class operatorClass) (operator, bool) {
	found, ok := o.table[operatorKey{name: name, class: class}]
	return found, ok
}

func (o *operators) has(name Atom) bool {
	return slices.ContainsFunc([]operatorClass{prefix, infix, postfix}, func(class operatorClass) bool {
		_, ok := o.find(name, class)
		return ok
	})
}

var standardOperators = sync.OnceValue(func() *operators {
	table := map[operatorKey]operator{}
	declare := func(priority int, shape, names string) {
		for name := range strings.FieldsSeq(names) {
			key := operatorKey{name: atom(name), class: operatorClasses[shape]}
			table[key] = operator{priority: priority, shape: shape}
		}
	}
	declare(1200, "xfx", ":- --> =>")
	declare(1200, "fx", ":- ?-")
	declare(1150, "fx", "dynamic discontiguous initialization meta_predicate multifile table")
	declare(1105, "xfy", "|")
	declare(1100, "xfy", ";")
	declare(1050, "xfy", "-> *->")
	declare(1000, "xfy", ",")
	declare(900, "fy", `\+`)
	declare(800, "xfx", ":=")
	declare(700, "xfx", `= \= == \== @< @> @=< @>= =.. is =:= =\= < > =< >= =@= \=@= as`)
	declare(600, "xfy", ":")
	declare(500, "yfx", `+ - /\ \/`)
	declare(400, "yfx", "* / // mod rem div xor << >>")
	declare(200, "xfx", "**")
	declare(200, "xfy", "^")
	declare(200, "fy", `- + \`)
	return newOperators(table)
})

func init() {
	defineDet(map[string]Det{"op/3": defineOperator})
	defineNondet(map[string]Nondet{"current_op/3": currentOperator})
}

func defineOperator(m *Machine, a []Term) bool {
	o := operator{priority: int(m.Integer(a[0])), shape: m.atom(a[1]).String()}
	class, ok := operatorClasses[o.shape]
	if !ok {
		m.domainError("operator_specifier", a[1])
	}
	if o.priority < 0 || o.priority > 1200 {
		m.domainError("operator_priority", a[0])
	}
	table := maps.Clone(m.operators.table)
	for _, name := range m.oneOrMany(a[2]) {
		if name == atomComma {
			m.raise(Apply("permission_error", atom("modify"), atom("operator"), name))
		}
		key := operatorKey{name: m.atom(name), class: class}
		table[key] = o
		if o.priority == 0 {
			delete(table, key)
		}
	}
	m.operators = newOperators(table)
	return true
}

// oneOrMany reads a list, or anything else as a list of one.
func (m *Machine) oneOrMany(t Term) []Term {
	if items, tail := m.Walk(t); tail == atomNil {
		return items
	}
	return []Term{m.Resolve(t)}
}

func currentOperator(m *Machine, a []Term) Attempts {
	table := m.operators.table
	keys := slices.SortedFunc(maps.Keys(table), func(a, b operatorKey) int {
		return cmp.Or(a.name.Compare(b.name, nil), cmp.Compare(a.class, b.class))
	})
	return Each(len(keys), func(i int) bool {
		o := table[keys[i]]
		return m.Unify(List(a...), List(Integer(o.priority), atom(o.shape), keys[i].name))
	})
}
