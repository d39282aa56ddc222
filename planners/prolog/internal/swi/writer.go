package swi

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// style is the options of write_term/2.
type style struct {
	quoted     bool
	ignoreOps  bool
	numberVars bool
	spacious   bool // a space follows each comma between arguments
	limit      int  // it stops after about so many bytes, unless this is zero
}

const (
	clausePriority   = 1200
	argumentPriority = 999
)

// writer spells terms as SWI-Prolog does. The engine's writer spaces and brackets them differently.
type writer struct {
	style
	m          *Machine
	text       strings.Builder
	last       rune
	afterMinus bool       // the last token is the prefix operator
	guard      cycleGuard // over the compounds that enclose what is being written
}

func (m *Machine) show(t Term, s style) string {
	w := writer{style: s, m: m}
	w.term(t, clausePriority)
	return w.text.String()
}

// Quote spells a term for a message, cut short if it is long.
func (m *Machine) Quote(t Term) string {
	const longest = 60
	text := m.show(t, style{quoted: true, numberVars: true, limit: longest})
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

func (w *writer) full() bool { return w.limit > 0 && w.text.Len() > w.limit }

// put adds a token, after a space if it would otherwise join the one before.
func (w *writer) put(token string) {
	if token == "" {
		return
	}
	if w.wouldJoin(token) {
		w.text.WriteByte(' ')
	}
	w.text.WriteString(token)
	w.afterMinus = false
	w.last, _ = utf8.DecodeLastRuneInString(token)
}

func (w *writer) wouldJoin(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	signsNumber := w.afterMinus && unicode.IsDigit(first)
	return signsNumber || isSymbol(w.last) && isSymbol(first) || isAlphanumeric(w.last) && isAlphanumeric(first)
}

func (w *writer) comma() {
	w.put(",")
	if w.spacious {
		w.put(" ")
	}
}

func (w *writer) name(a Atom) {
	if w.quoted {
		w.put(quotedAtom(a.String()))
	} else {
		w.put(a.String())
	}
}

func (w *writer) term(t Term, priority int) {
	if w.full() {
		return
	}
	switch t := w.m.Resolve(t).(type) {
	case Variable:
		if w.limit > 0 {
			w.put("_") // its number would mean nothing in a message
		} else {
			w.put(fmt.Sprint("_", int64(t)))
		}
	case Atom:
		w.name(t)
	case str:
		if w.quoted {
			w.put(quote(string(t), '"'))
		} else {
			w.put(string(t))
		}
	case *compound:
		outer := w.guard
		w.visit(t)
		w.compound(t, priority)
		w.guard = outer
	default:
		w.put(numberText(t))
	}
}

// visit refuses a cyclic term, unless the limit will end it anyway.
func (w *writer) visit(c *compound) {
	if w.limit == 0 {
		w.guard.visit(w.m, c)
	}
}

func (w *writer) compound(c *compound, priority int) {
	switch {
	case c.name == atomCons && len(c.args) == 2:
		w.list(c)
	case c.name == atomVar && len(c.args) == 1 && w.numberVars && w.variableName(w.m.Resolve(c.args[0])):
	case c.name == atomCurly && len(c.args) == 1:
		w.put("{")
		w.term(c.args[0], clausePriority)
		w.put("}")
	case !w.ignoreOps && w.operation(c, priority):
	default:
		w.name(c.name)
		w.put("(")
		for i, arg := range c.args {
			if i > 0 {
				w.comma()
			}
			w.term(arg, argumentPriority)
		}
		w.put(")")
	}
}

// variableName writes what numbervars/3 left in place of a variable: A to Z, and then A1 and so on.
func (w *writer) variableName(number Term) bool {
	if number == atom("_") {
		w.put("_")
		return true
	}
	n, ok := number.(Integer)
	if !ok || n < 0 {
		return false
	}
	name := string(rune('A' + n%26))
	if n >= 26 {
		name += fmt.Sprint(int64(n / 26))
	}
	w.put(name)
	return true
}

func (w *writer) list(cell *compound) {
	w.put("[")
	for !w.full() {
		w.term(cell.args[0], argumentPriority)
		tail := w.m.Resolve(cell.args[1])
		next, ok := is(tail, atomCons, 2)
		if !ok {
			if tail != atomNil {
				w.put("|")
				w.term(tail, argumentPriority)
			}
			break
		}
		w.comma()
		cell = next
		w.visit(cell)
	}
	w.put("]")
}

// operation writes a compound with its operator, if it has one.
func (w *writer) operation(c *compound, priority int) bool {
	o, class, ok := w.operatorOf(c)
	if !ok {
		return false
	}
	if o.priority > priority {
		w.put("(")
		defer w.put(")")
	}
	switch class {
	case infix:
		w.operand(c.args[0], o.operandPriority(0))
		w.infix(c.name, o)
		w.operand(c.args[1], o.operandPriority(2))
	case prefix:
		w.name(c.name)
		w.afterMinus = c.name == atomMinus
		if w.bracketed(c.args[0], o.operandPriority(1)) {
			w.put(" ")
		}
		w.operand(c.args[0], o.operandPriority(1))
	case postfix:
		w.operand(c.args[0], o.operandPriority(0))
		w.name(c.name)
	}
	return true
}

func (w *writer) operatorOf(c *compound) (operator, operatorClass, bool) {
	for _, class := range []operatorClass{prefix, infix, postfix} {
		o, ok := w.m.operators.find(c.name, class)
		if ok && len(o.shape)-1 == len(c.args) {
			return o, class, true
		}
	}
	return operator{}, 0, false
}

func (w *writer) infix(name Atom, o operator) {
	switch {
	case name == atomComma:
		w.comma()
	case name == atomBar:
		w.put("|")
	case w.wouldJoin(name.String()) || w.spacious && o.priority > argumentPriority:
		w.put(" ")
		w.name(name)
		w.put(" ")
	default:
		w.name(name)
	}
}

// bracketed reports whether an operand needs brackets.
func (w *writer) bracketed(t Term, priority int) bool {
	switch t := w.m.Resolve(t).(type) {
	case Atom:
		return w.m.operators.has(t)
	case *compound:
		o, _, ok := w.operatorOf(t)
		return ok && o.priority > priority
	}
	return false
}

func (w *writer) operand(t Term, priority int) {
	if w.bracketed(t, priority) {
		w.put("(")
		w.term(t, clausePriority)
		w.put(")")
	} else {
		w.term(t, priority)
	}
}

func quotedAtom(name string) string {
	first, _ := utf8.DecodeRuneInString(name)
	isWord := startsName(first) && strings.TrimLeftFunc(name, isAlphanumeric) == ""
	isSymbols := name != "" && name != "." && strings.TrimLeftFunc(name, isSymbol) == ""
	if isWord || isSymbols || name == "[]" || name == "{}" || name == "!" || name == ";" {
		return name
	}
	return quote(name, '\'')
}

func quote(text string, mark rune) string {
	var quoted strings.Builder
	quoted.WriteRune(mark)
	for _, r := range text {
		switch {
		case r == mark || r == '\\' || '\a' <= r && r <= '\r':
			quoted.WriteByte('\\')
			quoted.WriteByte(escapeLetters[strings.IndexRune(escapedCharacters, r)])
		case unicode.IsControl(r):
			fmt.Fprintf(&quoted, `\%o\`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	quoted.WriteRune(mark)
	return quoted.String()
}

func numberText(n Term) string {
	switch n := n.(type) {
	case Integer:
		return strconv.FormatInt(int64(n), 10)
	case Float:
		return floatText(float64(n))
	}
	return toBig(n).String()
}

// floatText gives the fewest digits that read back as the same float.
func floatText(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "1.5NaN"
	case math.IsInf(x, 0):
		return floatText(math.Copysign(1, x)) + "Inf"
	case size != 0 && (size < 1e-4 || size >= 1e15):
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
		return withFraction(digits) + "e" + exponent[:1] + strings.TrimLeft(exponent[1:], "0")
	}
	return withFraction(strconv.FormatFloat(x, 'f', -1, 64))
}

func withFraction(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}
