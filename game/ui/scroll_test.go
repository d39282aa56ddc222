package ui_test

import (
	"testing"

	"pathlab/game/ui"
	"pathlab/sprites"
)

func TestScrollingStopsAtTheEndsOfTheContent(t *testing.T) {
	u := newUI()
	var content sprites.Rect
	describe := func() {
		u.Scroll("list", box, func(column *sprites.Rect) { content = column.CutTop(300) })
	}
	play(u, []ui.Input{hover(inside), {Pointer: inside, Wheel: -100}}, describe)
	if content.Max().Y != box.Max().Y {
		t.Errorf("at the bottom, the content is %v", content)
	}
	play(u, []ui.Input{{Pointer: inside, Wheel: 100}}, describe)
	if content.Y != box.Y {
		t.Errorf("at the top, the content is %v", content)
	}
}
