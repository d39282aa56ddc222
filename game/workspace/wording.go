package workspace

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// WithoutDashes suits a text to the window, where a flag is a control.
func WithoutDashes(text string) string { return strings.ReplaceAll(text, " --", " ") }

// Sentence words an error for the window. A file's name keeps its case.
func Sentence(err error) string {
	text := WithoutDashes(err.Error()) + "."
	if first, _, _ := strings.Cut(text, " "); strings.ContainsAny(first, "./\\") {
		return text
	}
	return Capitalised(text)
}

// Capitalised returns the text with its first letter in upper case.
func Capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
