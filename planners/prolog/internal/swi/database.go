package swi

import (
	"math"
	"slices"
)

// predicate is the program's, the library's, or one in Go.
type predicate struct {
	indicator
	defined bool
	// fallback is what runs if the program does not define the name. It is looked for at the first call.
	fallback *predicate

	det     Det
	nondet  Nondet
	inline  func(m *Machine, left, right *pattern, f *frame) bool // a Det that need not build its arguments
	control func(m *Machine, args []Term, k continuation) continuation

	clauses  clauseList
	indexes  []index    // by argument; nil until one is wanted
	untabled *predicate // where the program's clauses go, if it is tabled
	dynamic  bool
	library  bool // shared by every machine, so it never changes
	line     int  // of its first clause
	saved    bool // the journal holds it as it was before this query
}

func (p *predicate) isDet() bool { return p.det != nil || p.inline != nil }

// database holds the program's predicates. A query changes them in place, and a journal undoes that afterwards,
// so a query pays only for the predicates that it changes.
type database struct {
	predicates map[indicator]*predicate
	asserted   map[indicator]bool // the predicates that some clause of the program asserts
	generation int                // counts the retractions
	journal    []journalEntry
}

type journalEntry struct {
	changed *predicate
	before  predicate
}

// change must come before any change to a predicate.
func (d *database) change(p *predicate) {
	if !p.saved {
		d.journal = append(d.journal, journalEntry{changed: p, before: *p})
		p.saved = true
		p.clauses.all = slices.Clip(p.clauses.all) // so that appending leaves the journal's copy alone
		p.indexes = nil
	}
}

// commit keeps the changes so far.
func (d *database) commit() {
	for _, entry := range d.journal {
		entry.changed.saved = false
		entry.changed.clauses.compact()
	}
	d.journal = nil
}

func (d *database) rollBack() {
	for _, entry := range d.journal {
		*entry.changed = entry.before
		for _, c := range entry.before.clauses.all {
			c.erased = 0
		}
	}
	d.journal = nil
}

// predicate returns what a name means in the program, whether or not it is defined yet.
func (m *Machine) predicate(key indicator) *predicate {
	p := m.predicates[key]
	if p == nil {
		if protected[key] && builtins[key] != nil {
			return builtins[key]
		}
		p = &predicate{indicator: key}
		m.predicates[key] = p
	}
	return p
}

// definition returns the program's own definition if it has one, and otherwise the host's or the library's.
func (m *Machine) definition(p *predicate) *predicate {
	if p.defined {
		return p
	}
	if p.fallback == nil {
		p.fallback = m.supplied(p.indicator)
	}
	if p.fallback != nil {
		return p.fallback
	}
	if m.flags[atom("unknown")] != atomFail {
		m.culprit = p
		m.raise(Apply("existence_error", atom("procedure"), p.term()))
	}
	return m.predicate(indicator{name: atomFail})
}

func (m *Machine) supplied(key indicator) *predicate {
	if p := m.provided[key]; p != nil {
		return p
	}
	if p := builtins[key]; p != nil {
		return p
	}
	return library()[key]
}

// define starts the program's own definition of a name.
func (m *Machine) define(p *predicate) {
	m.change(p)
	if p.defined {
		return
	}
	p.defined = true
	p.line = m.line
	if m.provided[p.indicator] != nil {
		m.note("the program defines its own %v, which takes the place of Pathlab's.", p.indicator)
	}
}

// clauseList is clauses in order. A running call keeps the slice that it started with, and so sees the clauses as
// they were then, which is the standard's "logical update view". No element of a slice is ever overwritten.
type clauseList struct {
	all    []*clause
	erased int // how many of them are
}

func (l *clauseList) add(c *clause, first bool) {
	if first {
		l.all = slices.Concat([]*clause{c}, l.all)
	} else {
		l.all = append(l.all, c)
	}
}

// noteErased follows the erasing of a clause. Erased ones are dropped from the front, or once they are the majority.
func (l *clauseList) noteErased() {
	l.erased++
	for len(l.all) > 0 && l.all[0].erased != 0 {
		l.all = l.all[1:]
		l.erased--
	}
	if 2*l.erased > len(l.all) {
		l.compact()
	}
}

func (l *clauseList) compact() {
	l.all = slices.DeleteFunc(slices.Clone(l.all), func(c *clause) bool { return c.erased != 0 })
	l.erased = 0
}

func (m *Machine) addClause(p *predicate, c *clause, first bool) {
	m.change(p)
	p.clauses.add(c, first)
	for i := range p.indexes {
		p.indexes[i].add(c, i, first)
	}
}

func (m *Machine) erase(p *predicate, c *clause) {
	if c.erased != 0 {
		return
	}
	m.change(p)
	m.generation++
	c.erased = m.generation
	p.clauses.noteErased()
	for i := range p.indexes {
		p.indexes[i].noteErased(c, i)
	}
}

// snapshot is the clauses that a call has yet to try.
type snapshot struct {
	clauses    []*clause
	generation int
}

// skipTo moves on to the next clause that may match, and reports whether there is one.
func (s *snapshot) skipTo(args []Term) bool {
	for ; len(s.clauses) > 0; s.clauses = s.clauses[1:] {
		c := s.clauses[0]
		if (c.erased == 0 || c.erased > s.generation) && c.mayMatch(args) {
			return true
		}
	}
	return false
}

// take returns the next clause that may match, or nil.
func (s *snapshot) take(args []Term) *clause {
	if !s.skipTo(args) {
		return nil
	}
	c := s.clauses[0]
	s.clauses = s.clauses[1:]
	return c
}

func (c *clause) mayMatch(args []Term) bool {
	for i := range c.head {
		if !c.head[i].mayMatch(args[i]) {
			return false
		}
	}
	return true
}

// candidates returns the clauses for a call: all of them, or the fewest that an index on one argument gives.
func (m *Machine) candidates(p *predicate, args []Term) snapshot {
	const worthIndexing = 8
	clauses := p.clauses.all
	for i := 0; i < len(args) && len(clauses) >= worthIndexing && !p.library; i++ {
		key, known := m.hash(args[i], hashDepth)
		if !known {
			continue
		}
		if p.indexes == nil {
			p.indexes = make([]index, len(args))
		}
		if found, usable := p.indexes[i].find(key, p, i); usable && len(found) < len(clauses) {
			clauses = found
		}
	}
	return snapshot{clauses: clauses, generation: m.generation}
}

// index finds clauses by one argument. It is built when first asked, and given up if a clause has a variable there.
type index struct {
	buckets map[uint64]*clauseList
	useless bool
}

func (x *index) find(key uint64, p *predicate, argument int) (clauses []*clause, usable bool) {
	if x.buckets == nil && !x.useless {
		x.buckets = map[uint64]*clauseList{}
		for _, c := range p.clauses.all {
			if c.erased == 0 {
				x.add(c, argument, false)
			}
		}
	}
	if bucket := x.buckets[key]; bucket != nil {
		clauses = bucket.all
	}
	return clauses, !x.useless
}

func (x *index) add(c *clause, argument int, first bool) {
	if x.buckets == nil {
		return
	}
	if c.head[argument].kind != constant {
		*x = index{useless: true}
		return
	}
	key := c.hash(argument)
	if x.buckets[key] == nil {
		x.buckets[key] = &clauseList{}
	}
	x.buckets[key].add(c, first)
}

func (x *index) noteErased(c *clause, argument int) {
	if x.buckets != nil {
		x.buckets[c.hash(argument)].noteErased()
	}
}

// hashDepth is how far a hash looks into a term: enough for at(pos(X, Y)), and little of a long list.
const hashDepth = 3

// hash is for an argument that is a constant.
func (c *clause) hash(argument int) uint64 {
	key, _ := bindings{}.hash(c.head[argument].value, hashDepth)
	return key
}

// hash is the same for equal terms. It is not known if it meets a variable.
func (b bindings) hash(t Term, depth int) (key uint64, known bool) {
	switch t := b.env.Resolve(t).(type) {
	case Variable:
		return 0, false
	case Integer:
		return uint64(t), true
	case Atom:
		return uint64(t), true
	case Float:
		return math.Float64bits(float64(t) + 0), true // adding makes the two zeros one
	case *compound:
		key = uint64(t.name)
		for i := 0; i < len(t.args) && depth > 1; i++ {
			part, known := b.hash(t.args[i], depth-1)
			if !known {
				return 0, false
			}
			key = key*1_000_003 + part
		}
	}
	return key, true
}
