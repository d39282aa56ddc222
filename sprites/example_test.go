package sprites_test

import (
	"fmt"

	"pathlab/sprites"
)

// Paint a disc with no display, at twice the scale, and read two pixels back.
func Example() {
	canvas := sprites.NewCPU(40, 40)
	bounds := sprites.Rect{W: 20, H: 20}
	p := sprites.NewPainter()
	p.Begin(canvas, bounds, 2)
	p.Fill(bounds, 0x000000FF)
	p.Sprite(sprites.Disc, bounds.Centre(), 16, 0xFF8000FF)
	fmt.Println(canvas.Image.RGBAAt(20, 20), canvas.Image.RGBAAt(1, 1))
	// Output: {255 128 0 255} {0 0 0 255}
}

// A layout is made by cutting strips off a rectangle.
func ExampleRect_CutTop() {
	window := sprites.Rect{W: 800, H: 600}
	toolbar := window.CutTop(40)
	sidebar := window.CutLeft(200)
	fmt.Println(toolbar, sidebar, window)
	// Output: {0 0 800 40} {0 40 200 560} {200 40 600 560}
}
