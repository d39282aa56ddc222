package swi

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ichiban/prolog/engine"
)

// The engine's terms.
type (
	// Term is any Prolog value.
	Term = engine.Term
	// Atom is a name.
	Atom = engine.Atom
	// Integer is a whole number that fits in 64 bits.
	Integer = engine.Integer
	// Float is a floating-point number.
	Float = engine.Float
	// Variable is a logical variable, whose value is in the bindings.
	Variable = engine.Variable
)

func atom(name string) Atom { return engine.NewAtom(name) }

var (
	atomNil      = atom("[]")
	atomCons     = atom(".")
	atomCurly    = atom("{}")
	atomComma    = atom(",")
	atomOr       = atom(";")
	atomBar      = atom("|")
	atomThen     = atom("->")
	atomSoftThen = atom("*->")
	atomNot      = atom(`\+`)
	atomNeck     = atom(":-")
	atomCut      = atom("!")
	atomColon    = atom(":")
	atomMinus    = atom("-")
	atomSlash    = atom("/")
	atomEquals   = atom("=")
	atomLess     = atom("<")
	atomGreater  = atom(">")
	atomTrue     = atom("true")
	atomFail     = atom("fail")
	atomCall     = atom("call")
	atomOnce     = atom("once")
	atomFindall  = atom("findall")
	atomError    = atom("error")
	atomVar      = atom("$VAR")
)

// compound is a term with arguments. Unlike the engine's own, it knows whether it is ground, which is to say that
// it holds no variable. A ground term is shared and never copied, so findall/3 over long paths takes little time.
type compound struct {
	name   Atom
	args   []Term
	ground bool
}

func (c *compound) Functor() Atom  { return c.name }
func (c *compound) Arity() int     { return len(c.args) }
func (c *compound) Arg(n int) Term { return c.args[n] }

func (c *compound) WriteTerm(w io.Writer, options *engine.WriteOptions, env *engine.Env) error {
	return engine.WriteCompound(w, c, options, env)
}

func (c *compound) Compare(t Term, env *engine.Env) int { return engine.CompareCompound(c, t, env) }

// str is a string, as SWI-Prolog reads text in double quotes.
type str string

func (s str) WriteTerm(w io.Writer, _ *engine.WriteOptions, _ *engine.Env) error {
	_, err := io.WriteString(w, string(s))
	return err
}

func (s str) Compare(t Term, env *engine.Env) int {
	return engine.CompareAtomic(s, t, func(a, b str) int { return strings.Compare(string(a), string(b)) }, env)
}

// apply makes a compound, which keeps args. With no arguments it is the name itself.
func apply(name Atom, args ...Term) Term {
	if len(args) == 0 {
		return name
	}
	c := &compound{name: name, args: args, ground: true}
	for _, arg := range args {
		c.ground = c.ground && knownGround(arg)
	}
	return c
}

// Apply makes a compound term.
func Apply(name string, args ...Term) Term { return apply(atom(name), args...) }

// knownGround looks at no bindings, so it is false for a variable that has a value.
func knownGround(t Term) bool {
	switch t := t.(type) {
	case Variable:
		return false
	case *compound:
		return t.ground
	}
	return true
}

// is reports whether a resolved term is a compound of some name and arity.
func is(t Term, name Atom, arity int) (*compound, bool) {
	c, ok := t.(*compound)
	return c, ok && c.name == name && len(c.args) == arity
}

func isVariable(t Term) bool {
	_, ok := t.(Variable)
	return ok
}

// List makes a list.
func List(items ...Term) Term { return prepend(items, atomNil) }

func prepend(items []Term, tail Term) Term {
	for _, item := range slices.Backward(items) {
		tail = apply(atomCons, item, tail)
	}
	return tail
}

func freshVariables(n int) []Term {
	variables := make([]Term, n)
	for i := range variables {
		variables[i] = engine.NewVariable()
	}
	return variables
}

// indicator names a predicate or an arithmetic function, as in append/3.
type indicator struct {
	name  Atom
	arity int
}

func (i indicator) String() string { return fmt.Sprintf("%s/%d", quotedAtom(i.name.String()), i.arity) }
func (i indicator) term() Term     { return apply(atomSlash, i.name, Integer(i.arity)) }

// isHelper reports whether a predicate is one of the library's own, which programs are not told about.
func (i indicator) isHelper() bool { return strings.HasPrefix(i.name.String(), "$") }

// cycleGuard notices when a walk down into a term, such as along the tails of a list, comes back on itself.
// This is Brent's method: it remembers the term that it saw at each power of two.
type cycleGuard struct {
	remembered *compound
	steps      int
}

func (g *cycleGuard) visit(m *Machine, c *compound) {
	if c == g.remembered {
		m.raise(Apply("type_error", atom("acyclic_term"), atom("cyclic")))
	}
	g.steps++
	if g.steps&(g.steps-1) == 0 {
		g.remembered = c
	}
}
