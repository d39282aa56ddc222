package cli

import (
	"cmp"
	"context"
	"io"
	"time"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view/picture"
	"pathlab/internal/view/record"
)

// playSlice is how long a run works between looks at the progress bar and at Ctrl+C.
const playSlice = 100 * time.Millisecond

// play drives the run to its end. If it is interrupted, the GIF so far is kept.
func (c *modeCommand) play(ctx context.Context, subject picture.Subject, stderr io.Writer) error {
	meter := newMeter(stderr)
	defer meter.clear()
	recording := newRecording(c.outputs, subject)
	run := subject.Run
	for {
		status := run.Status()
		interrupted := ctx.Err() != nil
		if !status.Busy || interrupted {
			if err := recording.addFrame(); err != nil {
				return err
			}
		}
		if status.Finished() || interrupted {
			break
		}
		meter.show(status)
		if err := run.Advance(recording.nextSeconds(status), job.SliceOf(playSlice)); err != nil {
			return err
		}
	}
	if interruptible, ok := run.(mode.Interruptible); ok && ctx.Err() != nil {
		meter.clear()
		note, err := interruptible.Interrupt()
		if err != nil {
			return err
		}
		if note != "" {
			say(stderr, note)
		}
	}
	return cmp.Or(recording.finish(), ctx.Err())
}

// recording is the GIF of a run. A nil recording lets the run go flat out.
type recording struct {
	subject picture.Subject
	draft   safefile.Draft
	gif     *record.GIF
	picture *picture.Picture
	pace    picture.Pace
	speed   float64
}

func newRecording(o *outputs, subject picture.Subject) *recording {
	if o.gif.draft == nil {
		return nil
	}
	return &recording{
		subject: subject,
		draft:   o.gif.draft,
		gif:     record.NewGIF(o.gif.draft),
		picture: picture.New(),
		speed:   o.gifSpeed,
	}
}

func (r *recording) addFrame() error {
	if r == nil {
		return nil
	}
	return r.gif.Add(r.picture.Draw(r.subject))
}

// nextSeconds is the playing time until the next frame. Background work is not recorded.
func (r *recording) nextSeconds(status mode.Status) float64 {
	switch {
	case r == nil:
		return mode.FlatOut
	case status.Busy:
		return 0
	}
	return min(r.speed*r.pace.Next(status), mode.FlatOut)
}

func (r *recording) finish() error {
	if r == nil {
		return nil
	}
	return safefile.Complete(r.draft, func(io.Writer) error { return r.gif.Close() })
}
