package sprites

import (
	"slices"
	"testing"
)

// In a font of one width, what fits can be counted. The painter has not begun a picture, and need not have.
func TestWrapBreaksBetweenWordsWhereItCan(t *testing.T) {
	p := NewPainter()
	got := p.Wrap("one two three\n\nunbreakable word", Code, p.Width("1234567", Code))
	want := []string{"one two", "three", "", "unbreak", "able", "word"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrapEndsWhenNothingFits(t *testing.T) {
	got := NewPainter().Wrap("ab", Font{Size: -10}, -100)
	if !slices.Equal(got, []string{"ab"}) {
		t.Errorf("got %q", got)
	}
}
