package sprites

import "testing"

func TestZoomingAndResizingDoNotFillMemory(t *testing.T) {
	p, canvas, bounds := NewPainter(), NewCPU(8, 8), Rect{W: 8, H: 8}
	for step := range 200 {
		p.Begin(canvas, bounds, 1+float64(step)/1000)
		p.Text("A*", bounds, Body, Left, White)
		p.Sprite(AgentBody, bounds.Centre(), float64(250+step)/p.Scale, White)
	}
	bytes := 0
	for _, sprite := range p.sprites {
		bytes += len(sprite.Pix)
	}
	if len(p.faces) > 100 || bytes > 40<<20 {
		t.Errorf("kept %d faces and %d bytes of sprites", len(p.faces), bytes)
	}
}
