package input_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pathlab/game/input"
	"pathlab/game/ui"
	"pathlab/sprites"
)

// listener spells the presses, releases and keys that a page delivers.
type listener struct {
	input.Page
	heard []string
}

func newListener() *listener {
	l := &listener{}
	l.Deliver = func(in ui.Input) {
		events := map[string]bool{"press": in.Pressed, "release": in.Released, "cancel": in.Cancelled}
		for event, happened := range events {
			if happened {
				l.heard = append(l.heard, fmt.Sprint(event, " ", in.Pointer.X))
			}
		}
		for _, key := range in.Keys {
			l.heard = append(l.heard, string(key))
		}
	}
	return l
}

func (l *listener) wait() {
	for range 10 {
		l.Poll()
	}
}

func (l *listener) expect(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(l.heard, ", "); got != want {
		t.Errorf("heard %q, want %q", got, want)
	}
	l.heard = nil
}

func at(x float64) sprites.Point { return sprites.Pt(x, 0) }

func TestOneFingerIsAButtonAndTwoArePinch(t *testing.T) {
	l := newListener()
	l.FingerDown(7, at(1))
	l.FingerMove(7, at(30))
	l.FingerUp(7, false)
	l.expect(t, "press 1, release 30") // all between two ticks

	l.FingerDown(1, at(10))
	l.FingerDown(2, at(20))
	l.FingerMove(2, at(30))
	in := l.Poll()
	if zoom := math.Pow(input.ZoomPerNotch, in.Wheel); math.Abs(zoom-2) > 1e-9 || in.Pan != at(5) || in.Down {
		t.Errorf("the pinch zooms by %v: %+v", zoom, in)
	}
	l.FingerUp(1, false)
	l.wait()
	l.FingerUp(2, false)
	l.expect(t, "")

	l.FingerDown(1, at(10))
	l.wait()
	l.FingerUp(1, true)
	l.expect(t, "press 10, cancel 10")
}

func TestTheBrowserKeepsItsOwnKeys(t *testing.T) {
	l := newListener()
	for _, e := range []input.KeyEvent{
		{Key: "F5"}, {Key: "F11"}, {Key: "F12"}, {Key: "Shift"}, {Key: "ArrowLeft", Alt: true},
		{Key: "d", Code: "KeyD", Alt: true}, {Key: "Tab", Code: "Tab", Command: true},
		{Key: "r", Command: true}, {Key: "l", Command: true},
		{Key: "+", Command: true}, {Key: "-", Command: true}, {Key: "0", Command: true},
	} {
		if l.KeyDown(e) {
			t.Errorf("it took %+v", e)
		}
	}
	for _, e := range []input.KeyEvent{
		{Key: "r"}, {Key: "Z", Command: true, Shift: true}, {Key: "я", Code: "KeyZ", Command: true},
		{Key: "[", Code: "Digit5", Alt: true}, {Key: "Tab", Shift: true},
	} {
		l.KeyDown(e)
	}
	l.expect(t, "r, ctrl+y, ctrl+z, [, shift+tab")
}

func TestNoKeyStaysDownAfterCmd(t *testing.T) {
	l := newListener()
	l.KeyDown(input.KeyEvent{Key: "ArrowLeft"})
	l.KeyDown(input.KeyEvent{Key: "ArrowLeft"}) // it repeats
	held := l.Poll().Arrows
	l.KeyDown(input.KeyEvent{Key: "Meta", Command: true})
	l.KeyDown(input.KeyEvent{Key: "ArrowUp", Command: true})
	l.KeyUp("Meta")
	if after := l.Poll().Arrows; held != at(-1) || after != at(0) {
		t.Errorf("the arrows are %v, and then %v", held, after)
	}
}
