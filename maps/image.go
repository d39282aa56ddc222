package maps

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"slices"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// DefaultThreshold blocks the grey 205 that robot maps use for "unknown".
const DefaultThreshold = 206

// fittingSide is the most tiles across that an automatic cell size gives.
const fittingSide = 256

// ImageOptions say how an image becomes a map.
type ImageOptions struct {
	Cell      int // pixels to a tile's side; 0 picks a size that suits a window
	Threshold int // the least mean brightness of floor
	Invert    bool
	Yield     work.Yield
}

var tileColours = [grid.TileKinds]color.RGBA{
	grid.Floor: {0xE0, 0xE0, 0xE0, 0xFF}, grid.Grass: {0x4C, 0xAF, 0x50, 0xFF},
	grid.Water: {0x21, 0x96, 0xF3, 0xFF}, grid.Trap: {0xFF, 0x98, 0x00, 0xFF},
	grid.Special: {0xE0, 0xE0, 0xE0, 0xFF}, grid.Obstacle: {0x00, 0x00, 0x00, 0xFF},
}

// ReadImage reads a PNG, JPEG, GIF, BMP, PGM, PBM or PPM. It checks the limits before it decodes any pixels.
// A JPEG is turned as its EXIF orientation says.
func ReadImage(data []byte, o ImageOptions) (Map, error) {
	file, err := openImage(data)
	if errors.Is(err, image.ErrFormat) {
		return Map{}, errors.New("not a map; use a " + imageKinds + " image, " +
			"a ROS map's .yaml, a Moving AI .map or a .toml setup")
	}
	if err != nil {
		return Map{}, err
	}
	side := max(file.size.W, file.size.H)
	if o.Cell > 0 && ceilDiv(side, o.Cell) > grid.MaxSide {
		return Map{}, fmt.Errorf("the image has %v pixels, and a map is at most %d tiles across; use --cell %d or more",
			file.size, grid.MaxSide, ceilDiv(side, grid.MaxSide))
	}
	img, pixels, err := file.decodeUpright(o.Yield)
	if err != nil {
		return Map{}, err
	}
	reader := newPixelReader(img, pixels, o)
	if o.Cell == 0 {
		o.Cell = ceilDiv(side, fittingSide)
		if side <= grid.MaxSide && reader.onlyTerrainColours() {
			o.Cell = 1 // a map that Pathlab saved
		}
	}
	g := reader.tiles(o.Cell)
	if allBlocked(g) {
		return Map{}, ErrAllBlocked
	}
	return Map{Grid: g, Cell: o.Cell}, nil
}

func allBlocked(g *grid.Grid) bool {
	for y := range g.H {
		if slices.ContainsFunc(g.Row(y), func(t grid.Tile) bool { return t != grid.Obstacle }) {
			return false
		}
	}
	return true
}

// ErrAllBlocked means that an image has no free tile.
var ErrAllBlocked = errors.New("nothing in the image is free; " +
	"lower --threshold or --cell, or use --invert for light walls on a dark ground")

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// copyRow converts row y of an image into a strip one pixel high, which is much faster than a call of At for each.
func copyRow(strip *image.RGBA, img image.Image, y int) {
	clear(strip.Pix) // a GIF's frame may not cover its canvas
	draw.Draw(strip, strip.Rect, img, image.Pt(0, y), draw.Src)
}

// pixelReader classifies an image row by row.
type pixelReader struct {
	ImageOptions
	image image.Image
	size  grid.Size
	strip *image.RGBA
	row   []grid.Tile
}

func newPixelReader(img image.Image, size grid.Size, o ImageOptions) *pixelReader {
	return &pixelReader{
		ImageOptions: o,
		image:        img,
		size:         size,
		strip:        image.NewRGBA(image.Rect(0, 0, size.W, 1)),
		row:          make([]grid.Tile, size.W),
	}
}

// read classifies row y, and reports whether every pixel has exactly a terrain colour.
func (r *pixelReader) read(y int) (exact bool) {
	r.Yield.Now()
	copyRow(r.strip, r.image, y)
	exact = true
	var last [4]uint8
	for x := range r.row {
		pixel := [4]uint8(r.strip.Pix[4*x:])
		translucent := pixel[3] != 0 && pixel[3] != 0xFF
		if x > 0 && pixel == last && !translucent {
			r.row[x] = r.row[x-1]
			continue
		}
		var tile grid.Tile
		var named bool
		if translucent { // the strip has rounded it, perhaps across the threshold
			tile, named = r.classify(r.image.At(x, y).RGBA())
		} else {
			tile, named = r.classify(r.strip.RGBAAt(x, 0).RGBA())
		}
		r.row[x] = tile
		exact = exact && named
		last = pixel
	}
	return exact
}

// classify takes 16-bit channels with premultiplied alpha.
func (r *pixelReader) classify(red, green, blue, alpha uint32) (tile grid.Tile, exact bool) {
	var shade [3]uint8
	sum := 0
	for i, v := range [3]uint32{red, green, blue} {
		if r.Invert {
			v = alpha - v
		}
		v += 0xFFFF - alpha // over white
		shade[i] = uint8((v + 0x80) / 0x101)
		sum += int(v)
	}
	if t := slices.Index(tileColours[:], color.RGBA{shade[0], shade[1], shade[2], 0xFF}); t >= 0 {
		return grid.Tile(t), true
	}
	if sum >= 3*0x101*r.Threshold {
		return grid.Floor, false
	}
	return grid.Obstacle, false
}

func (r *pixelReader) onlyTerrainColours() bool {
	for y := range r.size.H {
		if !r.read(y) {
			return false
		}
	}
	return true
}

// tiles makes each block of cell×cell pixels one tile: an obstacle if any pixel is, else the commonest terrain.
func (r *pixelReader) tiles(cell int) *grid.Grid {
	g := grid.New(grid.Size{W: ceilDiv(r.size.W, cell), H: ceilDiv(r.size.H, cell)})
	counts := make([][grid.TileKinds]int32, g.W)
	for y := range g.H {
		if cell == 1 {
			r.read(y)
			copy(g.Row(y), r.row)
			continue
		}
		clear(counts)
		for line := y * cell; line < min((y+1)*cell, r.size.H); line++ {
			r.read(line)
			for x := range counts {
				for _, t := range r.row[x*cell : min((x+1)*cell, r.size.W)] {
					counts[x][t]++
				}
			}
		}
		for x, count := range counts {
			g.Row(y)[x] = grid.Obstacle
			if count[grid.Obstacle] == 0 {
				g.Row(y)[x] = grid.Tile(slices.Index(count[:], slices.Max(count[:])))
			}
		}
	}
	return g
}

// WritePNG writes one pixel for each tile, in the colours that [ReadImage] knows.
func WritePNG(w io.Writer, g *grid.Grid) error {
	var palette color.Palette
	for _, c := range tileColours {
		palette = append(palette, c)
	}
	img := image.NewPaletted(image.Rect(0, 0, g.W, g.H), palette)
	for y := range g.H {
		for x, t := range g.Row(y) {
			img.Pix[y*img.Stride+x] = uint8(t)
		}
	}
	return png.Encode(w, img)
}
