package swi

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func onLine(line int, sentence string) string {
	if line == 0 {
		return sentence
	}
	return fmt.Sprintf("line %d: %s", line, sentence)
}

func (m *Machine) failureOf(sentence string) error { return errors.New(onLine(m.line, sentence)) }

// explain puts into words a ball that nothing caught. The standard's name for the error follows in brackets,
// since that is what a textbook's index has.
func (m *Machine) explain(ball Term) string {
	raised, ok := is(ball, atomError, 2)
	if !ok || kindOf(raised.args[0]) < kindAtom {
		return fmt.Sprintf("the program threw %s, and nothing caught it", m.Quote(ball))
	}
	formal := raised.args[0]
	key, args := m.callable(formal)
	parts := mapped(args, m.Quote)
	subject := "the clause"
	if m.culprit != nil {
		subject = m.culprit.String()
	}
	var sentence string
	switch key.String() {
	case "instantiation_error/0":
		sentence = subject + " was given a variable that has no value yet"
	case "type_error/2", "domain_error/2":
		sentence = explainType(subject, parts[0], parts[1])
	case "evaluation_error/1":
		sentence = fmt.Sprintf("%s %s", subject, cmp.Or(evaluationErrors[parts[0]], "has no result"))
	case "existence_error/2":
		if m.culprit != nil && m.compare(args[1], m.culprit.term()) == 0 {
			return m.explainUnknown(m.culprit.indicator)
		}
		if parts[0] == "matching_rule" {
			return "no rule matches " + parts[1]
		}
		sentence = fmt.Sprintf("%s found no %s called %s", subject, parts[0], parts[1])
	case "permission_error/3":
		sentence = fmt.Sprintf("%s may not %s %s", subject, parts[0], parts[2])
		if parts[1] == "static_procedure" {
			sentence += "; to change a predicate of your own, declare it first with :- dynamic " + parts[2] + "."
		}
	case "resource_error/1":
		sentence = subject + " would need too much memory"
	case "format/1":
		return fmt.Sprintf("%s: %s", subject, m.show(args[0], style{}))
	default:
		sentence = subject + " raised an error"
	}
	return fmt.Sprintf("%s (%s)", sentence, m.Quote(formal))
}

var evaluationErrors = map[string]string{
	"zero_divisor":   "divided by zero",
	"float_overflow": "made a number that is too large",
}

var typeNames = map[string]string{
	"callable":            "a goal",
	"not_less_than_zero":  "a number that is not negative",
	"pair":                "a pair such as Key-Value",
	"predicate_indicator": "a name and arity such as seen/1",
	"text":                "an atom, a string or a number",
	"tile":                "a tile of the map",
}

func explainType(subject, wanted, got string) string {
	switch wanted {
	case "acyclic_term":
		return subject + " met a cyclic term, such as X = f(X) makes"
	case "[]":
		return subject + " cannot work out a list of several items"
	case "evaluable":
		return fmt.Sprintf("%s cannot work out %s, which is neither a number nor an arithmetic function",
			subject, strings.TrimSuffix(got, "/0"))
	}
	article := "a "
	if strings.ContainsAny(wanted[:1], "aeiou") {
		article = "an "
	}
	name := cmp.Or(typeNames[wanted], article+strings.ReplaceAll(wanted, "_", " "))
	return fmt.Sprintf("%s needs %s, but was given %s", subject, name, got)
}

// explainUnknown suggests what the program may have meant by a predicate that nothing defines.
func (m *Machine) explainUnknown(missing indicator) string {
	sentence := fmt.Sprintf("there is no predicate %v", missing)
	if m.asserted[missing] {
		return fmt.Sprintf("%s until it is first asserted; declare it with :- dynamic %v.", sentence, missing)
	}
	known := m.knownPredicates()
	var namesakes []string
	for _, key := range known {
		if key.name == missing.name && !slices.Contains(namesakes, key.String()) {
			namesakes = append(namesakes, key.String())
		}
	}
	if namesakes != nil {
		return fmt.Sprintf("%s, only %s; check the number of arguments", sentence, strings.Join(namesakes, " and "))
	}
	if m.missingLibrary != "" {
		return fmt.Sprintf("%s, and Pathlab does not have %s", sentence, m.missingLibrary)
	}
	name := strings.ToLower(missing.name.String())
	least := min(1+len(name)/3, 3) // a suggestion must be nearer than this
	suggestion := ""
	for _, key := range known {
		distance := editDistance(name, strings.ToLower(key.name.String()))
		if key.arity != missing.arity {
			distance++
		}
		if distance < least {
			least = distance
			suggestion = fmt.Sprintf("; did you mean %v?", key)
		}
	}
	return sentence + suggestion
}

// knownPredicates lists what a program may call, with its own first.
func (m *Machine) knownPredicates() []indicator {
	known := slices.Concat(
		sortedIndicators(m.predicates),
		sortedIndicators(m.provided),
		sortedIndicators(builtins),
		sortedIndicators(library()),
		[]indicator{{name: atomFindall, arity: 3}, {name: atomOnce, arity: 1}, {name: atomTrue}},
	)
	return slices.DeleteFunc(known, indicator.isHelper)
}

// sortedIndicators lists the predicates of a table that are defined.
func sortedIndicators(table map[indicator]*predicate) (keys []indicator) {
	for key, p := range table {
		if p.defined {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(a, b indicator) int { return cmp.Or(a.name.Compare(b.name, nil), a.arity-b.arity) })
	return keys
}

// editDistance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func editDistance(a, b string) int {
	if len(a) > 2*len(b)+2 {
		return len(a) // far enough, and a long name takes no time
	}
	d := make([][]int, len(a)+1) // d[i][j] is the distance from a[:i] to b[:j]
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			replaced := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				replaced++
			}
			d[i][j] = min(replaced, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
