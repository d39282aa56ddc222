package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"pathlab/sprites"
)

const (
	sheetSide = 2048
	solidSide = 4 // the white square in the sheet's corner
)

// sheet is the texture onto which sprites are packed, in rows.
type sheet struct {
	image  *ebiten.Image
	places map[*image.RGBA]image.Point
	shelf  image.Rectangle // the free end of the row being filled
}

func newSheet() *sheet {
	s := &sheet{image: newUnmanaged(sheetSide, sheetSide)}
	part(s.image, image.Rect(0, 0, solidSide, solidSide)).Fill(sprites.White)
	s.empty()
	return s
}

func (s *sheet) empty() {
	s.places = map[*image.RGBA]image.Point{}
	s.shelf = image.Rect(solidSide, 0, sheetSide, solidSide)
}

// upload returns where it has put a sprite. A full sheet starts afresh, after flush has drawn what still needs it.
func (s *sheet) upload(sprite *image.RGBA, flush func()) image.Point {
	size := sprite.Rect.Size()
	if size.X > s.shelf.Dx() {
		s.shelf = image.Rect(0, s.shelf.Max.Y, sheetSide, s.shelf.Max.Y)
	}
	if s.shelf.Min.Y+size.Y > sheetSide {
		flush()
		s.empty()
	}
	place := s.shelf.Min
	s.shelf.Min.X += size.X
	s.shelf.Max.Y = max(s.shelf.Max.Y, place.Y+size.Y)
	part(s.image, sprite.Rect.Add(place)).WritePixels(sprite.Pix)
	s.places[sprite] = place
	return place
}

func newUnmanaged(w, h int) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, w, h), &ebiten.NewImageOptions{Unmanaged: true})
}

func part(of *ebiten.Image, r image.Rectangle) *ebiten.Image {
	sub, _ := of.SubImage(r).(*ebiten.Image)
	return sub
}
