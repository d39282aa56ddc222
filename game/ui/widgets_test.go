package ui_test

import (
	"testing"

	"pathlab/game/ui"
	"pathlab/sprites"
)

func TestAClickIsAPressAndAReleaseOnTheButton(t *testing.T) {
	for name, c := range map[string]struct {
		inputs []ui.Input
		style  ui.Style
		clicks int
	}{
		"click":       {inputs: []ui.Input{press(inside), release(inside), hover(inside)}, clicks: 1},
		"hover":       {inputs: []ui.Input{hover(inside), hover(inside)}},
		"dragged off": {inputs: []ui.Input{press(inside), release(outside)}},
		"dragged on":  {inputs: []ui.Input{press(outside), release(inside)}},
		"disabled":    {inputs: []ui.Input{press(inside), release(inside)}, style: ui.Disabled},
	} {
		for _, label := range []string{"Run", ""} {
			u := newUI()
			clicks := 0
			play(u, c.inputs, func() {
				if u.Button(box, label, c.style) {
					clicks++
				}
			})
			if clicks != c.clicks {
				t.Errorf("%s, with the label %q: %d clicks", name, label, clicks)
			}
		}
	}
}

// The track runs from 16 to 116.
func TestASliderFollowsADragAndStopsAtItsEnds(t *testing.T) {
	u := newUI()
	share := 0.0
	describe := func() { share, _ = u.Slider("speed", box, share) }
	play(u, []ui.Input{press(inside)}, describe)
	for x, want := range map[float64]float64{41: 0.25, 0: 0, 199: 1} {
		play(u, []ui.Input{drag(sprites.Pt(x, 150))}, describe)
		if share != want {
			t.Errorf("at %v the share is %v", x, share)
		}
	}
}

func TestASliderWithNoRoomKeepsItsShare(t *testing.T) {
	u := newUI()
	narrow := sprites.Rect{W: 12, H: 20}
	play(u, []ui.Input{press(narrow.Centre())}, func() {
		if share, _ := u.Slider("speed", narrow, 0.3); share != 0.3 {
			t.Errorf("the share is %v", share)
		}
	})
}
