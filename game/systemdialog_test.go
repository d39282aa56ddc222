package game

import (
	"context"
	"errors"
	"os"
	"testing"

	"pathlab/game/ui"
)

// scriptedDesktop has a system dialog that gives the next of some answers, or no dialog if there are none.
type scriptedDesktop struct {
	Desktop
	answers chan []string
}

func (d scriptedDesktop) Dialog(ctx context.Context, _ string, _ bool) ([]string, error) {
	if d.answers == nil {
		return nil, errors.New("there is no dialog")
	}
	select {
	case paths := <-d.answers:
		return paths, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func newDesktopUser(t *testing.T, answers chan []string) *user {
	t.Chdir(t.TempDir())
	u := newUser(t)
	u.files.host = scriptedDesktop{answers: answers}
	return u
}

func TestTheSystemsDialogSavesOpensAndCanBeLeft(t *testing.T) {
	answers := make(chan []string, 1)
	u := newDesktopUser(t, answers)
	u.drop("field.toml", field)
	answers <- []string{"mine"}
	u.press("ctrl+s")
	if _, err := os.Stat("mine.toml"); err != nil {
		t.Fatal(err)
	}
	u.press("n")
	answers <- []string{"mine.toml"}
	u.press("ctrl+o")
	u.finish()
	u.expect(u.Title(), "Cost 2")

	answers <- nil // the user cancels there
	u.press("ctrl+o")
	u.tick(ui.Input{Keys: []ui.Key{"ctrl+o"}})
	u.press(ui.Escape) // or here
	if len(u.overlays.dialogs) > 0 {
		t.Errorf("%T is still open", u.overlays.dialogs[0])
	}
}
