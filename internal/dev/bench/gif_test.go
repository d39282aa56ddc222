package bench

import (
	"image"
	"image/gif"
	"io"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/record"
)

func startRun(b *testing.B, command string, values setting.Values) (mode.Run, *mode.World) {
	session := mode.NewSession(gridtest.Must(catalog.Find(command)))
	if session.Settings().Apply(values) != nil || session.World.Load(nil, func() {}) != nil {
		b.Fatal("bad settings", values)
	}
	run := gridtest.Must(session.Mode.Start(session.World, true))
	b.Cleanup(run.Close)
	return run, session.World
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
			run, world := startRun(b, "plan", setting.Values{"seed": "77"})
			picture := mode.NewPicture()
			b.ReportAllocs()
			for b.Loop() {
				if run.Advance(1.0/record.FramesPerSecond, mode.Slice{}) != nil || encode(picture.Draw(run, world, nil)) != nil {
					b.Fatal("recording failed")
				}
				if timeline, ok := run.(mode.Timeline); ok && run.Status().Done {
					timeline.Seek(0)
				}
			}
		})
	}
}
