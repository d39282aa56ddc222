package serve

import (
	"image"
	"io"
	"sync"

	"pathlab/internal/store/safefile"
	"pathlab/internal/view/record"
)

// recording is the GIF of a session. The zero value records nothing.
// It has a lock because an interruption finishes it from another goroutine.
type recording struct {
	mutex         sync.Mutex
	draft         safefile.Draft
	gif           *record.GIF
	framesPerStep float64
	owed          float64 // the part of a frame that earlier steps have left over
	hasFrames     bool
}

func (r *recording) start(path string, stepSeconds float64) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	safefile.SweepBeside(path)
	draft, err := safefile.Create(path)
	if err != nil {
		return err
	}
	r.draft = draft
	r.gif = record.NewGIF(draft)
	r.framesPerStep = stepSeconds * record.FramesPerSecond
	return nil
}

// due returns how many frames the next step lasts. An episode's first and last moments get one at any speed.
func (r *recording) due(firstOrLast bool) int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.gif == nil {
		return 0
	}
	r.owed += r.framesPerStep
	frames := int(r.owed)
	r.owed -= float64(frames)
	if firstOrLast {
		return max(frames, 1)
	}
	return frames
}

func (r *recording) add(frame *image.RGBA, copies int) (err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for i := 0; i < copies && r.gif != nil && err == nil; i++ {
		r.hasFrames = true
		err = r.gif.Add(frame)
	}
	return err
}

// finish puts the file in place, unless nothing was recorded.
func (r *recording) finish() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	gif := r.gif
	r.gif = nil
	if gif == nil {
		return nil
	}
	if !r.hasFrames {
		r.draft.Discard()
		return nil
	}
	return safefile.Complete(r.draft, func(io.Writer) error { return gif.Close() })
}
