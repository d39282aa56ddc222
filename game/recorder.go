package game

import (
	"io"

	"pathlab/internal/store/safefile"
	"pathlab/internal/view"
	"pathlab/internal/view/picture"
	"pathlab/internal/view/record"
)

// recorder streams what the run shows into a GIF.
type recorder struct {
	name    string
	draft   safefile.Draft
	gif     *record.GIF
	picture *picture.Picture
	seconds float64
	frames  int
	// untilDone says that it began with the run, and ends with it.
	untilDone bool
}

// toggleRecording records what is on show from now on. Of a finished run, it records the whole.
func (f *files) toggleRecording() {
	switch tab := f.space.Current; {
	case f.recorder != nil:
		f.overlays.Report(f.finishRecording())
	case tab.Run() != nil && tab.Status().Done:
		tab.Replay(func() { f.beginRecording(true) })
	default:
		f.beginRecording(false)
	}
}

func (f *files) beginRecording(untilDone bool) {
	name := f.host.FreshName("pathlab-"+f.space.Current.Kind.Mode(), ".gif")
	draft, err := f.host.Create(name)
	if err != nil {
		f.overlays.Report(err)
		return
	}
	f.recorder = &recorder{name: name, draft: draft, gif: record.NewGIF(draft), picture: picture.New()}
	f.recorder.untilDone = untilDone
	f.capture(0)
}

// capture adds the frames that have fallen due.
func (f *files) capture(seconds float64) {
	if f.recorder == nil {
		return
	}
	f.overlays.wake()
	if err := f.recorder.advance(seconds, f.subject()); err != nil {
		f.recorder.draft.Discard()
		f.recorder = nil
		f.overlays.Report(err)
	} else if f.recorder.untilDone && seconds > 0 && f.space.Current.Status().Finished() {
		f.overlays.Report(f.finishRecording())
	}
}

func (r *recorder) advance(seconds float64, subject picture.Subject) error {
	r.seconds += seconds
	due := int(r.seconds*record.FramesPerSecond) + 1
	if r.untilDone && subject.Run != nil && subject.Run.Status().Finished() {
		due = max(due, r.frames+1) // the result must be in it
	}
	if subject.Run == nil || r.frames >= due {
		r.frames = due
		return nil
	}
	frame := r.picture.Draw(subject)
	for ; r.frames < due; r.frames++ {
		if err := r.gif.Add(frame); err != nil {
			return err
		}
	}
	return nil
}

// finishRecording saves the GIF, if one is being recorded.
func (f *files) finishRecording() error {
	r := f.recorder
	if r == nil {
		return nil
	}
	f.recorder = nil
	if err := safefile.Complete(r.draft, func(io.Writer) error { return r.gif.Close() }); err != nil {
		return err
	}
	f.overlays.Say(view.Success, "Saved "+r.name)
	return nil
}
