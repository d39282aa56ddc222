package game

import (
	"image"
	"math"

	"pathlab/game/input"
	"pathlab/game/ui"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// camera is the user's view of a map. The zero value keeps the whole map fitted to the frame.
type camera struct {
	view.Camera
	free  bool
	frame sprites.Rect    // in which it last was
	area  image.Rectangle // to fit; it stays through edits, so that the map holds still under the brush
}

func (c *camera) areaOf(tiles *grid.Grid) image.Rectangle {
	if c.area.Empty() {
		c.area = view.Area(tiles)
	}
	return c.area
}

// steer applies the wheel and any pan, and returns the view. A fitted map leaves an inset free around it.
// The view moves with its frame, as from one panel to the next.
func (c *camera) steer(u *ui.UI, frame sprites.Rect, inset float64, tiles *grid.Grid) view.Camera {
	size := tiles.Size
	c.Origin = c.Origin.Add(frame.Centre().Sub(c.frame.Centre()))
	c.frame = frame
	if !c.free {
		c.Camera = view.FitOn(c.areaOf(tiles), frame.Inset(inset, inset), u.Scale)
	}
	if u.Over(frame) && u.In.Wheel != 0 {
		underPointer := c.Unproject(u.In.Pointer)
		whole := view.Fit(image.Rect(0, 0, size.W, size.H), frame.Inset(inset, inset))
		c.Zoom = max(whole.Zoom/2, min(c.Zoom*math.Pow(input.ZoomPerNotch, u.In.Wheel), view.MaxZoom))
		c.Origin = u.In.Pointer.Sub(underPointer.Mul(c.Zoom))
		c.free = true
	}
	if u.Over(frame) {
		c.pan(u.In.Pan)
	}
	// Some of the map always stays in sight.
	const sliver = 40
	c.Origin.X = max(frame.X+sliver-float64(size.W)*c.Zoom, min(c.Origin.X, frame.Max().X-sliver))
	c.Origin.Y = max(frame.Y+sliver-float64(size.H)*c.Zoom, min(c.Origin.Y, frame.Max().Y-sliver))
	return c.Camera
}

func (c *camera) pan(by sprites.Point) {
	c.Origin = c.Origin.Add(by)
	c.free = c.free || by != sprites.Point{}
}

// focus returns what is in the frame, in map units, or nil while the whole map is.
func (c *camera) focus() *sprites.Rect {
	frame := c.frame
	if !c.free {
		return nil
	}
	corner := c.Unproject(frame.Min())
	return &sprites.Rect{X: corner.X, Y: corner.Y, W: frame.W / c.Zoom, H: frame.H / c.Zoom}
}
