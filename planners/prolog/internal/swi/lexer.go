package swi

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenName tokenKind = iota
	tokenQuotedName
	tokenVariable
	tokenNumber
	tokenString
	tokenCodes       // in back quotes
	tokenPunctuation // a bracket, a comma or a bar
	tokenFullStop
	tokenEndOfText
)

type token struct {
	kind   tokenKind
	text   string // without its quotes
	number Term
	line   int
	spaced bool // a space or a comment comes before it
}

func (t token) is(punctuation string) bool {
	return t.kind == tokenPunctuation && t.text == punctuation
}

func (t token) String() string {
	switch t.kind {
	case tokenFullStop:
		return "the full stop"
	case tokenEndOfText:
		return "the end of the text"
	}
	return fmt.Sprintf("%.40q", t.text)
}

// syntaxError is what the lexer and the reader panic with. [reader.clause] returns it.
type syntaxError struct {
	line    int
	problem string
}

func (e syntaxError) Error() string { return onLine(e.line, "syntax error: "+e.problem) }

func failAt(line int, format string, args ...any) {
	panic(syntaxError{line: line, problem: fmt.Sprintf(format, args...)})
}

// lexer splits text into SWI-Prolog's tokens, which has more forms of numbers and escapes than the standard.
type lexer struct {
	rest string
	line int
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func newLexer(text string) *lexer {
	l := &lexer{rest: lineEnds.Replace(text), line: 1}
	if strings.HasPrefix(text, "#!") {
		l.takeWhile(func(r rune) bool { return r != '\n' })
	}
	return l
}

func isSymbol(r rune) bool {
	return strings.ContainsRune(`+-*/\^<>=~:.?@#&$`, r) || r >= utf8.RuneSelf && unicode.IsSymbol(r)
}

func isAlphanumeric(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func startsName(r rune) bool { return unicode.IsLetter(r) && !unicode.IsUpper(r) }

func (l *lexer) take(bytes int) string {
	taken := l.rest[:bytes]
	l.rest = l.rest[bytes:]
	l.line += strings.Count(taken, "\n")
	return taken
}

func (l *lexer) takeWhile(wanted func(rune) bool) string {
	return l.take(len(l.rest) - len(strings.TrimLeftFunc(l.rest, wanted)))
}

func (l *lexer) takeRune() rune {
	r, size := utf8.DecodeRuneInString(l.rest)
	l.take(size)
	return r
}

func (l *lexer) skipLayout() {
	for {
		l.takeWhile(unicode.IsSpace)
		switch {
		case strings.HasPrefix(l.rest, "%"):
			l.takeWhile(func(r rune) bool { return r != '\n' })
		case strings.HasPrefix(l.rest, "/*"):
			end := strings.Index(l.rest[2:], "*/")
			if end < 0 {
				failAt(l.line, "the comment that opens here is never closed with */")
			}
			l.take(end + len("/**/"))
		default:
			return
		}
	}
}

func (l *lexer) next() token {
	before := len(l.rest)
	l.skipLayout()
	t := token{line: l.line, spaced: len(l.rest) < before}
	first, _ := utf8.DecodeRuneInString(l.rest)
	switch {
	case l.rest == "":
		t.kind = tokenEndOfText
	case '0' <= first && first <= '9':
		start := l.rest
		t.kind = tokenNumber
		t.number = l.number()
		t.text = start[:len(start)-len(l.rest)]
	case startsName(first):
		t.text = l.takeWhile(isAlphanumeric)
	case first == '_' || unicode.IsUpper(first):
		t.kind = tokenVariable
		t.text = l.takeWhile(isAlphanumeric)
	case strings.ContainsRune("'\"`", first):
		t.kind = map[rune]tokenKind{'\'': tokenQuotedName, '"': tokenString, '`': tokenCodes}[first]
		t.text = l.quoted()
	case strings.ContainsRune("()[]{},|", first):
		t.kind = tokenPunctuation
		t.text = l.take(1)
	case first == '!' || first == ';':
		t.text = l.take(1)
	case isSymbol(first):
		t.text = l.takeWhile(isSymbol)
		following, _ := utf8.DecodeRuneInString(l.rest)
		if t.text == "." && (l.rest == "" || following == '%' || unicode.IsSpace(following)) {
			t.kind = tokenFullStop
		}
	case strings.ContainsRune("‘’“”", first):
		failAt(l.line, "%c is a word processor's quote; type a plain ' or \"", first)
	default:
		failAt(l.line, "the character %q has no meaning in Prolog", first)
	}
	return t
}

var (
	floatSyntax   = regexp.MustCompile(`^\d+(\.\d+([eE][+-]?\d+)?|[eE][+-]?\d+)`)
	radixSyntax   = regexp.MustCompile(`^([2-9]|[12]\d|3[0-6])'([0-9a-zA-Z]+)`)
	integerSyntax = regexp.MustCompile(`^(0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+)|^\d+(_\d+)*`)
	escapeSyntax  = regexp.MustCompile(`^(?:x([0-9a-fA-F]+)\\?|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|([0-7]+)\\?)`)
)

func (l *lexer) number() Term {
	if strings.HasPrefix(l.rest, "0'") && len(l.rest) > 2 {
		l.take(2)
		r := l.takeRune()
		if r == '\\' {
			r, _ = utf8.DecodeRuneInString(l.escape())
		} else if r == '\'' && strings.HasPrefix(l.rest, "'") {
			l.take(1)
		}
		return Integer(r)
	}
	if text := floatSyntax.FindString(l.rest); text != "" {
		x, err := strconv.ParseFloat(l.take(len(text)), 64)
		if err != nil {
			failAt(l.line, "the number %s is too large", text)
		}
		if strings.HasPrefix(l.rest, "Inf") {
			l.take(len("Inf"))
			return Float(math.Inf(1))
		}
		return Float(x)
	}
	if parts := radixSyntax.FindStringSubmatch(l.rest); parts != nil {
		base, _ := strconv.Atoi(parts[1]) // it is digits
		if n, ok := new(big.Int).SetString(parts[2], base); ok {
			l.take(len(parts[0]))
			return fromBig(n)
		}
	}
	parts := integerSyntax.FindStringSubmatch(l.rest)
	base := 10
	if parts[1] != "" {
		base = 0 // the prefix says which
	}
	n, _ := new(big.Int).SetString(strings.ReplaceAll(l.take(len(parts[0])), "_", ""), base) // it is digits
	return fromBig(n)
}

func (l *lexer) quoted() string {
	opened := l.line
	quote := l.takeRune()
	var text strings.Builder
	for l.rest != "" {
		r := l.takeRune()
		switch {
		case r == '\\':
			text.WriteString(l.escape())
		case r != quote:
			text.WriteRune(r)
		case strings.HasPrefix(l.rest, string(quote)): // doubled, it stands for itself
			text.WriteRune(l.takeRune())
		default:
			return text.String()
		}
	}
	failAt(opened, "the quote %c that opens here is never closed", quote)
	return ""
}

// The escapes of one letter, and at the same places what they stand for.
const (
	escapeLetters     = "abfnrtv\\es'\"`"
	escapedCharacters = "\a\b\f\n\r\t\v\\\x1b '\"`"
)

// escape reads what follows a backslash.
func (l *lexer) escape() string {
	if parts := escapeSyntax.FindStringSubmatch(l.rest); parts != nil {
		l.take(len(parts[0]))
		base := 16
		if parts[4] != "" {
			base = 8
		}
		code, err := strconv.ParseInt(strings.Join(parts[1:], ""), base, 32)
		if err != nil || code > unicode.MaxRune {
			failAt(l.line, `\%s is not a character`, parts[0])
		}
		return string(rune(code))
	}
	r := l.takeRune()
	if i := strings.IndexRune(escapeLetters, r); i >= 0 {
		return escapedCharacters[i : i+1]
	}
	if r != 'c' && r != '\n' {
		failAt(l.line, `\%c is not an escape; write \\ for a backslash`, r)
	}
	l.takeWhile(unicode.IsSpace) // the text goes on further down
	return ""
}
