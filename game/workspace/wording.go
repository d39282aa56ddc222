package workspace

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
)

// Errors and help texts are written once, and name settings by their flags. The window has controls instead.

// flagPhrase matches a flag, with a verb that may come before it, and a word that may be its value.
var flagPhrase = regexp.MustCompile(`(add |use )?--([a-z][a-z-]*[a-z])( [a-z0-9][a-z0-9-]*\b)?`)

// mention is a flag in a text.
type mention struct {
	verb    string
	setting *setting.Setting
	// value is empty unless the word after the flag is one. Otherwise that word is the rest.
	value, rest string
}

func (t *Tab) parseMention(phrase string) (m mention, ok bool) {
	parts := flagPhrase.FindStringSubmatch(phrase)
	m = mention{verb: parts[1], setting: t.setup.Schema.Offered().Find(parts[2]), rest: parts[3]}
	if m.setting == nil {
		return m, false
	}
	word := strings.TrimSpace(m.rest)
	input, isInput := m.setting.Value.(*setting.InputValue)
	_, isChoice := m.setting.Value.(*setting.Choice)
	_, isNumber := m.setting.Value.(*setting.Number)
	if (isChoice || isNumber || isInput && input.IsBuiltIn(word)) && m.setting.Value.Set(word) == nil {
		m.value, m.rest = word, ""
	}
	return m, true
}

// label is the control's, without an explanation such as that in "γ, discount".
func (m mention) label() string {
	label, _, _ := strings.Cut(m.setting.Label, ",")
	return label
}

func (m mention) title() string {
	if choice, ok := m.setting.Value.(*setting.Choice); ok {
		return choice.Title()
	}
	return Capitalised(m.value)
}

func (m mention) String() string {
	switch {
	case m.value == "":
		return m.verb + m.label() + m.rest
	case m.verb == "":
		return m.label() + " set to " + m.title()
	}
	return "set " + m.label() + " to " + m.title()
}

// InWords suits a text to the window. It calls settings and their options what the controls call them.
func (t *Tab) InWords(text string) string {
	text = flagPhrase.ReplaceAllStringFunc(text, func(phrase string) string {
		if m, ok := t.parseMention(phrase); ok {
			return m.String()
		}
		return phrase // it exists only on the command line
	})
	words := strings.Split(text, " ")
	for i, word := range words {
		bare := strings.TrimRight(word, ",;")
		words[i] = t.titleOf(bare) + word[len(bare):]
	}
	if name, blamed := strings.CutSuffix(words[0], ":"); blamed && t.Settings().Find(name) != nil {
		words[0] = mention{setting: t.Settings().Find(name)}.label() + ":"
	}
	return strings.Join(words, " ")
}

// titleOf returns the title of an option whose name is no English word, such as astar, and any other word as it is.
func (t *Tab) titleOf(word string) string {
	for _, s := range t.Settings() {
		choice, ok := s.Value.(*setting.Choice)
		if !ok {
			continue
		}
		if i := slices.Index(choice.Options, word); i >= 0 && isProperName(choice.Titles[i]) {
			return choice.Titles[i]
		}
	}
	return word
}

// isProperName reports whether a title is more than plain words with a first capital, as A* and LaCAM are.
func isProperName(title string) bool {
	return strings.ContainsFunc(title[1:], func(r rune) bool { return !unicode.IsLower(r) && r != ' ' })
}

// remediesIn returns a button for each change that an error advises in so many words, such as "add --moves 8".
func (t *Tab) remediesIn(err error) (actions []mode.Action) {
	for _, phrase := range flagPhrase.FindAllString(err.Error(), -1) {
		if m, ok := t.parseMention(phrase); ok && m.verb != "" && m.value != "" {
			values := setting.Values{m.setting.Name: m.value}
			actions = append(actions, mode.Action{Label: Capitalised(m.String()), Values: values})
		}
	}
	return actions
}

// Sentence words an error for the window. A file's name keeps its case.
func (t *Tab) Sentence(err error) string {
	text := strings.TrimSuffix(t.InWords(err.Error()), ".")
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	if first, _, _ := strings.Cut(text, " "); strings.ContainsAny(first, "./\\") {
		return text
	}
	return Capitalised(text)
}

// Capitalised returns the text with its first letter in upper case, unless that is a Greek symbol.
func Capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if text == "" || unicode.Is(unicode.Greek, first) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
