package swi

import (
	"context"

	"github.com/ichiban/prolog/engine"
)

// frame is one call of a clause.
type frame struct {
	slots   []Term
	marks   []*choice // the choice points of its branches
	cutTo   *choice   // the newest choice point that its cut leaves open
	exit    continuation
	handler *handler // only in the frame of a catch/3
}

// continuation is what remains to be proved: a step, the rest of its clause, and then that clause's exit.
type continuation struct {
	step  *step
	frame *frame
}

// solveAt is [Machine.Solve] for a goal on some line of the program.
func (m *Machine) solveAt(line int, goal Term, onSolution func()) (solved bool, err error) {
	defer m.restore(bindings{})
	m.tables = tables{}
	m.newest = nil
	m.line = line
	solved, err = m.prove(goal, nil)
	if solved && onSolution != nil {
		err = m.attempt(onSolution)
	}
	return solved, err
}

var endOfProof = &step{kind: stepSolved}

// prove has the engine look for the first solution of a goal. An error looks no further out than the given frame.
func (m *Machine) prove(goal Term, outermost *frame) (solved bool, err error) {
	defer m.cut(m.newest)
	m.frame = outermost
	end := continuation{step: endOfProof, frame: outermost}
	start := m.guarded(func() promise { return m.run(m.compileCall(goal, end)) })
	return engine.Delay(start).Force(context.Background())
}

// run takes steps until the proof ends, fails or makes a choice. Each of those is the engine's to follow up.
func (m *Machine) run(k continuation) promise {
	for {
		s := k.step
		f := k.frame
		if s == nil {
			k = f.exit
			continue
		}
		k.step = s.next
		var outcome promise
		switch s.kind {
		case stepCall:
			k, outcome = m.call(s, f)
		case stepDeclare:
			m.buildAll(s.args, f)
		case stepCut:
			m.cut(f.cutTo)
		case stepLocalCut:
			m.cut(f.marks[s.mark])
		case stepBranch:
			k, outcome = m.branch(s, f)
		case stepCommit:
			m.cut(f.marks[s.mark].older)
		case stepSoftCommit:
			f.marks[s.mark].close()
		case stepFindall:
			outcome = m.forkAt(s, m.bindings, k)
		case stepGather:
			m.frame = f
			bag := f.marks[s.mark]
			bag.gathered = append(bag.gathered, m.copy(m.build(&s.args[0], f)))
			outcome = failure
		case stepGathered:
			bag := f.marks[s.mark]
			if !m.match(&s.args[0], List(bag.gathered...), f) || !m.consistent() {
				outcome = failure
			}
			bag.gathered = nil
		case stepSolved:
			outcome = engine.Bool(true)
		}
		if outcome != nil {
			return outcome
		}
	}
}

// enter notes where the proof is, for the sake of errors, and returns the definition of what a step calls.
func (m *Machine) enter(s *step, f *frame) *predicate {
	m.frame = f
	if s.line > 0 {
		m.line = s.line
		m.culprit = s.predicate
	}
	return m.definition(s.predicate)
}

// call takes a step that calls a predicate. It returns either where to go on, or an outcome for the engine.
func (m *Machine) call(s *step, f *frame) (continuation, promise) {
	k := continuation{step: s.next, frame: f}
	if s.next == nil {
		k = f.exit // the last call needs this frame no more
	}
	p := m.enter(s, f)
	switch {
	case p.isDet():
		if !m.callDet(p, s, f) {
			return k, failure
		}
		return k, nil
	case p.nondet != nil:
		return k, m.enumerate(p.nondet(m, m.buildAll(s.args, f)), k)
	case p.control != nil:
		return p.control(m, m.buildAll(s.args, f), k), nil
	}
	args := m.buildAll(s.args, f)
	return m.tryClauses(m.candidates(p, args), args, k)
}

func (m *Machine) callDet(p *predicate, s *step, f *frame) bool {
	if p.inline != nil {
		return p.inline(m, &s.args[0], &s.args[1], f) && m.consistent()
	}
	return p.det(m, m.buildAll(s.args, f)) && m.consistent()
}

// guard takes the leading steps that can leave no choice point, such as X > 0, and returns the first of the others.
// If that is a cut, then the choice point that it would remove need never be made.
func (m *Machine) guard(s *step, f *frame) (rest *step, holds bool) {
	for ; s != nil && s.kind == stepCall; s = s.next {
		p := m.enter(s, f)
		if !p.isDet() {
			break
		}
		if !m.callDet(p, s, f) {
			return nil, false
		}
	}
	return s, true
}

// tryClauses enters the first clause whose head and guard hold, and leaves a choice point for the others.
func (m *Machine) tryClauses(clauses snapshot, args []Term, exit continuation) (continuation, promise) {
	before := m.bindings
	f := &frame{cutTo: m.newest, exit: exit}
	for c := clauses.take(args); c != nil; {
		f.fit(c.slots, c.marks)
		holds := m.matchAll(c.head, args, f) && m.consistent()
		body := c.body
		if holds {
			body, holds = m.guard(body, f)
		}
		if !holds {
			m.restore(before)
			c = clauses.take(args)
			continue
		}
		k := continuation{step: body, frame: f}
		if body != nil && body.kind == stepCut || !clauses.skipTo(args) {
			return k, nil
		}
		return k, m.forkToClauses(before, k, clauses, args)
	}
	return exit, failure
}

func (m *Machine) forkToClauses(before bindings, first continuation, others snapshot, args []Term) promise {
	exit := first.frame.exit
	return m.fork(before, first, func() promise {
		k, outcome := m.tryClauses(others, args, exit)
		if outcome != nil {
			return outcome
		}
		return m.run(k)
	})
}

// fit makes room for a clause. A slot is always written before it is read, so old values may stay.
func (f *frame) fit(slots, marks int) {
	if len(f.slots) < slots {
		f.slots = make([]Term, slots)
	}
	if len(f.marks) < marks {
		f.marks = make([]*choice, marks)
	}
}

// branch starts a disjunction or an if-then-else.
func (m *Machine) branch(s *step, f *frame) (continuation, promise) {
	before := m.bindings
	rest, holds := m.guard(s.next, f)
	if !holds {
		m.restore(before)
		return continuation{step: s.otherwise, frame: f}, nil
	}
	if rest != nil && rest.kind == stepCommit && rest.mark == s.mark {
		return continuation{step: rest.next, frame: f}, nil
	}
	return continuation{}, m.forkAt(s, before, continuation{step: rest, frame: f})
}

// forkAt leaves a choice point for the second branch of a step, and marks it in the frame.
func (m *Machine) forkAt(s *step, before bindings, first continuation) promise {
	second := continuation{step: s.otherwise, frame: first.frame}
	outcome := m.fork(before, first, func() promise { return m.run(second) })
	first.frame.marks[s.mark] = m.newest
	return outcome
}

// compileCall prepares a goal that is only known as a term. A cut in it is local.
func (m *Machine) compileCall(goal Term, exit continuation) continuation {
	key, _ := m.callable(m.Resolve(goal))
	c := compiler{m: m, find: m.predicate}
	first := c.body(&goal)
	if first != nil && first.kind == stepCall && first.predicate.indicator == key {
		m.culprit = first.predicate
	}
	f := &frame{cutTo: m.newest, exit: exit}
	f.fit(0, c.marks)
	return continuation{step: first, frame: f}
}
