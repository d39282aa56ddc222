// Package spell writes numbers for people to read.
package spell

import (
	"math"
	"strconv"
	"strings"
)

// Count spells a whole number with its thousands marked.
func Count(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Plural spells a count with its noun.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Amount spells a real number to about four digits, and one that is not known as a dash.
func Amount(x float64) string {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return "–"
	case math.IsInf(x, 1):
		return "∞"
	case math.IsInf(x, -1):
		return "-∞"
	case size >= 1e9 || size < 0.001:
		return strconv.FormatFloat(x, 'g', 3, 64)
	case size >= 1000:
		return Count(int(math.Round(x)))
	}
	decimals := min(3, 3-int(math.Floor(math.Log10(size))))
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// Percent spells a share.
func Percent(share float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(100*share, 'f', 1, 64), ".0") + "%"
}

// Duration spells a time of computation.
func Duration(seconds float64) string {
	if seconds >= 1 {
		return strconv.FormatFloat(seconds, 'f', 2, 64) + " s"
	}
	if seconds >= 0.01 {
		return strconv.Itoa(int(seconds*1000)) + " ms"
	}
	return strconv.FormatFloat(seconds*1000, 'f', 2, 64) + " ms"
}

// List joins items as a sentence does: "a, b and c".
func List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
