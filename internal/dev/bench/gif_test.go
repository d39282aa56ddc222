package bench

import (
	"image"
	"image/gif"
	"io"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/modes/plan"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/internal/view/picture"
	"pathlab/internal/view/record"
)

func startPlan(b *testing.B) picture.Subject {
	s := gridtest.Must(setup.Resolver{}.Resolve(plan.Kind.Schema, setting.Values{"seed": "77"})).Setup
	run := gridtest.Must(plan.Kind.Start(mode.Request{Setup: s, Watched: true}))
	b.Cleanup(run.Close)
	return picture.Subject{Run: run, Area: view.Area(s.Tiles)}
}

// BenchmarkGIF draws and encodes the frames of a search, beside the standard library's encoder.
func BenchmarkGIF(b *testing.B) {
	recorder := record.NewGIF(io.Discard)
	for name, encode := range map[string]func(*image.RGBA) error{
		"streamed": recorder.Add,
		"whole frame": func(frame *image.RGBA) error {
			whole := record.NewGIF(io.Discard)
			_ = whole.Add(frame)
			return whole.Close()
		},
		"dithered": func(frame *image.RGBA) error { return gif.Encode(io.Discard, frame, nil) },
	} {
		b.Run(name, func(b *testing.B) {
			subject := startPlan(b)
			run := subject.Run
			frame := picture.New()
			b.ReportAllocs()
			for b.Loop() {
				if run.Advance(1.0/record.FramesPerSecond, job.Slice{}) != nil || encode(frame.Draw(subject)) != nil {
					b.Fatal("recording failed")
				}
				if timeline, ok := run.(mode.Timeline); ok && run.Status().Done {
					timeline.Seek(0)
				}
			}
		})
	}
}
