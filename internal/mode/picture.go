package mode

import (
	"image"
	"image/png"
	"io"
	"math"

	"pathlab/internal/view/record"
	"pathlab/sprites"
)

// The size of a GIF or a PNG.
const (
	PictureWidth  = 800
	PictureHeight = 600
)

// Picture draws a run on the CPU, with its charts and a caption.
type Picture struct {
	canvas *sprites.CPU
	view   View
}

// NewPicture returns a blank picture.
func NewPicture() *Picture {
	return &Picture{canvas: sprites.NewCPU(PictureWidth, PictureHeight), view: View{Painter: sprites.NewPainter()}}
}

// Draw paints the run as it is now. It shows the part of the map, in map units, that focus covers,
// or all of it if focus is nil. The image is valid until the next call.
func (p *Picture) Draw(run Run, w *World, focus *sprites.Rect) *image.RGBA {
	v, report := &p.view, run.Report()
	frame := sprites.Rect{W: PictureWidth, H: PictureHeight}
	v.Begin(p.canvas, frame, 1)
	v.Fill(frame, sprites.Backdrop)
	caption := frame.CutBottom(40)
	v.Fill(caption, sprites.Panel)
	caption = caption.Inset(14, 0)
	v.Sprite(sprites.Disc, caption.CutLeft(10).Centre(), 9, report.Tone.Color())
	caption.CutLeft(9)
	v.Text(report.Headline, caption.CutLeft(min(caption.W, v.Width(report.Headline, sprites.Heading)+20)), sprites.Heading, sprites.Left, sprites.Ink)
	for _, f := range report.Figures {
		if text := f.Label + " " + f.Value; f.Label != TimeLabel && f.Value != "…" && v.Width(text, sprites.Small) < caption.W {
			v.Text(text, caption.CutLeft(v.Width(text, sprites.Small)+16), sprites.Small, sprites.Left, sprites.Muted)
		}
	}
	if charts := report.Charts[:min(len(report.Charts), 3)]; len(charts) > 0 {
		strip := frame.CutBottom(ChartHeight - 16)
		v.Fill(strip, sprites.Panel)
		for i, chart := range charts {
			chart.Draw(v.Painter, strip.Inset(14, 2).Column(i, len(charts), 18))
		}
	}
	v.Camera = Fit(w.Grid.Size, frame.Inset(10, 10))
	if focus != nil {
		v.Zoom = min(frame.W/focus.W, frame.H/focus.H, MaxZoom)
		v.Origin = frame.Centre().Sub(focus.Centre().Mul(v.Zoom))
	}
	v.Within(frame, func() { run.Draw(v) })
	return p.canvas.Image
}

// TimeLabel names the figure that a picture leaves out, so that a seed fixes the picture too.
const TimeLabel = "Computed in"

// WritePNG saves the run as it is now.
func WritePNG(out io.Writer, run Run, w *World, focus *sprites.Rect) error {
	return png.Encode(out, NewPicture().Draw(run, w, focus))
}

// Film paces a run for a GIF that is made with no window.
type Film struct {
	phase   string
	inPhase float64
}

// Next returns the playing time of the next frame. A phase that goes on for long plays ever faster,
// so that any run makes a GIF of reasonable length.
func (f *Film) Next(status Status) float64 {
	const steady, doubling, frame = 12, 0.7, 1.0 / record.FramesPerSecond
	if f.inPhase += frame; status.Phase != f.phase {
		f.phase, f.inPhase = status.Phase, 0
	}
	return min(frame*math.Exp2(max(0, f.inPhase-steady)/doubling), FlatOut)
}

// Quickening is a pace that starts slowly enough to follow and then grows in proportion to the
// work done, so that a job a thousand times larger takes only a few seconds longer to show.
type Quickening struct {
	Initial float64 // units a second
	Growth  float64 // a second
}

// Work returns the units shown by a time.
func (q Quickening) Work(seconds float64) float64 {
	return q.Initial / q.Growth * math.Expm1(min(q.Growth*seconds, 35))
}

// Seconds is the inverse of [Quickening.Work].
func (q Quickening) Seconds(work float64) float64 {
	return math.Log1p(work*q.Growth/q.Initial) / q.Growth
}
