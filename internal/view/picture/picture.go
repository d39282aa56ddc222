// Package picture draws a run with no window, for PNGs and GIFs.
package picture

import (
	"image"
	"image/png"
	"io"

	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/sprites"
)

// The size of a GIF or a PNG.
const (
	Width  = 800
	Height = 600
)

// Picture draws a run on the CPU, with its charts and a caption.
type Picture struct {
	canvas *sprites.CPU
	view   view.View
}

// Subject is what a picture shows.
type Subject struct {
	Run  mode.Run
	Area image.Rectangle // of the map
	// Focus is the part of the map to show, in map units, or nil for all of the area.
	Focus *sprites.Rect
}

func (s Subject) camera(frame sprites.Rect) view.Camera {
	if s.Focus == nil {
		return view.Fit(s.Area, frame)
	}
	zoom := min(frame.W/s.Focus.W, frame.H/s.Focus.H, view.MaxZoom)
	return view.Camera{Origin: frame.Centre().Sub(s.Focus.Centre().Mul(zoom)), Zoom: zoom}
}

// New returns a blank picture.
func New() *Picture {
	return &Picture{canvas: sprites.NewCPU(Width, Height), view: view.View{Painter: sprites.NewPainter()}}
}

// Draw paints the run as it is now. The image is reused by the next call.
func (p *Picture) Draw(subject Subject) *image.RGBA {
	v := &p.view
	report := subject.Run.Report()
	frame := sprites.Rect{W: Width, H: Height}
	v.Begin(p.canvas, frame, 1)
	v.Fill(frame, sprites.Backdrop)
	p.drawCaption(frame.CutBottom(40), report)
	if len(report.Charts) > 0 {
		p.drawCharts(frame.CutBottom(view.ChartHeight-16), report.Charts[:min(len(report.Charts), 3)])
	}
	v.Panels = mode.PanelsOf(subject.Run, frame, subject.Area)
	v.Camera = subject.camera(frame.Inset(view.FlagRoom, view.FlagRoom))
	if v.Panels != nil {
		v.Camera = subject.camera(v.Panels[0])
	}
	v.Within(frame, func() { subject.Run.Draw(v) })
	return p.canvas.Image
}

// drawCaption writes the headline, and as many figures as fit. With none, it writes the rest of the verdict.
func (p *Picture) drawCaption(bar sprites.Rect, report view.Report) {
	v := &p.view
	v.Fill(bar, sprites.Panel)
	bar = bar.Inset(14, 0)
	v.Sprite(sprites.Disc, bar.CutLeft(10).Centre(), 9, report.Tone.Color())
	bar.CutLeft(9)
	headline := bar.CutLeft(min(bar.W, v.Width(report.Headline, sprites.Heading)+20))
	v.Text(report.Headline, headline, sprites.Heading, sprites.Left, sprites.Ink)
	if len(report.Figures) == 0 {
		v.Text(report.Detail, bar, sprites.Small, sprites.Left, sprites.Muted)
	}
	for _, f := range report.Figures {
		text := f.Label + " " + f.Value
		width := v.Width(text, sprites.Small)
		if f.Label != view.TimeLabel && f.Value != view.Pending && width < bar.W {
			v.Text(text, bar.CutLeft(width+16), sprites.Small, sprites.Left, sprites.Muted)
		}
	}
}

func (p *Picture) drawCharts(strip sprites.Rect, charts []view.Chart) {
	p.view.Fill(strip, sprites.Panel)
	for i, chart := range charts {
		chart.Draw(p.view.Painter, strip.Inset(14, 2).Column(i, len(charts), 18))
	}
}

// WritePNG saves the run as it is now.
func WritePNG(w io.Writer, subject Subject) error { return png.Encode(w, New().Draw(subject)) }
