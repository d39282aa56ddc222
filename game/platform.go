//go:build !js

package game

import (
	"pathlab/game/input"
	"pathlab/game/ui"
)

const inBrowser = false

// announce has nothing to add to the window's own title.
func announce(_, _ string) {}

// engineSource reads the engine's own input.
type engineSource struct {
	app    *App
	poller input.Poller
}

func newSource(app *App) source { return &engineSource{app: app} }

func (s *engineSource) during(step func()) { step() }
func (s *engineSource) poll() ui.Input     { return s.poller.Poll(s.app.scale) }
