package sprites

import (
	"image/color"
	"math"
	"testing"
)

func TestRGBAAgreesWithTheStandardLibrary(t *testing.T) {
	got := color.RGBA64Model.Convert(Color(0x12C4FF80))
	want := color.RGBA64Model.Convert(color.NRGBA{R: 0x12, G: 0xC4, B: 0xFF, A: 0x80})
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAShareOutOfRangeGoesNoFurtherThanTheEnds(t *testing.T) {
	const red, blue Color = 0xC80000FF, 0x0000C8FF
	for _, c := range []struct {
		share        float64
		faded, mixed Color
	}{
		{share: -1, faded: 0xC8000000, mixed: red},
		{share: math.NaN(), faded: 0xC8000000, mixed: red},
		{share: 0.5, faded: 0xC800007F, mixed: 0x640064FF},
		{share: 3, faded: red, mixed: blue},
	} {
		faded := red.Fade(c.share)
		mixed := red.Mix(blue, c.share)
		if faded != c.faded || mixed != c.mixed {
			t.Errorf("share %v: faded to %08X and mixed to %08X", c.share, faded, mixed)
		}
	}
}

func TestTheSeriesCyclesBothWays(t *testing.T) {
	if Series(-1) != Series(11) || Series(12) != Series(0) || Series(0) == Series(1) {
		t.Error("the series is not a cycle of 12")
	}
}
