package game

import (
	"fmt"

	"pathlab/internal/link"
	"pathlab/internal/mode"
)

// OpenLink restores the setup in a link's fragment. A bad link leaves the default view, with a message.
func (a *App) OpenLink(fragment string) {
	a.load(func(pause func()) error {
		setup, err := link.Decode(fragment)
		if err == nil {
			err = a.openSetup(setup, "the link", pause)
		}
		if err != nil {
			return fmt.Errorf("this link cannot be opened: %w", err)
		}
		return nil
	})
}

func (a *App) share() {
	fragment := link.Encode(a.bench.Session)
	if len(fragment) > link.MaxShared {
		a.say(mode.Failure, "This map is too detailed for a link. Save the setup and send that file instead.")
	} else if page, ok := a.host.(Page); ok {
		page.Share(fragment)
		a.say(mode.Success, "Copied a link to this setup. It is in the address bar too.")
	}
}

// memento tells whether the setup has changed, without encoding it.
type memento struct {
	bench    *workbench
	problem  problem
	settings string
}

// remember lets a page keep the setup across a reload. It waits for the end of a drag.
func (a *App) remember() {
	page, ok := a.host.(Page)
	if !ok || a.input.Down || !a.loading.Done() {
		return
	}
	if now := (memento{a.bench, a.bench.currentProblem(), fmt.Sprint(a.bench.Mode.Settings().Values())}); now != a.remembered {
		a.remembered = now
		page.Remember(link.Encode(a.bench.Session))
	}
}
