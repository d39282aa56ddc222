package input

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// Page gathers a browser's events. Places are in the units of the scenes.
type Page struct {
	// Deliver is given each press, release and key at once. The rest waits for [Page.Poll].
	Deliver func(ui.Input)

	now     ui.Input // the pointer and its button, and the pan and the wheel since the last poll
	panning bool
	arrows  []sprites.Point

	fingers []finger
	waiting int  // ticks until a finger's press is delivered
	pinched bool // until every finger has lifted
}

type finger struct {
	id int
	at sprites.Point
}

// patience is the ticks for which a finger's press waits for a second finger, so that a pinch does not paint.
const patience = 5

// Poll returns the input of a tick.
func (p *Page) Poll() ui.Input {
	if p.waiting == 1 {
		p.press()
	}
	p.waiting = max(0, p.waiting-1)
	if len(p.fingers) == 1 && p.now.Down {
		p.now.Pointer = p.fingers[0].at
	}
	in := p.now
	in.Wheel = max(-mostNotches, min(in.Wheel, mostNotches))
	for _, arrow := range p.arrows {
		in.Arrows = in.Arrows.Add(arrow)
	}
	p.now.Pan = sprites.Point{}
	p.now.Wheel = 0
	return in
}

// deliver adds the pointer to an event.
func (p *Page) deliver(in ui.Input) {
	in.Pointer = p.now.Pointer
	in.Finger = p.now.Finger
	in.Down = p.now.Down
	p.Deliver(in)
}

func (p *Page) press() {
	p.waiting = 0
	p.now.Down = true
	p.deliver(ui.Input{Pressed: true})
}

// release first delivers the last move, which no tick may have seen.
func (p *Page) release() {
	if p.now.Down {
		p.deliver(ui.Input{})
		p.now.Down = false
		p.deliver(ui.Input{Released: true})
	}
}

// Mouse takes the mouse's place, and which of its buttons are held: the left one, or one that pans.
func (p *Page) Mouse(at sprites.Point, left, pans bool) {
	if pans && p.panning {
		p.now.Pan = p.now.Pan.Add(at.Sub(p.now.Pointer))
	}
	p.panning = pans
	p.now.Pointer = at
	p.now.Finger = false
	if left && !p.now.Down {
		p.press()
	} else if !left {
		p.release()
	}
}

// Wheel takes some notches.
func (p *Page) Wheel(notches float64) { p.now.Wheel += notches }

// FingerDown takes a new finger. One is the left button, and two pan and zoom.
func (p *Page) FingerDown(id int, at sprites.Point) {
	p.fingers = append(p.fingers, finger{id: id, at: at})
	p.now.Finger = true
	if len(p.fingers) == 1 {
		p.now.Pointer = at
		p.waiting = patience
		return
	}
	p.abandon()
	p.pinched = true
	p.now.Pointer, _ = p.span()
}

// abandon ends a press without a click.
func (p *Page) abandon() {
	p.waiting = 0
	if p.now.Down {
		p.now.Down = false
		p.Deliver(ui.Input{Pointer: p.now.Pointer, Finger: true, Cancelled: true})
	}
}

// span returns the middle of the first two fingers, and how far apart they are.
func (p *Page) span() (middle sprites.Point, spread float64) {
	a, b := p.fingers[0].at, p.fingers[1].at
	return a.Toward(b, 0.5), max(1, a.Sub(b).Length())
}

func (p *Page) indexOf(id int) int {
	return slices.IndexFunc(p.fingers, func(f finger) bool { return f.id == id })
}

// FingerMove takes a finger's new place.
func (p *Page) FingerMove(id int, at sprites.Point) {
	i := p.indexOf(id)
	if i < 0 {
		return
	}
	if len(p.fingers) == 1 {
		p.fingers[i].at = at
		return
	}
	middleBefore, spreadBefore := p.span()
	p.fingers[i].at = at
	middle, spread := p.span()
	p.now.Pointer = middle
	p.now.Pan = p.now.Pan.Add(middle.Sub(middleBefore))
	p.now.Wheel += math.Log(spread/spreadBefore) / math.Log(ZoomPerNotch)
}

// FingerUp takes a finger that has lifted, or that the system has taken over, which is no tap.
func (p *Page) FingerUp(id int, cancelled bool) {
	i := p.indexOf(id)
	if i < 0 {
		return
	}
	if cancelled {
		p.abandon()
	} else if !p.pinched {
		if p.waiting > 0 {
			p.press()
		}
		p.now.Pointer = p.fingers[i].at
		p.release()
	}
	p.fingers = slices.Delete(p.fingers, i, i+1)
	p.pinched = p.pinched && len(p.fingers) > 0
}

// Text takes what a field now holds.
func (p *Page) Text(text string) { p.deliver(ui.Input{Text: &text}) }

// KeyEvent is a key as a browser reports it.
type KeyEvent struct {
	// Key is what it types, or a name such as "Enter". Code is its place on the keyboard, such as "KeyZ".
	Key, Code string
	// Command is Ctrl or Cmd, but not AltGr.
	Command, Alt, Shift bool
}

// ownShortcuts are those that the page takes from the browser.
var ownShortcuts = []ui.Key{"ctrl+z", "ctrl+y", "ctrl+o", "ctrl+s"}

// KeyDown takes a key, and reports whether it is Pathlab's. Any other is left to the browser.
func (p *Page) KeyDown(e KeyEvent) (taken bool) {
	key := ui.Key(e.Key)
	named := slices.IndexFunc(namedKeys, func(n namedKey) bool { return n.browser == e.Key })
	switch {
	case e.Command:
		p.ForgetKeys() // on a Mac, no release is reported while Cmd is held
		letter := e.Key
		if len(letter) != 1 { // not a Latin layout
			letter = strings.TrimPrefix(e.Code, "Key")
		}
		key = ui.Shortcut(letter, e.Shift)
		taken = slices.Contains(ownShortcuts, key)
	case named >= 0 && !e.Alt:
		if arrow := namedKeys[named].arrow; !slices.Contains(p.arrows, arrow) {
			p.arrows = append(p.arrows, arrow)
		}
		key = namedKeys[named].with(e.Shift)
		taken = true
	default:
		plainLetter := len(e.Key) == 1 && strings.HasPrefix(e.Code, "Key") // with Alt, one opens a browser's menu
		taken = utf8.RuneCountInString(e.Key) == 1 && (!e.Alt || !plainLetter)
	}
	if taken {
		p.deliver(ui.Input{Keys: []ui.Key{key}})
	}
	return taken
}

// KeyUp takes the release of a key.
func (p *Page) KeyUp(key string) {
	for _, named := range namedKeys {
		if named.browser == key {
			p.arrows = slices.DeleteFunc(p.arrows, func(held sprites.Point) bool { return held == named.arrow })
		}
	}
}

// ForgetKeys lets go of the held keys, whose release the page may never hear of.
func (p *Page) ForgetKeys() { p.arrows = nil }
