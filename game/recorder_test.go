package game

import (
	"bytes"
	"image/gif"
	"testing"

	"pathlab/game/ui"
	"pathlab/internal/dev/gridtest"
)

func TestAGIFOfAFinishedRunHoldsAllOfItAndEndsByItself(t *testing.T) {
	for key, name := range map[ui.Key]string{"1": "pathlab-plan.gif", "2": "pathlab-swarm.gif"} {
		u := newUser(t)
		u.drop("field.toml", field)
		u.press(key)
		u.finish()
		u.tab().Speed = 2
		u.press("g")
		u.until("the GIF", func() bool { return u.saved[name] != nil })
		frames := gridtest.Must(gif.DecodeAll(bytes.NewReader(u.saved[name]))).Image
		if len(frames) < 5 || !u.tab().Status().Done {
			t.Errorf("%s has %d frames", name, len(frames))
		}
	}
}
