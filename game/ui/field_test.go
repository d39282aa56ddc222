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
