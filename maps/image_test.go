package maps_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/bmp"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
)

var (
	defaults = maps.ImageOptions{Cell: 1, Threshold: maps.DefaultThreshold}
	drawing  = []string{
		"..#......",
		".##..###.",
		"..#....#.",
		"........#",
		"####.#...",
		"....#..#.",
		".#.......",
		"......##.",
		"#.......#",
	}
)

func paint(img draw.Image, wall, floor color.Color) image.Image {
	for y, row := range drawing {
		for x, glyph := range row {
			img.Set(x, y, map[rune]color.Color{'#': wall, '.': floor}[glyph])
		}
	}
	return img
}

func encoded(img image.Image, encode func(io.Writer, image.Image) error) []byte {
	var out bytes.Buffer
	if err := encode(&out, img); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func encodeGIF(w io.Writer, img image.Image) error { return gif.Encode(w, img, nil) }

func encodeJPEG(w io.Writer, img image.Image) error {
	return jpeg.Encode(w, img, &jpeg.Options{Quality: 95})
}

// greyPNG builds an 8-bit grey PNG around scan lines, since image/png writes no interlaced or huge ones.
func greyPNG(w, h uint32, interlace byte, lines []byte) []byte {
	var packed bytes.Buffer
	zipper := zlib.NewWriter(&packed)
	gridtest.Must(zipper.Write(lines))
	zipper.Close()
	big := binary.BigEndian
	out := []byte("\x89PNG\r\n\x1a\n")
	header := append(big.AppendUint32(big.AppendUint32([]byte("IHDR"), w), h), 8, 0, 0, 0, interlace)
	for _, chunk := range [][]byte{header, append([]byte("IDAT"), packed.Bytes()...), []byte("IEND")} {
		out = big.AppendUint32(append(big.AppendUint32(out, uint32(len(chunk)-4)), chunk...), crc32.ChecksumIEEE(chunk))
	}
	return out
}

func interlacedDrawing() []byte {
	var lines []byte
	// Each pass of the interlacing has a first x and y, then a step in x and in y.
	passes := [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	for _, pass := range passes {
		for y := pass[1]; y < 9; y += pass[3] {
			lines = append(lines, 0)
			for x := pass[0]; x < 9; x += pass[2] {
				lines = append(lines, map[byte]byte{'.': 0xFF}[drawing[y][x]])
			}
		}
	}
	return greyPNG(9, 9, 1, lines)
}

func TestOneDrawingInEveryEncoding(t *testing.T) {
	box := image.Rect(0, 0, 9, 9)
	black, white := color.Black, color.White
	transparent := color.Transparent
	translucent := color.NRGBA64{R: 0xFFFF, G: 0xFFFF, B: 0xFFFF, A: 0x8000}
	manyColours := append(slices.Repeat(color.Palette{color.Gray{Y: 9}}, 30), black, white)
	asPNG := func(img draw.Image, wall, floor color.Color) []byte {
		return encoded(paint(img, wall, floor), png.Encode)
	}
	for name, data := range map[string][]byte{
		"1-bit":                asPNG(image.NewPaletted(box, color.Palette{white, black}), black, white),
		"palette":              asPNG(image.NewPaletted(box, manyColours), black, white),
		"palette, transparent": asPNG(image.NewPaletted(box, color.Palette{transparent, black}), black, transparent),
		"16-bit grey":          asPNG(image.NewGray16(box), black, white),
		"16-bit colour":        asPNG(image.NewNRGBA64(box), black, translucent),
		"black on transparent": asPNG(image.NewNRGBA(box), black, transparent),
		"unknown grey":         asPNG(image.NewGray(box), color.Gray{Y: 205}, color.Gray{Y: 206}),
		"interlaced":           interlacedDrawing(),
		"bmp":                  encoded(paint(image.NewRGBA(box), black, white), bmp.Encode),
		"gif":                  encoded(paint(image.NewRGBA(box), black, white), encodeGIF),
		"jpeg":                 encoded(paint(image.NewGray(box), black, white), encodeJPEG),
	} {
		wantRows(t, name, data, drawing...)
	}
	inverted := defaults
	inverted.Invert = true
	for _, ground := range []color.Color{black, color.Transparent} {
		m := gridtest.Must(maps.ReadImage(encoded(paint(image.NewNRGBA(box), white, ground), png.Encode), inverted))
		if !slices.Equal(m.Grid.Rows(), drawing) {
			t.Errorf("white on %v, inverted: %q", ground, m.Grid.Rows())
		}
	}
}

func TestCellsKeepThinWallsAndTheCommonestGround(t *testing.T) {
	var saved bytes.Buffer
	rows := []string{",,~~.", ",~~#^", "^^..~"}
	if err := maps.WritePNG(&saved, gridtest.Draw(rows...)); err != nil {
		t.Fatal(err)
	}
	for cell, want := range map[int][]string{0: rows, 1: rows, 2: {",#.", "^.~"}} {
		m := gridtest.Must(maps.ReadImage(saved.Bytes(), maps.ImageOptions{Cell: cell, Threshold: 206}))
		if !slices.Equal(m.Grid.Rows(), want) {
			t.Errorf("cell %d: %q, want %q", cell, m.Grid.Rows(), want)
		}
	}
}

func TestBadImagesNameTheCause(t *testing.T) {
	whole := interlacedDrawing()
	for want, data := range map[string][]byte{
		"empty":                    {},
		"cut short":                whole[:len(whole)-25],
		"not a map":                []byte("%PDF-1.7"),
		"150 million":              greyPNG(20000, 20000, 0, nil),
		"use --cell 2":             greyPNG(4097, 10, 0, nil),
		"--threshold or --cell, o": greyPNG(1, 1, 0, []byte{0, 0}),
	} {
		_, err := maps.Read(maps.Image, data, defaults)
		wantError(t, err, want)
	}
}

func TestPublicImagesFollowTheRule(t *testing.T) {
	for _, path := range gridtest.Must(filepath.Glob(gridtest.Data(t, "png", "*.png"))) {
		data := gridtest.Must(os.ReadFile(path))
		img := gridtest.Must(png.Decode(bytes.NewReader(data)))
		free := 0
		m, err := maps.ReadImage(data, defaults)
		for y := range img.Bounds().Dy() {
			for x := range img.Bounds().Dx() {
				c := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
				mean := float64(int(c.R)+int(c.G)+int(c.B))/3*float64(c.A)/255 + 255 - float64(c.A)
				if mean >= 206 {
					free++
				}
				if err == nil && (mean >= 206) != (m.Grid.At(grid.Pos{X: x, Y: y}) == grid.Floor) {
					t.Fatalf("%s: the pixel %d,%d is %v", path, x, y, c)
				}
			}
		}
		if (free == 0) != (err != nil) {
			t.Errorf("%s: %d free pixels, and the error %v", path, free, err)
		}
	}
}
