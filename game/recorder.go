package game

import (
	"io"

	"pathlab/internal/mode"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view/record"
)

// recorder streams what the run shows into a GIF.
type recorder struct {
	name    string
	draft   safefile.Draft
	gif     *record.GIF
	picture *mode.Picture
	seconds float64
	frames  int
}

func (a *App) toggleRecording() {
	if a.recorder != nil {
		a.report(a.finishRecording())
		return
	}
	name := a.host.FreshName("pathlab-"+a.bench.Kind.Name(), ".gif")
	draft, err := a.host.Create(name)
	if a.report(err); err == nil {
		a.recorder = &recorder{name: name, draft: draft, gif: record.NewGIF(draft), picture: mode.NewPicture()}
		a.capture(0)
	}
}

// capture adds the frames that have fallen due.
func (a *App) capture(seconds float64) {
	r, b := a.recorder, a.bench
	if r == nil {
		return
	}
	a.wake()
	r.seconds += seconds
	due := int(r.seconds*record.FramesPerSecond) + 1
	if b.run == nil || r.frames >= due {
		r.frames = due
		return
	}
	frame := r.picture.Draw(b.run, b.World, b.board.camera.focus(b.frame))
	for ; r.frames < due; r.frames++ {
		if err := r.gif.Add(frame); err != nil {
			r.draft.Discard()
			a.recorder = nil
			a.report(err)
			return
		}
	}
}

func (a *App) finishRecording() error {
	r := a.recorder
	a.recorder = nil
	err := safefile.Complete(r.draft, func(io.Writer) error { return r.gif.Close() })
	if err == nil {
		a.say(mode.Success, "Saved "+r.name)
	}
	return err
}
