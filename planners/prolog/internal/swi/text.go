package swi

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ichiban/prolog/engine"
)

// The predicates on atoms and strings. Most are in library/text.pl, on top of $text/3.
func init() {
	converting := func(form string, change func(string) string) Det {
		return func(m *Machine, a []Term) bool { return m.Unify(a[1], textAs(atom(form), change(m.text(a[0])))) }
	}
	textLength := func(m *Machine, a []Term) bool {
		return m.Unify(a[1], Integer(utf8.RuneCountInString(m.text(a[0]))))
	}
	defineDet(map[string]Det{
		// $text(+Text, +Form, -Result) gives any text as an atom, a string, codes or chars.
		"$text/3": func(m *Machine, a []Term) bool { return m.Unify(a[2], textAs(a[1], m.text(a[0]))) },
		"$number/2": func(m *Machine, a []Term) bool {
			n, ok := m.parseNumber(m.text(a[0]))
			return ok && m.Unify(a[1], n)
		},
		"atom_to_term/3": func(m *Machine, a []Term) bool {
			t, names := m.parse(m.text(a[0]))
			return m.Unify(a[1], t) && m.Unify(a[2], names)
		},
		"atom_length/2":   textLength,
		"string_length/2": textLength,
		"char_code/2":     borrow2(engine.CharCode).det,
		"upcase_atom/2":   converting("atom", strings.ToUpper),
		"downcase_atom/2": converting("atom", strings.ToLower),
		"string_upper/2":  converting("string", strings.ToUpper),
		"string_lower/2":  converting("string", strings.ToLower),
		"$normalize_space/2": converting("string", func(text string) string {
			return strings.Join(strings.Fields(text), " ")
		}),
		"atomic_list_concat/3": atomicListConcat,
		"split_string/4":       splitString,
		"$has_type/2": func(m *Machine, a []Term) bool {
			has := characterTypes[m.atom(a[1]).String()]
			if has == nil {
				m.domainError("char_type", a[1])
			}
			return has(m.character(a[0]))
		},
	})
	defineNondet(map[string]Nondet{
		"$atom_concat/3": borrow3(engine.AtomConcat).nondet,
		"$sub_atom/5":    borrow5(engine.SubAtom).nondet,
	})
}

var characterTypes = map[string]func(rune) bool{
	"alpha":       isAlphanumeric,
	"csym":        isAlphanumeric,
	"csymf":       func(r rune) bool { return r == '_' || unicode.IsLetter(r) },
	"alnum":       func(r rune) bool { return r != '_' && isAlphanumeric(r) },
	"digit":       unicode.IsDigit,
	"space":       unicode.IsSpace,
	"white":       func(r rune) bool { return r == ' ' || r == '\t' },
	"upper":       unicode.IsUpper,
	"lower":       unicode.IsLower,
	"punct":       func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) },
	"graph":       func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) },
	"ascii":       func(r rune) bool { return r < utf8.RuneSelf },
	"end_of_line": func(r rune) bool { return r == '\n' || r == '\r' },
}

// text reads an atom, a string, a number, or a list of codes or characters.
func (m *Machine) text(t Term) string {
	t = m.bound(t)
	if _, isList := is(t, atomCons, 2); isList || t == atomNil {
		return string(mapped(m.Items(t), m.character))
	}
	return m.atomicText(t)
}

func (m *Machine) atomicText(t Term) string {
	if kindOf(m.bound(t)) == kindCompound {
		m.TypeError("text", t)
	}
	return m.show(t, style{})
}

// character reads a code, or an atom or a string of one character.
func (m *Machine) character(t Term) rune {
	if code, ok := m.bound(t).(Integer); ok && 0 <= code && code <= unicode.MaxRune {
		return rune(code)
	}
	runes := []rune(m.show(t, style{limit: 2}))
	if len(runes) != 1 {
		m.TypeError("character", t)
	}
	return runes[0]
}

func codes(text string) Term {
	return List(mapped([]rune(text), func(r rune) Term { return Integer(r) })...)
}

// textAs gives text in a form that the flag double_quotes could name.
func textAs(form Term, text string) Term {
	switch form {
	case atom("codes"):
		return codes(text)
	case atom("chars"):
		return List(mapped([]rune(text), func(r rune) Term { return atom(string(r)) })...)
	case atom("atom"):
		return atom(text)
	}
	return str(text)
}

func (m *Machine) parseNumber(text string) (n Term, ok bool) {

	digits := strings.TrimLeft(text, "+-")
	if digits == "" || digits[0] < '0' || digits[0] > '9' || len(text) > len(digits)+1 {
		return nil, false
	}
	l := newLexer(digits + " .")
	n, err := newReader(m, l).clause()
	if err != nil || kindOf(n) != kindNumber || l.rest != "" {
		return nil, false
	}
	if text[0] == '-' {
		n = negate(m, n)
	}
	return n, true
}

// atomicListConcat joins a list, or splits an atom if the list is not known.
func atomicListConcat(m *Machine, a []Term) bool {
	separator := m.atomicText(a[1])
	if knownGround(m.Detach(a[0])) || separator == "" {
		joined := strings.Join(mapped(m.Items(a[0]), m.atomicText), separator)
		if isVariable(a[2]) {
			return m.Unify(a[2], atom(joined))
		}
		return m.atomicText(a[2]) == joined
	}
	pieces := strings.Split(m.atomicText(a[2]), separator)
	return m.Unify(a[0], List(mapped(pieces, func(piece string) Term { return atom(piece) })...))
}

// splitString is split_string(+Text, +Separators, +Padding, -Pieces).
func splitString(m *Machine, a []Term) bool {
	separators := m.text(a[1])
	padding := m.text(a[2])
	rest := strings.Trim(m.text(a[0]), padding)
	var pieces []Term
	for {
		rest = strings.TrimLeft(rest, padding)
		end := strings.IndexAny(rest, separators)
		if end < 0 {
			return m.Unify(a[3], List(append(pieces, str(rest))...))
		}
		pieces = append(pieces, str(strings.TrimRight(rest[:end], padding)))
		_, size := utf8.DecodeRuneInString(rest[end:])
		rest = rest[end+size:]
	}
}
