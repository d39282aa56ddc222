package swi

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

func init() {
	defineDet(map[string]Det{
		"format/1": func(m *Machine, a []Term) bool { return m.format(m.stream(atomCurrentOutput), a[0], atomNil) },
		"format/2": func(m *Machine, a []Term) bool { return m.format(m.stream(atomCurrentOutput), a[0], a[1]) },
		"format/3": func(m *Machine, a []Term) bool {
			sink, ok := a[0].(*compound) // such as atom(A)
			if !ok {
				return m.format(m.stream(a[0]), a[1], a[2])
			}
			var text strings.Builder
			m.format(&output{writer: &text}, a[1], a[2])
			return m.Unify(sink.args[0], textAs(sink.name, text.String()))
		},
	})
}

// formatter is one call of format/2.
type formatter struct {
	m        *Machine
	template []rune // what is left of it
	args     []Term // likewise

	text        string // so far
	firstColumn int    // where the text starts
	lastStop    int    // the column of the last ~| or ~+
	fills       []fill // since then
}

// fill is a ~t: a place in the text where padding may go.
type fill struct {
	at        int
	character rune
}

// absent is the number of a directive that has none, such as ~f beside ~2f.
const absent = -1

func (m *Machine) format(to *output, template, args Term) bool {
	f := formatter{m: m, template: []rune(m.text(template)), args: m.oneOrMany(args), firstColumn: to.column}
	f.lastStop = to.column
	defer func() { to.write(f.text) }() // even if an error cuts it short
	for len(f.template) > 0 {
		plain := slices.Index(f.template, '~')
		if plain < 0 {
			f.text += string(f.template)
			break
		}
		f.text += string(f.template[:plain])
		f.template = f.template[plain+1:]
		number := f.number()
		f.directive(f.next(), number)
	}
	if len(f.args) > 0 {
		f.fail("too many arguments")
	}
	return true
}

func (f *formatter) fail(problem string) { f.m.raise(Apply("format", atom(problem))) }

func (f *formatter) next() rune {
	if len(f.template) == 0 {
		f.fail("the text ends in the middle of a directive")
	}
	r := f.template[0]
	f.template = f.template[1:]
	return r
}

func (f *formatter) argument() Term {
	if len(f.args) == 0 {
		f.fail("not enough arguments")
	}
	t := f.args[0]
	f.args = f.args[1:]
	return t
}

// number reads what may stand between a tilde and its letter.
func (f *formatter) number() int {
	n := absent
	for len(f.template) > 0 {
		switch r := f.template[0]; {
		case r == '*':
			f.next()
			return f.m.natural(f.argument())
		case r == '`':
			f.next()
			return int(f.next())
		case r < '0' || r > '9':
			return n
		}
		n = f.m.affordable(int64(max(n, 0)*10 + int(f.next()-'0')))
	}
	return n
}

func (f *formatter) directive(letter rune, number int) {
	or := func(otherwise int) int {
		if number == absent {
			return otherwise
		}
		return number
	}
	m := f.m
	switch letter {
	case 'w':
		f.text += m.show(f.argument(), plainStyle)
	case 'p', 'q':
		f.text += m.show(f.argument(), quotedStyle)
	case 'k':
		f.text += canonical(m, []Term{f.argument()})
	case 'a':
		f.text += m.atomicText(f.argument())
	case 's':
		f.text += m.text(f.argument())
	case 'c':
		f.text += strings.Repeat(string(m.character(f.argument())), or(1))
	case 'd', 'D':
		f.text += decimal(f.integer(), or(0), letter == 'D')
	case 'f':
		f.text += fixed(m.evaluate(f.argument()), or(6))
	case 'e':
		f.text += strconv.FormatFloat(toFloat(m.evaluate(f.argument())), 'e', or(6), 64)
	case 'g':
		f.text += fmt.Sprintf("%.*g", or(6), toFloat(m.evaluate(f.argument())))
	case 'r':
		f.text += f.inBase(number)
	case 'R':
		f.text += strings.ToUpper(f.inBase(number))
	case '@':
		f.text += f.written(f.argument())
	case 'i':
		f.argument()
	case '~':
		f.text += "~"
	case 'n':
		f.newLines(or(1))
	case 'N':
		f.newLines(min(f.column(), 1))
	case 't':
		f.fills = append(f.fills, fill{at: len(f.text), character: rune(or(' '))})
	case '|':
		f.stopAt(or(f.column()))
	case '+':
		f.stopAt(f.lastStop + or(8))
	default:
		f.fail(fmt.Sprintf("there is no directive ~%c", letter))
	}
}

func (f *formatter) integer() *big.Int {
	n := f.m.evaluate(f.argument())
	if !isWhole(n) {
		f.fail(fmt.Sprintf("~d needs an integer, but was given %s", f.m.Quote(n)))
	}
	return toBig(n)
}

// written returns what a goal writes.
func (f *formatter) written(goal Term) string {
	var text strings.Builder
	outputs := f.m.outputs
	defer func() { f.m.outputs = outputs }()
	f.m.outputs = append(f.m.outputs, &output{writer: &text})
	f.m.test(goal, func() {})
	return text.String()
}

func (f *formatter) inBase(base int) string {
	if base < 2 || base > 36 {
		f.fail("~r needs a base from 2 to 36, as in ~16r")
	}
	return f.integer().Text(base)
}

func (f *formatter) column() int { return columnAfter(f.firstColumn, f.text) }

func (f *formatter) newLines(n int) {
	f.text += strings.Repeat("\n", n)
	f.lastStop = 0
	f.fills = nil
}

// stopAt pads the text up to a column. The fills share the padding, and the last takes what does not divide.
func (f *formatter) stopAt(column int) {
	if f.fills == nil {
		f.fills = []fill{{at: len(f.text), character: ' '}}
	}
	padding := max(0, column-f.column())
	extra := padding % len(f.fills)
	for _, place := range slices.Backward(f.fills) {
		width := padding/len(f.fills) + min(extra, 1)
		extra = max(0, extra-1)
		f.text = f.text[:place.at] + strings.Repeat(string(place.character), width) + f.text[place.at:]
	}
	f.lastStop = f.column()
	f.fills = nil
}

// decimal writes an integer with a point before its last few digits, and perhaps commas between its thousands.
func decimal(n *big.Int, places int, grouped bool) string {
	digits := new(big.Int).Abs(n).String()
	digits = strings.Repeat("0", max(0, places+1-len(digits))) + digits
	point := len(digits) - places
	text := digits[:point]
	for i := point - 3; grouped && i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	if places > 0 {
		text += "." + digits[point:]
	}
	if n.Sign() < 0 {
		return "-" + text
	}
	return text
}

func fixed(n Term, places int) string {
	if isFloat(n) {
		return strconv.FormatFloat(toFloat(n), 'f', places, 64)
	}
	return new(big.Rat).SetInt(toBig(n)).FloatString(places)
}
