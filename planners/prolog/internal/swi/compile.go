package swi

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// step is one thing that a clause's body does. The steps are linked in the order in which they run.
type step struct {
	kind      stepKind
	predicate *predicate // of a call
	args      []pattern
	mark      int   // which of the frame's choice points it makes or refers to
	next      *step // nil at the end of the clause
	otherwise *step // the second branch
	line      int   // zero outside the program's own text
}

type stepKind uint8

const (
	stepCall       stepKind = iota
	stepDeclare             // makes the variables that only another branch would have made
	stepCut                 // cuts the clause
	stepLocalCut            // cuts within a condition or a findall/3
	stepBranch              // goes on to next, and on backtracking to otherwise
	stepCommit              // the -> after a condition
	stepSoftCommit          // the *-> after a condition
	stepFindall             // a branch whose choice point gathers solutions
	stepGather              // adds a solution, and fails
	stepGathered            // unifies the list of solutions
	stepSolved              // ends a query
)

// wholeClause is the scope of a cut that is in no condition.
const wholeClause = -1

// compiler turns one clause, or one goal given to call/1, into steps.
type compiler struct {
	m     *Machine
	find  func(indicator) *predicate
	lines map[*Term]int // where each part of the clause was read
	line  int           // of the clause, for the parts that were not read as they are

	slots  map[Variable]int // nil for call/1, whose variables are already the engine's
	filled map[int]bool     // the slots that have a value at this point of the body
	marks  int
	ends   []**step // the links that lead to whichever step comes next
}

// clause is a fact or a rule, ready to run.
type clause struct {
	source       Term // Head :- Body, for clause/2 and retract/1
	head         []pattern
	body         *step
	slots, marks int
	erased       int // the database's generation when it was retracted, or zero
}

// clause compiles Head :- Body.
func (c *compiler) clause(rule *compound) *clause {
	c.slots = map[Variable]int{}
	c.filled = map[int]bool{}
	compiled := &clause{source: rule}
	if head, ok := rule.args[0].(*compound); ok {
		compiled.head = c.patterns(head.args...)
	}
	compiled.body = c.body(&rule.args[1])
	compiled.slots = len(c.slots)
	compiled.marks = c.marks
	return compiled
}

func (c *compiler) body(goal *Term) (first *step) {
	c.ends = []**step{&first}
	c.goal(goal, wholeClause)
	return first
}

func (c *compiler) patterns(terms ...Term) []pattern {
	patterns := make([]pattern, len(terms))
	for i, t := range terms {
		patterns[i] = c.pattern(t)
	}
	return patterns
}

func (c *compiler) pattern(t Term) pattern {
	if c.slots == nil {
		return pattern{kind: given, value: t}
	}
	if knownGround(t) {
		return pattern{kind: constant, value: t}
	}
	if inner, ok := t.(*compound); ok {
		return pattern{kind: structure, name: inner.name, args: c.patterns(inner.args...)}
	}
	slot, known := c.slots[t.(Variable)]
	if !known {
		slot = len(c.slots)
		c.slots[t.(Variable)] = slot
	}
	if c.filled[slot] {
		return pattern{kind: laterUse, slot: slot}
	}
	c.filled[slot] = true
	return pattern{kind: firstUse, slot: slot}
}

func (c *compiler) emit(s *step) *step {
	for _, end := range c.ends {
		*end = s
	}
	c.ends = append(c.ends[:0], &s.next)
	return s
}

// goal compiles a part of a body. A cut in it reaches back to the choice point that scope marks.
func (c *compiler) goal(place *Term, scope int) {
	t := c.m.Resolve(*place)
	if isVariable(t) {
		t = apply(atomCall, t)
	}
	key, args := c.m.callable(t)
	switch key {
	case indicator{name: atomTrue}:
	case indicator{name: atomCut}:
		if scope == wholeClause {
			c.emit(&step{kind: stepCut})
		} else {
			c.emit(&step{kind: stepLocalCut, mark: scope})
		}
	case indicator{name: atomComma, arity: 2}:
		c.goal(&args[0], scope)
		c.goal(&args[1], scope)
	case indicator{name: atomColon, arity: 2}: // there is one module
		c.goal(&args[1], scope)
	case indicator{name: atomOr, arity: 2}, indicator{name: atomBar, arity: 2}:
		c.either(&args[0], &args[1], scope)
	case indicator{name: atomThen, arity: 2}, indicator{name: atomSoftThen, arity: 2}:
		c.either(place, new(Term(atomFail)), scope)
	case indicator{name: atomNot, arity: 1}:
		c.ifThenElse(stepCommit, &args[0], new(Term(atomFail)), new(Term(atomTrue)), scope)
	case indicator{name: atomOnce, arity: 1}:
		c.ifThenElse(stepCommit, &args[0], new(Term(atomTrue)), new(Term(atomFail)), scope)
	case indicator{name: atomFindall, arity: 3}:
		c.findall(args)
	default:
		c.call(key, args, cmp.Or(c.lines[place], c.line))
	}
}

func (c *compiler) call(key indicator, args []Term, line int) {
	s := &step{kind: stepCall, predicate: c.find(key), line: line}
	if s.predicate.inline != nil { // it works out its right side first
		right := c.pattern(args[1])
		s.args = []pattern{c.pattern(args[0]), right}
	} else {
		s.args = c.patterns(args...)
	}
	c.emit(s)
	if line > 0 && key.arity == 1 && strings.HasPrefix(key.name.String(), "assert") && kindOf(args[0]) >= kindAtom {
		fact, _ := c.m.callable(args[0])
		c.m.asserted[fact] = true
	}
}

func (c *compiler) either(left, right *Term, scope int) {
	if test, ok := is(c.m.Resolve(*left), atomThen, 2); ok {
		c.ifThenElse(stepCommit, &test.args[0], &test.args[1], right, scope)
	} else if test, ok := is(c.m.Resolve(*left), atomSoftThen, 2); ok {
		c.ifThenElse(stepSoftCommit, &test.args[0], &test.args[1], right, scope)
	} else {
		c.branches(stepBranch, func(int) { c.goal(left, scope) }, func(int) { c.goal(right, scope) })
	}
}

// ifThenElse keeps a cut in the condition local. One in either branch cuts the whole scope, as the standard says.
func (c *compiler) ifThenElse(commit stepKind, condition, then, otherwise *Term, scope int) {
	c.branches(stepBranch, func(mark int) {
		c.goal(condition, mark)
		c.emit(&step{kind: commit, mark: mark})
		c.goal(then, scope)
	}, func(int) {
		c.goal(otherwise, scope)
	})
}

func (c *compiler) findall(args []Term) {
	c.branches(stepFindall, func(mark int) {
		c.goal(&args[1], mark)
		c.emit(&step{kind: stepGather, mark: mark, args: c.patterns(args[0])})
	}, func(mark int) {
		c.emit(&step{kind: stepGathered, mark: mark, args: c.patterns(args[2])})
	})
}

// branches compiles two alternatives that meet again, with the same slots filled whichever was taken.
func (c *compiler) branches(kind stepKind, first, second func(mark int)) {
	fork := c.emit(&step{kind: kind, mark: c.marks})
	c.marks++
	before := maps.Clone(c.filled)
	first(fork.mark)
	afterFirst := c.filled
	endsOfFirst := c.ends

	c.filled = before
	c.ends = []**step{&fork.otherwise}
	second(fork.mark)
	afterSecond := c.filled
	c.declare(afterFirst)
	endsOfSecond := c.ends

	c.filled = afterFirst
	c.ends = endsOfFirst
	c.declare(afterSecond)
	c.ends = append(c.ends, endsOfSecond...)
}

// declare fills those of the wanted slots that are empty.
func (c *compiler) declare(wanted map[int]bool) {
	var missing []pattern
	for _, slot := range slices.Sorted(maps.Keys(wanted)) {
		if !c.filled[slot] {
			c.filled[slot] = true
			missing = append(missing, pattern{kind: firstUse, slot: slot})
		}
	}
	if missing != nil {
		c.emit(&step{kind: stepDeclare, args: missing})
	}
}
