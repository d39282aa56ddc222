package game

import (
	"syscall/js"

	"pathlab/game/input"
	"pathlab/game/ui"
	"pathlab/sprites"
)

// pageSource hears the page's events from input.js, and gives them to the scenes while their handlers still run.
type pageSource struct {
	app  *App
	page input.Page
	// An event can come while a step of the engine waits for something. It then waits in turn.
	stepping bool
	queued   []ui.Input
	edit     ui.Edit // the field that the page's own text control covers
}

func newSource(app *App) source {
	s := &pageSource{app: app}
	s.page.Deliver = s.deliver
	page().Set("listener", js.FuncOf(func(_ js.Value, args []js.Value) any { return s.hear(args[0]) }))
	return s
}

func (s *pageSource) deliver(in ui.Input) {
	if s.stepping {
		s.queued = append(s.queued, in)
		return
	}
	s.during(func() { s.app.Handle(in) })
}

func (s *pageSource) during(step func()) {
	s.stepping = true
	step()
	s.stepping = false
	s.coverField()
}

func (s *pageSource) poll() ui.Input {
	in := s.page.Poll()
	for len(s.queued) > 0 {
		next := s.queued[0]
		s.queued = s.queued[1:]
		s.app.Handle(next)
	}
	return in
}

// pointsPerUnit converts from the scenes' units to the page's.
func (s *pageSource) pointsPerUnit() float64 {
	return js.Global().Get("document").Get("body").Get("clientWidth").Float() / s.app.ui.Bounds.W
}

// hear takes one event, and reports whether the browser should leave it alone.
func (s *pageSource) hear(event js.Value) (taken bool) {
	at := func() sprites.Point {
		return sprites.Pt(event.Get("x").Float(), event.Get("y").Float()).Mul(1 / s.pointsPerUnit())
	}
	switch kind := event.Get("kind").String(); kind {
	case "mouse":
		s.page.Mouse(at(), event.Get("left").Bool(), event.Get("pans").Bool())
	case "wheel":
		s.page.Wheel(event.Get("notches").Float())
	case "pointerdown":
		s.page.FingerDown(event.Get("id").Int(), at())
	case "pointermove":
		s.page.FingerMove(event.Get("id").Int(), at())
	case "pointerup", "pointercancel":
		s.page.FingerUp(event.Get("id").Int(), kind == "pointercancel")
	case "text":
		s.page.Text(event.Get("text").String())
	case "keydown":
		return s.hearKey(event)
	case "keyup":
		s.page.KeyUp(event.Get("key").String())
	case "blur":
		s.page.ForgetKeys()
	}
	return true
}

func (s *pageSource) hearKey(event js.Value) (taken bool) {
	key := input.KeyEvent{
		Key:     event.Get("key").String(),
		Code:    event.Get("code").String(),
		Command: event.Get("command").Bool(),
		Alt:     event.Get("alt").Bool(),
		Shift:   event.Get("shift").Bool(),
	}
	taken = s.page.KeyDown(key)
	if key.Key == "Tab" { // past the last control, it goes on to the browser's own
		return taken && s.app.ui.Focused() != ""
	}
	return taken
}

// coverField has the page lay its own text control over the field being edited. That brings a phone's keyboard,
// and the selecting and pasting that the user knows.
func (s *pageSource) coverField() {
	var edit ui.Edit
	if editing := s.app.ui.Editing(); editing != nil {
		edit = *editing
	}
	begins := edit.Name != s.edit.Name
	if !begins && edit.Box == s.edit.Box {
		return
	}
	s.edit = edit
	if edit.Name == "" {
		page().Call("endEdit")
		return
	}
	k := s.pointsPerUnit()
	box := edit.Box
	page().Call("placeEdit", box.X*k, box.Y*k, box.W*k, box.H*k, sprites.Body.Size*k, edit.Align == sprites.Right)
	if begins {
		page().Call("beginEdit", edit.Name, edit.Text)
	}
}
