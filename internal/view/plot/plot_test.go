package plot_test

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pathlab/internal/view/plot"
)

func write(t *testing.T, format plot.Format, panels ...plot.Panel) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := plot.Write(&file, format, min(2, len(panels)), panels...); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// texts draws the panels in both formats, checks that each file can be read, and returns the SVG's texts.
func texts(t *testing.T, panels ...plot.Panel) []string {
	t.Helper()
	if _, err := png.DecodeConfig(bytes.NewReader(write(t, plot.PNG, panels...))); err != nil {
		t.Fatal(err)
	}
	svg := write(t, plot.SVG, panels...)
	if bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
		t.Error("the SVG has a coordinate that is not finite")
	}
	var picture struct {
		Level  []string `xml:"g>text"`
		Turned []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal(svg, &picture); err != nil {
		t.Fatal(err)
	}
	return slices.Concat(picture.Level, picture.Turned)
}

var rising = []plot.Point{{X: 1, Y: 2, Low: 1, High: 3}, {X: 2, Y: 4, Low: 3, High: 5}}

func TestAnyNameMakesValidXML(t *testing.T) {
	const odd = "\x00\x1b\xff\uFFFE<&é"
	got := texts(t, plot.Panel{
		Title:  "title" + odd,
		X:      "x" + odd,
		Y:      "y" + odd,
		Ticks:  []plot.Tick{{Value: 1, Label: "tick" + odd}},
		Series: []plot.Series{{Name: "series" + odd, Points: rising}},
	})
	for _, name := range []string{"title", "x", "y", "tick", "series"} {
		want := name + strings.Repeat("\uFFFD", 4) + "<&é"
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func TestAPanelWithNoFinitePointsIsDrawn(t *testing.T) {
	nothing := []plot.Point{{X: 1, Y: math.NaN()}, {X: math.Inf(1), Y: 1}, {X: 2, Y: math.Inf(-1)}}
	panels := []plot.Panel{{Title: "panel"}}
	for _, style := range []plot.Style{plot.Line, plot.Band, plot.Errors, plot.Dots} {
		panels = append(panels, plot.Panel{
			Title:  "panel",
			Series: []plot.Series{{Name: "empty", Style: style}, {Name: "nothing", Style: style, Points: nothing}},
			Ticks:  []plot.Tick{{Value: 1, Label: "one"}, {Value: math.NaN(), Label: "none"}},
			LogX:   style == plot.Errors,
			LogY:   style == plot.Errors,
		})
	}
	titles := slices.DeleteFunc(texts(t, panels...), func(text string) bool { return text != "panel" })
	if len(titles) != len(panels) {
		t.Errorf("%d of %d panels were drawn", len(titles), len(panels))
	}
	if len(texts(t)) == 0 {
		t.Error("a figure of no panels has no axes")
	}
}

func TestWhatIsNotFiniteIsLeftOut(t *testing.T) {
	clean := append(slices.Clone(rising), plot.Point{X: 4, Y: 6, Low: 6, High: 6})
	dirty := append(slices.Clone(rising),
		plot.Point{X: 3, Y: math.NaN()},
		plot.Point{X: 4, Y: 6, Low: math.NaN(), High: math.Inf(1)},
	)
	for _, style := range []plot.Style{plot.Line, plot.Band, plot.Errors, plot.Dots} {
		got := write(t, plot.SVG, plot.Panel{Series: []plot.Series{{Style: style, Points: dirty}}})
		want := write(t, plot.SVG, plot.Panel{Series: []plot.Series{{Style: style, Points: clean}}})
		if !bytes.Equal(got, want) {
			t.Errorf("style %d draws something else", style)
		}
	}
}

func TestAwkwardAxesAreDrawn(t *testing.T) {
	oneHugeValue := plot.Panel{Series: []plot.Series{{Points: []plot.Point{{X: 1e20, Y: 1e20}}}}}
	zeroOnALogAxis := plot.Panel{
		LogX:   true,
		Ticks:  []plot.Tick{{Value: 0, Label: "zero"}, {Value: 1, Label: "one"}},
		Series: []plot.Series{{Points: rising}},
	}
	got := texts(t, oneHugeValue, zeroOnALogAxis)
	if !slices.Contains(got, "1e+20") || !slices.Contains(got, "one") {
		t.Errorf("the texts are %q", got)
	}
}

func TestABadLayoutOrFormatIsAnError(t *testing.T) {
	if plot.Write(io.Discard, plot.SVG, 0, plot.Panel{}) == nil {
		t.Error("no columns were accepted")
	}
	if plot.Write(io.Discard, ".pdf", 1, plot.Panel{}) == nil {
		t.Error("an unknown format was accepted")
	}
	if _, err := plot.FormatOf("figure.pdf"); err == nil {
		t.Error("an unknown extension was accepted")
	}
	if format, _ := plot.FormatOf("figure.SVG"); format != plot.SVG {
		t.Errorf("figure.SVG has the format %q", format)
	}
}

func TestTheLegendTakesNoRoomOnTheAxis(t *testing.T) {
	var series []plot.Series
	for _, name := range []string{"a", "b", "c", "d"} {
		series = append(series, plot.Series{Name: name, Points: []plot.Point{{X: 10, Y: 0.5}, {X: 20, Y: 1}}})
	}
	for _, panel := range []plot.Panel{{Series: series}, {Series: series, YMax: 1}} {
		got := texts(t, panel, panel)
		names := slices.DeleteFunc(slices.Clone(got), func(text string) bool { return text != "a" })
		if slices.Contains(got, "1.1") || slices.Contains(got, "1.2") || len(names) != 1 {
			t.Errorf("the axis should end at 1, under one legend: %q", got)
		}
		if slices.Contains(got, "0") != (panel.YMax == 1) {
			t.Errorf("only a fixed axis starts at 0: %q", got)
		}
	}
}

func TestCrowdedNumbersAreThinnedButNamesAreKept(t *testing.T) {
	var numbers, names plot.Panel
	for i := range 30 {
		numbers.Ticks = append(numbers.Ticks, plot.Tick{Value: float64(i), Label: strconv.Itoa(1000 + i)})
		names.Ticks = append(names.Ticks, plot.Tick{Value: float64(i), Label: "name " + strconv.Itoa(i)})
	}
	if got := texts(t, numbers); !slices.Contains(got, "1000") || slices.Contains(got, "1001") {
		t.Errorf("%q", got)
	}
	if got := texts(t, names); !slices.Contains(got, "name 0") || !slices.Contains(got, "name 1") {
		t.Errorf("%q", got)
	}
}
