package swi

import (
	"fmt"
	"strings"

	"github.com/ichiban/prolog/engine"
)

// reader reads one term. The engine's parser keeps to the standard, so it has no strings and refuses R = < and
// f(a :- b), and its terms carry no lines. The reader therefore respells the tokens as a skeleton that it accepts,
// in which each operand is t(N, Arguments...) with N the number of a token. The engine applies the operators,
// and the reader then puts the tokens back.
type reader struct {
	m        *Machine
	lexer    *lexer
	tokens   []token
	at       int
	skeleton strings.Builder

	firstLine int
	lines     map[*Term]int   // of each argument, by where it is kept
	variables map[string]Term // by name
	mentions  []string        // the name of each variable that has been met, as often as it was
	names     []Term          // Name = Variable, in order
}

func newReader(m *Machine, l *lexer) *reader {
	return &reader{m: m, lexer: l, lines: map[*Term]int{}, variables: map[string]Term{}}
}

// clause reads a term and its full stop. At the end of the text it gives end_of_file.
func (r *reader) clause() (t Term, err error) {
	defer func() {
		cause := recover()
		if problem, ok := cause.(syntaxError); ok {
			err = problem
		} else if cause != nil {
			panic(cause)
		}
	}()
	for len(r.tokens) == 0 || r.tokens[len(r.tokens)-1].kind < tokenFullStop {
		r.tokens = append(r.tokens, r.lexer.next())
	}
	r.firstLine = r.tokens[0].line
	if r.tokens[0].kind == tokenEndOfText {
		return atom("end_of_file"), nil
	}
	r.expression(false)
	switch end := r.peek(0); end.kind {
	case tokenEndOfText:
		failAt(r.peek(-1).line, "a full stop is missing after %v", r.peek(-1))
	case tokenPunctuation:
		failAt(end.line, "%v closes a bracket that was never opened", end)
	}
	r.skeleton.WriteString(" .")
	parsed, err := engine.NewParser(r.m.operators.parser(), strings.NewReader(r.skeleton.String())).Term()
	if err != nil {
		failAt(r.firstLine, "the priorities of the operators clash; add brackets")
	}
	t, _ = r.restore(parsed)
	return t, nil
}

func (r *reader) peek(ahead int) token { return r.tokens[min(r.at+ahead, len(r.tokens)-1)] }

// expression respells operands with operators between them. In an argument, a comma or a bar ends it.
func (r *reader) expression(inArgument bool) {
	r.skeleton.WriteString("(")
	r.operand()
	for {
		t := r.peek(0)
		separates := t.is(",") || t.is("|")
		if ends(t) && (inArgument || !separates) {
			break
		}
		mayBeOperator := separates || t.kind == tokenName || t.kind == tokenQuotedName
		switch {
		case mayBeOperator && r.isOperator(t, infix):
			r.operator()
			r.operand()
		case mayBeOperator && r.isOperator(t, postfix):
			r.operator()
		default:
			r.failBetweenOperands()
		}
	}
	r.skeleton.WriteString(")")
}

// ends reports whether a token can start no operand.
func ends(t token) bool {
	return t.kind >= tokenFullStop || t.kind == tokenPunctuation && strings.ContainsAny(t.text, ")]},|")
}

func (r *reader) failBetweenOperands() {
	last := r.peek(-1)
	t := r.peek(0)
	switch {
	case t.line > last.line:
		failAt(last.line, "a comma or a full stop is missing after %v", last)
	case t.is("(") && last.kind == tokenName:
		failAt(t.line, "there must be no space between %v and its bracket", last)
	case t.is("(") && last.kind == tokenVariable:
		failAt(t.line, "%v is a variable, but a name with arguments must start with a small letter", last)
	case t.text == "<=":
		failAt(t.line, "Prolog writes <= as =<")
	case t.text == "!" && r.peek(1).text == "=":
		failAt(t.line, `Prolog writes != as \= for terms, and as =\= for numbers`)
	case t.text == ".":
		failAt(t.line, "a full stop needs a space or a new line after it")
	}
	failAt(t.line, "a comma or an operator is missing between %v and %v", last, t)
}

func (r *reader) isOperator(t token, class operatorClass) bool {
	_, ok := r.m.operators.find(atom(t.text), class)
	return ok
}

func (r *reader) operator() {
	t := r.peek(0)
	r.at++
	if t.kind == tokenPunctuation {
		r.skeleton.WriteString(t.text)
		return
	}
	r.skeleton.WriteString(" " + quote(t.text, '\'') + " ")
}

// hasArguments reports whether a bracket follows a token at once.
func (r *reader) hasArguments(ahead int) bool {
	next := r.peek(ahead + 1)
	return next.is("(") && !next.spaced
}

// atPrefixOperator tells an operator that is applied, as in - X, from one that stands for itself, as in - = X.
func (r *reader) atPrefixOperator() bool {
	t := r.peek(0)
	next := r.peek(1)
	if t.kind != tokenName || !r.isOperator(t, prefix) || r.hasArguments(0) || ends(next) {
		return false
	}
	return next.kind != tokenName || !r.isOperator(next, infix) || r.isOperator(next, prefix) || r.hasArguments(1)
}

func (r *reader) operand() {
	t := r.peek(0)
	next := r.peek(1)
	switch {
	case t.kind == tokenEndOfText:
		failAt(r.peek(-1).line, "the text ends after %v, in the middle of a clause", r.peek(-1))
	case ends(t):
		failAt(t.line, "a term is missing before %v", t)
	case t.kind == tokenName && t.text == "-" && next.kind == tokenNumber && !next.spaced:
		r.at++
		r.tokens[r.at].number = negate(r.m, next.number)
		r.operand()
	case r.atPrefixOperator():
		r.operator()
		r.operand()
	case t.is("("):
		r.at++
		r.expression(false)
		r.close(t, ")")
	default:
		fmt.Fprintf(&r.skeleton, " t(%d", r.at)
		r.contents()
		r.skeleton.WriteString(")")
	}
}

// contents respells the arguments of a name, the items of a list, or what is in curly brackets.
func (r *reader) contents() {
	t := r.peek(0)
	hasArguments := r.hasArguments(0) && (t.kind == tokenName || t.kind == tokenQuotedName)
	r.at++
	switch {
	case hasArguments:
		open := r.peek(0)
		r.at++
		r.arguments()
		r.close(open, ")")
	case t.is("["):
		if !r.peek(0).is("]") {
			r.arguments()
			r.tail()
		}
		r.close(t, "]")
	case t.is("{"):
		if !r.peek(0).is("}") {
			r.skeleton.WriteString(",")
			r.expression(false)
		}
		r.close(t, "}")
	}
}

func (r *reader) arguments() {
	for {
		r.skeleton.WriteString(",")
		r.expression(true)
		if !r.peek(0).is(",") {
			return
		}
		r.at++
	}
}

func (r *reader) tail() {
	r.skeleton.WriteString(",")
	if r.peek(0).is("|") {
		r.at++
		r.expression(true)
	} else {
		r.skeleton.WriteString("[]")
	}
}

func (r *reader) close(open token, closing string) {
	t := r.peek(0)
	if !t.is(closing) {
		failAt(open.line, "%v is not closed with %q before %v", open, closing, t)
	}
	r.at++
}

// restore turns the engine's parse of the skeleton into the term, and returns the line on which that starts.
func (r *reader) restore(parsed Term) (t Term, line int) {
	c, ok := parsed.(engine.Compound)
	if !ok {
		return parsed, 0 // the end of a list
	}
	number, isOperand := c.Arg(0).(Integer)
	if !isOperand {
		args := r.restoreArguments(c, 0)
		return apply(c.Functor(), args...), r.lines[&args[0]]
	}
	args := r.restoreArguments(c, 1)
	source := r.tokens[number]
	return r.termOf(source, args), source.line
}

func (r *reader) restoreArguments(c engine.Compound, from int) []Term {
	args := make([]Term, c.Arity()-from)
	for i := range args {
		args[i], r.lines[&args[i]] = r.restore(c.Arg(from + i))
	}
	return args
}

func (r *reader) termOf(t token, args []Term) Term {
	switch {
	case t.kind == tokenNumber:
		return t.number
	case t.kind == tokenVariable:
		return r.variable(t.text)
	case t.kind == tokenCodes:
		return codes(t.text)
	case t.kind == tokenString:
		return textAs(r.m.flags[atom("double_quotes")], t.text)
	case t.is("[") && len(args) == 0:
		return atomNil
	case t.is("["):
		return prepend(args[:len(args)-1], args[len(args)-1])
	case t.is("{"):
		return apply(atomCurly, args...)
	}
	return apply(functorNamed(atom(t.text), len(args)), args...)
}

func (r *reader) variable(name string) Term {
	if name == "_" {
		return engine.NewVariable()
	}
	r.mentions = append(r.mentions, name)
	if r.variables[name] == nil {
		r.variables[name] = engine.NewVariable()
		r.names = append(r.names, apply(atomEquals, atom(name), r.variables[name]))
	}
	return r.variables[name]
}

// parse reads a term from a program's own text, and returns it with the names of its variables.
func (m *Machine) parse(text string) (t, names Term) {
	r := newReader(m, newLexer(text+"\n."))
	t, err := r.clause()
	if err != nil {
		m.raise(Apply("syntax_error", atom("cannot_read_term")))
	}
	return t, List(r.names...)
}

// singletons lists the variables that the term has only once, except those whose names say that this is meant.
func (r *reader) singletons() (names []string) {
	count := map[string]int{}
	for _, name := range r.mentions {
		count[name]++
	}
	for _, name := range r.mentions {
		if count[name] == 1 && !strings.HasPrefix(name, "_") {
			names = append(names, name)
		}
	}
	return names
}
