package view

import "pathlab/sprites"

// Report is a run in words and figures, for the window's right panel and for the terminal.
type Report struct {
	Verdict
	Figures  []Figure
	Table    Table
	Sections []Section
	Charts   []Chart
	Legend   []Key
}

// Section is more about a run, under a title.
type Section struct {
	Title   string
	Figures []Figure
	Text    string
	// Verbatim says that the text's lines and spaces matter, as those of a program's output do.
	Verbatim bool
}

// Verdict says how a run stands.
type Verdict struct {
	Headline, Detail string
	Tone             Tone
}

// Tone is how good the news is.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	Success
	Warning
	Failure
)

// Says returns a verdict in this tone.
func (t Tone) Says(headline, detail string) Verdict {
	return Verdict{Headline: headline, Detail: detail, Tone: t}
}

// Color returns the tone's colour.
func (t Tone) Color() sprites.Color {
	return [...]sprites.Color{sprites.Accent, sprites.Good, sprites.Caution, sprites.Bad}[t]
}

// Figure is a labelled value.
type Figure struct{ Label, Value string }

// TimeLabel names the figure that a picture leaves out, so that a seed fixes the picture too.
const TimeLabel = "Computed in"

// Pending is the value of a figure that is not known yet.
const Pending = "…"

// Add appends a figure.
func (r *Report) Add(label, value string) {
	r.Figures = append(r.Figures, Figure{Label: label, Value: value})
}

// Table compares alternatives. Its first row is the header.
type Table struct {
	Title   string
	Rows    [][]string
	Current int // the row to highlight, or 0
	Note    string
	// Colors holds the colours of the first rows under the header, where a picture uses them too.
	Colors []sprites.Color
}

// Key is an entry of the legend. With NoArt, it is the heat scale from Low to High.
type Key struct {
	Art       sprites.Art
	Color     sprites.Color
	Label     string
	Low, High string
}
