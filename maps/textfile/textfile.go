// Package textfile reads the text that people type and save: lines, pairs of numbers, and TOML.
package textfile

import (
	"bytes"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pathlab/sim/grid"
)

// Decode returns a file's text as UTF-8, whatever its byte-order mark says.
func Decode(data []byte) string {
	// Bad bytes become U+FFFD, so decoding cannot fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(text)
}

// Lines lists the lines that are not blank, trimmed, with their numbers from 1.
// It decodes UTF-8 a line at a time, so a caller that stops early does not pay for the rest of a large file.
func Lines(data []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		rest := bytes.TrimPrefix(data, []byte("\uFEFF"))
		if isUTF16(data) {
			rest = []byte(Decode(data))
		}
		for number := 1; len(rest) > 0; number++ {
			var line []byte
			line, rest = cutLine(rest)
			text := strings.ToValidUTF8(string(bytes.TrimSpace(line)), "\uFFFD")
			if text != "" && !yield(number, text) {
				return
			}
		}
	}
}

func isUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF"))
}

// cutLine splits text at its first LF, CRLF or CR.
func cutLine(text []byte) (line, rest []byte) {
	end := bytes.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, nil
	case bytes.HasPrefix(text[end:], []byte("\r\n")):
		return text[:end], text[end+2:]
	}
	return text[:end], text[end+1:]
}

// OnLine says where in a file an error is.
func OnLine(number int, err error) error { return fmt.Errorf("line %d: %w", number, err) }

var pairPattern = regexp.MustCompile(`^[(\[]?\s*(-?\d{1,9})\s*[,xX× ]\s*(-?\d{1,9})\s*[)\]]?$`)

// ParsePair reads two whole numbers, such as 3,4 or 64x48.
func ParsePair(text string) (grid.Pos, error) {
	if pos, ok := plainPair(text); ok {
		return pos, nil
	}
	match := pairPattern.FindStringSubmatch(text)
	if match == nil {
		return grid.Pos{}, fmt.Errorf("use two whole numbers, such as 3,4, not %.40q", text)
	}
	x, _ := strconv.Atoi(match[1]) // the pattern admits only what parses
	y, _ := strconv.Atoi(match[2])
	return grid.Pos{X: x, Y: y}, nil
}

// plainPair reads the usual spelling, which a swarm's setup has forty thousand times, without the pattern.
func plainPair(text string) (grid.Pos, bool) {
	first, second, _ := strings.Cut(text, ",")
	x, xErr := strconv.ParseUint(first, 10, 16)
	y, yErr := strconv.ParseUint(second, 10, 16)
	return grid.Pos{X: int(x), Y: int(y)}, xErr == nil && yErr == nil
}
