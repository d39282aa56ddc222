package maps

import (
	"cmp"
	"fmt"
	"math"

	"pathlab/sim/grid"
)

// Frame places a map's pixels in the world, as ROS does.
//
// In pixels, x runs right and y down from the top-left corner, pixel (i, j) covers i to i+1 and j to j+1, and headings
// turn clockwise. In metres, y runs up and headings turn anticlockwise. All angles are in radians from the x axis.
// The conversions need a frame that passes [Frame.Check].
type Frame struct {
	Resolution float64 // metres to a pixel's side
	X, Y       float64 // where the map's bottom-left corner is, in metres
	Yaw        float64 // how far the map is turned about that corner, anticlockwise
}

// Check refuses a frame that cannot place a map.
func (f Frame) Check() error {
	if !isFinite(f.Resolution) || f.Resolution <= 0 {
		return fmt.Errorf("the resolution must be above 0 metres a pixel, such as 0.05, not %v", f.Resolution)
	}
	if !isFinite(f.X) || !isFinite(f.Y) || !isFinite(f.Yaw) {
		return fmt.Errorf("the origin must be three finite numbers, not [%v, %v, %v]", f.X, f.Y, f.Yaw)
	}
	return nil
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// ToMetres converts a point in pixels, on a map that is height pixels high.
func (f Frame) ToMetres(x, y float64, height int) (worldX, worldY float64) {
	right := x * f.Resolution
	up := (float64(height) - y) * f.Resolution
	dx, dy := turn(right, up, f.Yaw)
	return f.X + dx, f.Y + dy
}

// ToPixels is the inverse of [Frame.ToMetres]. The point may be off the map. Round it down to get its pixel.
func (f Frame) ToPixels(worldX, worldY float64, height int) (x, y float64) {
	right, up := turn(worldX-f.X, worldY-f.Y, -f.Yaw)
	return right / f.Resolution, float64(height) - up/f.Resolution
}

// turn rotates a vector anticlockwise. The conversions stop some processors from fusing a product with a sum,
// which would round differently.
func turn(x, y, angle float64) (turnedX, turnedY float64) {
	sin, cos := math.Sincos(angle)
	return float64(x*cos) - float64(y*sin), float64(x*sin) + float64(y*cos)
}

// HeadingToWorld converts a heading on the screen to one in the world, from −π to π.
func (f Frame) HeadingToWorld(onScreen float64) float64 {
	return math.Remainder(f.Yaw-onScreen, 2*math.Pi)
}

// HeadingToScreen converts a heading in the world to one on the screen, from −π to π.
func (f Frame) HeadingToScreen(inWorld float64) float64 {
	return f.HeadingToWorld(inWorld) // a reflection is its own inverse
}

// Rescale returns the frame of the same ground after [Rescale] has taken its map from one size to another.
// A frame's pixels are square, so the new size must keep the map's proportions, to within a pixel.
func (f Frame) Rescale(from, to grid.Size) (Frame, error) {
	if err := cmp.Or(f.Check(), from.Check(), to.Check()); err != nil {
		return Frame{}, err
	}
	factor := float64(to.W) / float64(from.W)
	if from.H > from.W { // rounding has changed the longer side by the smaller share
		factor = float64(to.H) / float64(from.H)
	}
	width := float64(float64(from.W) * factor)
	height := float64(float64(from.H) * factor)
	if math.Abs(width-float64(to.W)) >= 1 || math.Abs(height-float64(to.H)) >= 1 {
		fitting := grid.Size{W: max(1, int(math.Round(width))), H: max(1, int(math.Round(height)))}
		if fitting.Check() != nil {
			fitting = from
		}
		const stretched = "a map with a scale must keep its proportions, and %v would stretch %v; use a size such as %v"
		return Frame{}, fmt.Errorf(stretched, to, from, fitting)
	}
	f.Resolution /= factor
	return f, nil
}
