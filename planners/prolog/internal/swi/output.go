package swi

import (
	"io"
	"strings"
	"unicode/utf8"
)

// output is where a program's writing goes.
type output struct {
	writer io.Writer
	column int // for the column stops of format/2
}

func (o *output) write(text string) {
	_, _ = io.WriteString(o.writer, text) // a plan does not depend on its output being seen
	o.column = columnAfter(o.column, text)
}

func columnAfter(column int, text string) int {
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		return utf8.RuneCountInString(text[i+1:])
	}
	return column + utf8.RuneCountInString(text)
}

var atomCurrentOutput = atom("current_output")

func (m *Machine) stream(t Term) *output {
	switch m.bound(t) {
	case atomCurrentOutput:
		return m.outputs[len(m.outputs)-1]
	case atom("user_output"), atom("user_error"), atom("user"):
	default:
		m.raise(Apply("existence_error", atom("stream"), t))
	}
	return m.outputs[0]
}

var (
	plainStyle  = style{numberVars: true}
	quotedStyle = style{numberVars: true, quoted: true}
)

// defineOutput defines a predicate that writes, and the same with a stream as a first argument.
func defineOutput(name string, spell func(m *Machine, args []Term) string) {
	toCurrent := add(builtins, name)
	toCurrent.det = func(m *Machine, a []Term) bool {
		m.stream(atomCurrentOutput).write(spell(m, a))
		return true
	}
	toStream := add(builtins, indicator{name: toCurrent.name, arity: toCurrent.arity + 1}.String())
	toStream.det = func(m *Machine, a []Term) bool {
		m.stream(a[0]).write(spell(m, a[1:]))
		return true
	}
}

func init() {
	for name, spell := range map[string]func(m *Machine, a []Term) string{
		"nl/0":              func(*Machine, []Term) string { return "\n" },
		"flush_output/0":    func(*Machine, []Term) string { return "" },
		"write/1":           func(m *Machine, a []Term) string { return m.show(a[0], plainStyle) },
		"writeln/1":         func(m *Machine, a []Term) string { return m.show(a[0], plainStyle) + "\n" },
		"writeq/1":          func(m *Machine, a []Term) string { return m.show(a[0], quotedStyle) },
		"print/1":           func(m *Machine, a []Term) string { return m.show(a[0], quotedStyle) },
		"put_char/1":        func(m *Machine, a []Term) string { return string(m.character(a[0])) },
		"write_term/2":      func(m *Machine, a []Term) string { return m.show(a[0], m.styleOf(a[1])) },
		"write_canonical/1": canonical,
		"portray_clause/1":  portrayClause,
		"tab/1": func(m *Machine, a []Term) string {
			return strings.Repeat(" ", m.affordable(max(0, m.Integer(m.evaluate(a[0])))))
		},
	} {
		defineOutput(name, spell)
	}
	defineDet(map[string]Det{
		"$capture/0": func(m *Machine, _ []Term) bool {
			m.outputs = append(m.outputs, &output{writer: &strings.Builder{}})
			return true
		},
		// $captured(-String) ends the newest capture.
		"$captured/1": func(m *Machine, a []Term) bool {
			captured, ok := m.stream(atomCurrentOutput).writer.(*strings.Builder)
			if !ok || len(m.outputs) == 1 {
				return false
			}
			m.outputs = m.outputs[:len(m.outputs)-1]
			return m.Unify(a[0], str(captured.String()))
		},
	})
}

func (m *Machine) styleOf(options Term) style {
	on := map[string]bool{}
	for _, option := range m.Items(options) {
		on[m.show(option, style{})] = true
	}
	return style{
		quoted:     on["quoted(true)"],
		ignoreOps:  on["ignore_ops(true)"],
		numberVars: on["numbervars(true)"],
		spacious:   on["spacing(next_argument)"],
	}
}

// withLetters names the variables of a term A, B and so on, and those that appear once _.
func (m *Machine) withLetters(t Term) Term {
	uses := map[Variable]int{}
	m.substitute(t, func(v Variable) Term {
		uses[v]++
		return v
	})
	letters := map[Variable]Term{}
	return m.substitute(t, func(v Variable) Term {
		if uses[v] == 1 {
			return apply(atomVar, atom("_"))
		}
		if letters[v] == nil {
			letters[v] = apply(atomVar, Integer(len(letters)))
		}
		return letters[v]
	})
}

func canonical(m *Machine, a []Term) string {
	return m.show(m.withLetters(a[0]), style{quoted: true, ignoreOps: true, numberVars: true})
}

// portrayClause writes a clause with each goal of its body on a line.
func portrayClause(m *Machine, a []Term) string {
	spell := func(t Term) string {
		w := writer{style: style{quoted: true, numberVars: true, spacious: true}, m: m}
		w.term(t, argumentPriority)
		return w.text.String()
	}
	rule := m.rule(m.withLetters(a[0]))
	text := spell(rule.args[0])
	body := rule.args[1]
	if body == atomTrue {
		return text + ".\n"
	}
	text += " :-\n    "
	for {
		both, ok := is(body, atomComma, 2)
		if !ok {
			return text + spell(body) + ".\n"
		}
		text += spell(both.args[0]) + ",\n    "
		body = both.args[1]
	}
}
