package sprites

import (
	"bytes"
	"image"
	"math"
	"testing"
)

const black Color = 0x000000FF

// blackPicture returns a painter that has begun on a black square.
func blackPicture(side int) (*Painter, *CPU) {
	p := NewPainter()
	canvas := NewCPU(side, side)
	p.Begin(canvas, Rect{W: float64(side), H: float64(side)}, 1)
	p.Fill(p.Clip(), black)
	return p, canvas
}

// whiteArea is how many pixels' worth of white a black picture holds.
func whiteArea(img *image.RGBA) float64 {
	area := 0.0
	for i := 0; i < len(img.Pix); i += 4 {
		area += float64(img.Pix[i]) / 0xFF
	}
	return area
}

func TestShapesCoverTheirAreas(t *testing.T) {
	box := Rect{X: 10, Y: 10, W: 40, H: 30}
	for name, c := range map[string]struct {
		draw func(p *Painter)
		area float64
	}{
		"fill":            {area: 1200, draw: func(p *Painter) { p.Fill(box, White) }},
		"half fill":       {area: 600, draw: func(p *Painter) { p.Fill(box, White.Fade(0.5)) }},
		"round":           {area: 800 + 100*math.Pi, draw: func(p *Painter) { p.Round(box, 10, White) }},
		"negative radius": {area: 1200, draw: func(p *Painter) { p.Round(box, -3, White) }},
		"fillet":          {area: 400 - 100*math.Pi, draw: func(p *Painter) { p.Fillet(box, 2, 20, White) }},
		"line":            {area: 200, draw: func(p *Painter) { p.Line(box.Min(), box.Max(), 4, White) }},
		"disc":            {area: 400 * math.Pi, draw: func(p *Painter) { p.Sprite(Disc, Pt(30, 30), 40, White) }},
		"clipped": {area: 1200, draw: func(p *Painter) {
			p.Within(box, func() { p.Fill(Rect{W: 60, H: 60}, White) })
		}},
	} {
		p, canvas := blackPicture(60)
		c.draw(p)
		got := whiteArea(canvas.Image)
		if math.Abs(got/c.area-1) > 0.03 {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, got, c.area)
		}
	}
}

func TestEveryArtDrawsSomething(t *testing.T) {
	for art := NoArt + 1; art < artCount; art++ {
		p, canvas := blackPicture(24)
		p.Sprite(art, Pt(12, 12), 24, White)
		if whiteArea(canvas.Image) == 0 {
			t.Errorf("art %d is blank", art)
		}
	}
}

func TestWhatCannotBeDrawnIsPassedOver(t *testing.T) {
	p, canvas := blackPicture(8)
	before := bytes.Clone(canvas.Image.Pix)
	var layer Layer
	layer.Renew(-1, 4)
	p.Stretch(&layer, p.Clip())
	p.Sprite(-1, Pt(4, 4), 8, White)
	p.Sprite(artCount, Pt(4, 4), 8, White)
	p.Text("A", Rect{X: math.NaN(), W: 20, H: 8}, Body, Left, 0)
	if !bytes.Equal(canvas.Image.Pix, before) {
		t.Error("something was drawn")
	}
	if !NewCPU(-3, 4).Image.Rect.Empty() || Icon(-3).Rect != image.Rect(0, 0, 1, 1) {
		t.Error("a negative size was taken as a positive one")
	}
}

func TestZoomingAndResizingDoNotFillMemory(t *testing.T) {
	p, canvas := blackPicture(8)
	bounds := p.Clip()
	for step := range 200 {
		p.Begin(canvas, bounds, 1+float64(step)/1000)
		p.Text("A*", bounds, Body, Left, White)
		p.Sprite(AgentBody, bounds.Centre(), float64(250+step)/p.Scale, White)
	}
	kept := 0
	for _, sprite := range p.sprites.all {
		kept += len(sprite.Pix)
	}
	if len(p.faces) > 100 || kept > 40<<20 {
		t.Errorf("kept %d faces and %d bytes of sprites", len(p.faces), kept)
	}
}
