package ui_test

import (
	"slices"
	"testing"

	"pathlab/game/ui"
	"pathlab/sprites"
)

func TestAFieldIsEditedFromAClickUntilEnterOrEscape(t *testing.T) {
	click := []ui.Input{keys("x"), press(inside), release(inside)} // a key before the click is not the field's
	for want, inputs := range map[string][]ui.Input{
		"4":    {keys("4", "é", ui.Backspace, ui.F1), keys(ui.Enter)},
		"5":    {keys("5"), press(outside)},
		"old":  {keys("6"), keys(ui.Escape)},
		"old7": {press(inside), release(inside), keys("7", ui.Enter)},
	} {
		for _, id := range []string{"seed", ""} {
			u := newUI()
			value := "old"
			play(u, slices.Concat(click, inputs), func() {
				if text, done := u.Field(id, box, value, sprites.Left, ui.Plain); done {
					value = text
				}
			})
			if value != want || u.Typing() {
				t.Errorf("field %q holds %q, want %q; typing is %v", id, value, want, u.Typing())
			}
		}
	}
}

type clipboard struct{ text string }

func (c *clipboard) Copy(text string) { c.text = text }
func (c *clipboard) Paste() string    { return c.text }

func TestAFieldHasACaretASelectionAndAClipboard(t *testing.T) {
	start := sprites.Pt(box.X+1, inside.Y)
	for want, inputs := range map[string][]ui.Input{
		"ol-d":        {keys(ui.Right, ui.Left, "-")},
		"ld":          {keys(ui.Home, ui.Backspace, ui.Delete)},
		"o!":          {keys(ui.End, ui.Left.Shifted(), ui.Left.Shifted(), "!")},
		"C:\\é.png":   {keys("ctrl+v")},
		"ldo":         {keys(ui.Home, ui.Right.Shifted(), "ctrl+x", ui.End, "ctrl+v")},
		"oldold":      {keys(ui.Left, "ctrl+a", "ctrl+c", ui.Right, "ctrl+v")},
		">old":        {press(start), release(start), keys(">")},
		"dragged":     {press(start), drag(inside), release(inside), keys("d", "r", "a", "g", "g", "e", "d")},
		"from a page": {{Pointer: outside, Text: new("from a page")}},
	} {
		u := newUI()
		u.Clipboard = &clipboard{text: "C:\\é.png\r\n"}
		got := "old"
		play(u, slices.Concat([]ui.Input{press(inside), release(inside)}, inputs, []ui.Input{keys(ui.Enter)}), func() {
			if text, done := u.Field("name", box, got, sprites.Left, ui.Plain); done {
				got = text
			}
		})
		if got != want {
			t.Errorf("the field holds %q, want %q", got, want)
		}
	}
}
