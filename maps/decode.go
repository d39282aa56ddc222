package maps

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // registers the decoder
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"github.com/disintegration/imaging"
	"github.com/spakin/netpbm"
	"golang.org/x/image/bmp"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// MaxPixels is the size of the largest image that is read.
const MaxPixels = 150_000_000

const imageKinds = "PNG, JPEG, GIF, BMP, PGM, PBM or PPM"

// imageFile is an image of which only the header has been read, and found to be within the limit.
type imageFile struct {
	data   []byte
	format string    // as package image names it
	size   grid.Size // as stored, before any turn that EXIF asks for
}

// openImage returns [image.ErrFormat] itself for a file that is no image, so that the caller can say what would do.
func openImage(data []byte) (imageFile, error) {
	if bytes.HasPrefix(data, []byte("P7")) { // PAM, whose decoder netpbm registers along with those that we want
		return imageFile{}, image.ErrFormat
	}
	config, format, err := image.DecodeConfig(withFinalNewline(data))
	if errors.Is(err, image.ErrFormat) {
		return imageFile{}, image.ErrFormat
	}
	if err != nil {
		return imageFile{}, decodingError(format, err)
	}
	size := grid.Size{W: config.Width, H: config.Height}
	if size.W < 1 || size.H < 1 || size.W > MaxPixels/size.H { // the product could overflow
		const outside = "the image has %v pixels, and the limit is 1 to 150 million; scale it down"
		return imageFile{}, fmt.Errorf(outside, size)
	}
	return imageFile{data: data, format: format, size: size}, nil
}

// withFinalNewline ends the last line of a Netpbm file. Its decoder never returns from a comment that has no end.
func withFinalNewline(data []byte) io.Reader {
	if !bytes.HasPrefix(data, []byte("P")) {
		return bytes.NewReader(data)
	}
	return io.MultiReader(bytes.NewReader(data), strings.NewReader("\n"))
}

func (f imageFile) reader(yield work.Yield) io.Reader {
	reader := yieldingReader{Reader: bytes.NewReader(f.data), limit: bytesPerRead, yield: yield}
	switch string(f.data[:2]) {
	case "P1", "P2", "P3": // plain Netpbm; in the raw kinds, a newline could pass for a missing pixel
		reader.Reader = withFinalNewline(f.data)
	}
	return reader
}

// decode returns the pixels as they are stored.
func (f imageFile) decode(yield work.Yield) (image.Image, error) {
	img, _, err := image.Decode(f.reader(yield))
	if err != nil {
		return nil, decodingError(f.format, err)
	}
	switch img := img.(type) {
	case *image.NRGBA:
		if f.format == "bmp" {
			ignorePadding(img, yield)
		}
	case netpbm.Image:
		if exceedsMaxValue(img, yield) {
			return nil, decodingError(f.format, errors.New("a pixel is brighter than its header allows"))
		}
	}
	return img, nil
}

// decodeUpright returns the pixels as a viewer shows them, and their size. A camera stores a photo as its sensor lay,
// and notes in an EXIF tag how to turn it.
func (f imageFile) decodeUpright(yield work.Yield) (image.Image, grid.Size, error) {
	// Looking for the tag slows the decoder, so a file that cannot hold one is spared.
	if f.format != "jpeg" || !bytes.Contains(f.data, []byte("Exif")) {
		img, err := f.decode(yield)
		return img, f.size, err
	}
	// The library hands each read to another goroutine, so reads are larger here.
	reader := yieldingReader{Reader: bytes.NewReader(f.data), limit: 8 * bytesPerRead, yield: yield}
	img, err := imaging.Decode(reader, imaging.AutoOrientation(true))
	if err != nil {
		return nil, grid.Size{}, decodingError(f.format, err)
	}
	return img, grid.Size{W: img.Bounds().Dx(), H: img.Bounds().Dy()}, nil
}

// ignorePadding makes a BMP opaque if all of it is transparent. Many programs pad each pixel to four bytes with a zero,
// which the decoder takes for alpha.
func ignorePadding(img *image.NRGBA, yield work.Yield) {
	const bytesPerYield = 1 << 18
	for i := 0; i < len(img.Pix); i += 4 {
		yield.Every(bytesPerYield, i)
		if img.Pix[i+3] != 0 {
			return
		}
	}
	for i := 0; i < len(img.Pix); i += 4 {
		yield.Every(bytesPerYield, i)
		img.Pix[i+3] = 0xFF
	}
}

// exceedsMaxValue finds samples above the header's value for white, which the decoder lets through in a raw file.
func exceedsMaxValue(img netpbm.Image, yield work.Yield) bool {
	if img.Format() == netpbm.PBM || img.MaxValue() == 0xFF || img.MaxValue() == 0xFFFF {
		return false // no sample has room for more
	}
	for y := range img.Bounds().Dy() {
		yield.Now()
		for x := range img.Bounds().Dx() {
			if red, green, blue, _ := img.At(x, y).RGBA(); max(red, green, blue) > 0xFFFF {
				return true
			}
		}
	}
	return false
}

// decodingError tells a valid file that we cannot read from a damaged one.
func decodingError(format string, err error) error {
	const unsupported = "this kind of %s is not supported (%s); save it as an ordinary PNG"
	if errors.Is(err, bmp.ErrUnsupported) {
		return fmt.Errorf(unsupported, "BMP", "it is compressed, has 16 bits a pixel, or has an unusual header")
	}
	if errors.As(err, new(jpeg.UnsupportedError)) || errors.As(err, new(png.UnsupportedError)) {
		return fmt.Errorf(unsupported, strings.ToUpper(format), err)
	}
	return fmt.Errorf("the image is damaged or cut short (%w); save it again", err)
}

// bytesPerRead is small, because a blank scan inflates a thousandfold.
const bytesPerRead = 512

// yieldingReader makes a decoder yield, which has no way of its own to do so.
type yieldingReader struct {
	io.Reader
	limit int // the most bytes between two yields
	yield work.Yield
}

func (r yieldingReader) Read(p []byte) (int, error) {
	r.yield.Now()
	return r.Reader.Read(p[:min(len(p), r.limit)])
}
