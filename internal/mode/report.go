package mode

import (
	"math"
	"strconv"
	"strings"

	"pathlab/sprites"
)

// Report is a run in words and figures, for the window's right panel and for the terminal.
type Report struct {
	Headline, Detail string
	Tone             Tone
	Figures          []Figure
	Table            Table
	Charts           []Chart
	Legend           []Key
}

// Tone is how the news is.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	Success
	Warning
	Failure
)

// Color returns the tone's colour.
func (t Tone) Color() sprites.Color {
	return [...]sprites.Color{sprites.Accent, sprites.Good, sprites.Caution, sprites.Bad}[t]
}

// Figure is a labelled value.
type Figure struct{ Label, Value string }

// Add appends a figure.
func (r *Report) Add(label, value string) { r.Figures = append(r.Figures, Figure{label, value}) }

// Table compares alternatives. Its first row is the header.
type Table struct {
	Title   string
	Rows    [][]string
	Current int // the row to highlight, or 0
}

// Key is an entry of the legend. With NoArt, it is the heat scale from Low to High.
type Key struct {
	Art       sprites.Art
	Color     sprites.Color
	Label     string
	Low, High string
}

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

// Amount spells a real number to about four digits.
func Amount(x float64) string {
	size := math.Abs(x)
	switch {
	case math.IsInf(x, 0):
		return strings.NewReplacer("+Inf", "∞", "Inf", "∞").Replace(strconv.FormatFloat(x, 'g', 3, 64))
	case size >= 1e9 || size < 0.001:
		return strconv.FormatFloat(x, 'g', 3, 64)
	case size >= 1000:
		return Count(int(math.Round(x)))
	}
	text := strconv.FormatFloat(x, 'f', min(3, 3-int(math.Floor(math.Log10(size)))), 64)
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
