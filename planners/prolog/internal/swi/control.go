package swi

import (
	"context"
	"fmt"
	"slices"

	"github.com/ichiban/prolog/engine"
)

func init() {
	for extra := range 8 {
		add(builtins, fmt.Sprint("call/", extra+1)).control = callWithArguments
	}
	add(builtins, "catch/3").control = catch
	add(builtins, "=/2").inline = func(m *Machine, left, right *pattern, f *frame) bool {
		return m.match(left, m.build(right, f), f)
	}
	defineDet(map[string]Det{
		"fail/0":  func(*Machine, []Term) bool { return false },
		"false/0": func(*Machine, []Term) bool { return false },
		"throw/1": func(m *Machine, a []Term) bool { panic(thrown{ball: m.copy(m.bound(a[0]))}) },
		"dif/2": func(m *Machine, a []Term) bool {
			m.differences = &difference{a: a[0], b: a[1], older: m.differences}
			return true // every call ends by checking the differences
		},
	})
	defineNondet(map[string]Nondet{
		"repeat/0": func(*Machine, []Term) Attempts { return func() (holds, more bool) { return true, true } },
	})
}

// callWithArguments is call/1 to call/8.
func callWithArguments(m *Machine, args []Term, k continuation) continuation {
	goal := m.unqualified(args[0])
	key, given := m.callable(goal)
	if len(args) > 1 {
		goal = apply(key.name, slices.Concat(given, args[1:])...)
	}
	return m.compileCall(goal, k)
}

// unqualified takes the module off a term such as lists:append.
func (m *Machine) unqualified(t Term) Term {
	t = m.Resolve(t)
	if c, ok := is(t, atomColon, 2); ok {
		return m.unqualified(c.args[1])
	}
	return t
}

// handler is a catch/3 whose goal is running.
type handler struct {
	catcher, recovery Term
	bindings          bindings
}

// leaveCatch does nothing, but it keeps the frame of a catch/3 in the continuation until its goal has succeeded.
var leaveCatch = &step{kind: stepDeclare}

func catch(m *Machine, args []Term, k continuation) continuation {
	h := &handler{catcher: args[1], recovery: args[2], bindings: m.bindings}
	m.frame = &frame{cutTo: m.newest, exit: k, handler: h}
	return m.compileCall(args[0], continuation{step: leaveCatch, frame: m.frame})
}

// What a predicate may panic with.
type (
	thrown  struct{ ball Term } // for the program to catch
	stopped struct{ err error } // ends the query, whatever the program catches
)

// Stop ends the query with an error that the program cannot catch.
func (m *Machine) Stop(err error) { panic(stopped{err: err}) }

func (m *Machine) guarded(do func() promise) alternative {
	return func(context.Context) (outcome promise) {
		defer m.catchInto(&outcome)
		return do()
	}
}

// catchInto is deferred wherever the engine calls us. It passes a thrown ball to the innermost catch/3 that takes it.
func (m *Machine) catchInto(outcome *promise) {
	cause := recover()
	if cause == nil {
		return
	}
	if t, ok := cause.(thrown); ok {
		for f := m.frame; f != nil; f = f.exit.frame {
			if f.handler != nil && m.catches(f.handler, t.ball) {
				m.cut(f.cutTo)
				m.frame = f.exit.frame
				recovery := func() promise { return m.run(m.compileCall(f.handler.recovery, f.exit)) }
				*outcome = engine.Delay(m.guarded(recovery))
				return
			}
		}
	}
	*outcome = engine.Error(m.errorOf(cause))
}

func (m *Machine) catches(h *handler, ball Term) bool {
	m.restore(h.bindings)
	return m.Unify(h.catcher, ball)
}

// attempt runs code that may raise a Prolog error, outside any proof.
func (m *Machine) attempt(do func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = m.errorOf(cause)
		}
	}()
	do()
	return nil
}

func (m *Machine) errorOf(cause any) error {
	switch cause := cause.(type) {
	case thrown:
		return m.failureOf(m.explain(cause.ball))
	case stopped:
		return cause.err
	}
	panic(cause)
}
