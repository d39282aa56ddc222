package swi

import "github.com/ichiban/prolog/engine"

// pattern is a term as it is written in a clause. Each call of the clause keeps the values of its variables in a
// frame, so a variable enters the engine's bindings only if it must stand for something that is not known yet.
type pattern struct {
	kind  patternKind
	value Term      // of a constant, or what is given
	slot  int       // of a variable, in the frame
	name  Atom      // of a structure
	args  []pattern // of a structure
}

type patternKind uint8

const (
	constant  patternKind = iota // a term with no variable
	given                        // an argument of a goal that call/1 was given
	firstUse                     // a variable whose slot is empty so far
	laterUse                     // a variable whose slot is filled
	structure                    // a compound that holds variables
)

// build makes the term that a pattern stands for.
func (m *Machine) build(p *pattern, f *frame) Term {
	switch p.kind {
	case firstUse:
		f.slots[p.slot] = engine.NewVariable()
		return f.slots[p.slot]
	case laterUse:
		return m.Resolve(f.slots[p.slot])
	case structure:
		return apply(p.name, m.buildAll(p.args, f)...)
	}
	if p.kind == constant && m.mutating {
		return m.copy(p.value)
	}
	return m.Resolve(p.value)
}

func (m *Machine) buildAll(patterns []pattern, f *frame) []Term {
	terms := make([]Term, len(patterns))
	for i := range patterns {
		terms[i] = m.build(&patterns[i], f)
	}
	return terms
}

// match unifies a pattern with a term, and builds no more of the pattern than it must.
func (m *Machine) match(p *pattern, t Term, f *frame) bool {
	switch p.kind {
	case firstUse:
		f.slots[p.slot] = t
		return true
	case laterUse:
		return m.unify(f.slots[p.slot], t)
	case structure:
		t = m.Resolve(t)
		if isVariable(t) {
			return m.unify(t, m.build(p, f))
		}
		c, ok := is(t, p.name, len(p.args))
		return ok && m.matchAll(p.args, c.args, f)
	}
	return m.unify(m.build(p, f), t)
}

func (m *Machine) matchAll(patterns []pattern, terms []Term, f *frame) bool {
	for i := range patterns {
		if !m.match(&patterns[i], terms[i], f) {
			return false
		}
	}
	return true
}

// mayMatch is a quick test, on the outermost name alone, that rules out most of the terms that do not match.
func (p *pattern) mayMatch(t Term) bool {
	if p.kind == firstUse || p.kind == laterUse || isVariable(t) {
		return true
	}
	if p.kind == structure {
		_, ok := is(t, p.name, len(p.args))
		return ok
	}
	if c, ok := p.value.(*compound); ok {
		_, ok = is(t, c.name, len(c.args))
		return ok
	}
	return sameAtomic(p.value, t)
}
