package game

import (
	"pathlab/game/ui"
	"pathlab/sprites"
)

// These methods let a script find its way around the scenes, as the tests of the built program do.

// Locate returns the middle of the widget with that name, in device pixels, so that a script can press it.
func (a *App) Locate(name string) (sprites.Point, bool) {
	a.Draw(sprites.Blank{})
	place := a.ui.Places[name]
	return place.Centre().Mul(a.scale), place.W > 0 && place.H > 0
}

// Tap is a click at a place in device pixels, for a script. It returns once whatever that loads is there.
func (a *App) Tap(at sprites.Point) {
	a.Update(ui.Input{Pointer: at.Mul(1 / a.scale), Pressed: true, Released: true})
	a.overlays.Report(a.space.FinishLoading())
}

// Swipe is a finger's drag between places in device pixels, for a script.
func (a *App) Swipe(from, to sprites.Point) {
	from, to = from.Mul(1/a.scale), to.Mul(1/a.scale)
	a.Handle(ui.Input{Pointer: from, Finger: true, Down: true, Pressed: true})
	for range 10 { // it rests, so that nothing coasts on
		a.Handle(ui.Input{Pointer: to, Finger: true, Down: true})
	}
	a.Handle(ui.Input{Pointer: to, Finger: true, Released: true})
}

// WayTo returns a place in the area that a control scrolls in, and how far up it must scroll to be in view.
// Both are in device pixels.
func (a *App) WayTo(name string) (at sprites.Point, by float64) {
	a.Draw(sprites.Blank{})
	area, by := a.ui.Hidden(name)
	return area.Centre().Mul(a.scale), by * a.scale
}

// LocatePoint is [App.Locate] for a point in map units.
func (a *App) LocatePoint(p sprites.Point) sprites.Point {
	a.Draw(sprites.Blank{})
	return a.workbench.maps.view.Screen(p).Mul(a.scale)
}
