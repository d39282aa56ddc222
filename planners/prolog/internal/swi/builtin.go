package swi

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/ichiban/prolog/engine"
)

// Det is a predicate in Go that has at most one solution. Like a [Nondet], it gets its arguments resolved.
type Det func(m *Machine, args []Term) bool

// Nondet is a predicate in Go that may have several solutions.
type Nondet func(m *Machine, args []Term) Attempts

// Attempts tries a predicate's next solution each time that it is called, from the bindings that the predicate was
// called with. It reports whether that one holds, and whether there are more to try.
type Attempts func() (holds, more bool)

// Each makes n attempts.
func Each(n int, attempt func(i int) bool) Attempts {
	tried := 0
	return func() (holds, more bool) {
		if tried >= n {
			return false, false
		}
		tried++
		return attempt(tried - 1), tried < n
	}
}

func once(attempt func() bool) Attempts {
	return func() (holds, more bool) { return attempt(), false }
}

// builtins are the predicates in Go. Each file adds its own as the program starts.
var builtins = map[indicator]*predicate{}

// add makes an entry in a table for a name such as "append/3".
func add(table map[indicator]*predicate, name string) *predicate {
	p := &predicate{indicator: indicatorNamed(name), defined: true}
	table[p.indicator] = p
	return p
}

func indicatorNamed(name string) indicator {
	slash := strings.LastIndex(name, "/")
	arity, _ := strconv.Atoi(name[slash+1:]) // the names are constants
	return indicator{name: atom(name[:slash]), arity: arity}
}

func defineDet(table map[string]Det) {
	for name, det := range table {
		add(builtins, name).det = det
	}
}

func defineNondet(table map[string]Nondet) {
	for name, nondet := range table {
		add(builtins, name).nondet = nondet
	}
}

// protected are the predicates of the ISO standard. As in SWI-Prolog, a program may redefine any but these.
var protected = func() map[indicator]bool {
	set := map[indicator]bool{}
	for name := range strings.FieldsSeq(`
		,/2 ;/2 ->/2 *->/2 \+/1 !/0 true/0 fail/0 false/0 once/1 repeat/0 catch/3 throw/1 halt/0 halt/1
		call/1 call/2 call/3 call/4 call/5 call/6 call/7 call/8 findall/3 bagof/3 setof/3 phrase/2 phrase/3
		=/2 \=/2 ==/2 \==/2 @</2 @>/2 @=</2 @>=/2 compare/3 unify_with_occurs_check/2 subsumes_term/2
		is/2 =:=/2 =\=/2 </2 >/2 =</2 >=/2 var/1 nonvar/1 atom/1 number/1 integer/1 float/1 atomic/1 compound/1
		callable/1 ground/1 acyclic_term/1 functor/3 arg/3 =../2 copy_term/2 term_variables/2 numbervars/3
		asserta/1 assertz/1 retract/1 retractall/1 abolish/1 clause/2 current_predicate/1 predicate_property/2
		dynamic/1 discontiguous/1 multifile/1 initialization/1 op/3 current_op/3 length/2 sort/2 keysort/2
		set_prolog_flag/2 current_prolog_flag/2 atom_length/2 atom_concat/3 sub_atom/5 atom_chars/2 atom_codes/2
		char_code/2 number_chars/2 number_codes/2 nl/0 nl/1 put_char/1 put_char/2 write/1 write/2 writeq/1 writeq/2
		write_canonical/1 write_term/2 write_term/3 flush_output/0 flush_output/1 current_output/1
		open/3 open/4 close/1 read/1 read/2 read_term/2 get_char/1`) {
		set[indicatorNamed(name)] = true
	}
	return set
}()

// borrowed calls one of the engine's own predicates.
type borrowed func(vm *engine.VM, args []Term, k engine.Cont, env *engine.Env) promise

// solutions returns the arguments as each solution leaves them.
func (b borrowed) solutions(m *Machine, args []Term) (all []Term) {
	collect := func(env *engine.Env) promise {
		all = append(all, adopt(engine.List(args...), env))
		return engine.Bool(false)
	}
	_, err := b(&engine.VM{}, args, collect, m.env).Force(context.Background())
	if exception, ok := errors.AsType[engine.Exception](err); ok {
		if ball, ok := is(adopt(exception.Term(), nil), atomError, 2); ok {
			m.raise(ball.args[0])
		}
	}
	if err != nil {
		m.Stop(err)
	}
	return all
}

func (b borrowed) nondet(m *Machine, args []Term) Attempts {
	all := b.solutions(m, args)
	return Each(len(all), func(i int) bool { return m.Unify(List(args...), all[i]) })
}

func (b borrowed) det(m *Machine, args []Term) bool {
	holds, _ := b.nondet(m, args)()
	return holds
}

func borrow2(p engine.Predicate2) borrowed {
	return func(vm *engine.VM, a []Term, k engine.Cont, env *engine.Env) promise {
		return p(vm, a[0], a[1], k, env)
	}
}

func borrow3(p engine.Predicate3) borrowed {
	return func(vm *engine.VM, a []Term, k engine.Cont, env *engine.Env) promise {
		return p(vm, a[0], a[1], a[2], k, env)
	}
}

func borrow5(p engine.Predicate5) borrowed {
	return func(vm *engine.VM, a []Term, k engine.Cont, env *engine.Env) promise {
		return p(vm, a[0], a[1], a[2], a[3], a[4], k, env)
	}
}

// adopt rebuilds a term that the engine made out of this package's compounds.
func adopt(t Term, env *engine.Env) Term {
	t = env.Resolve(t)
	if own, ok := t.(*compound); ok && own.ground {
		return own
	}
	foreign, ok := t.(engine.Compound)
	if !ok {
		return t
	}
	args := make([]Term, foreign.Arity())
	for i := range args {
		args[i] = adopt(foreign.Arg(i), env)
	}
	return apply(foreign.Functor(), args...)
}
