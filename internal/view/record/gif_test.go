package record_test

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"math/rand/v2"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/view/record"
	"pathlab/sprites"
)

func TestADecoderSeesTheFramesThatWereAdded(t *testing.T) {
	var file bytes.Buffer
	recorder := record.NewGIF(&file)
	canvas := sprites.NewCPU(60, 40)
	random := rand.New(rand.NewPCG(1, 1))
	canvas.Fill(canvas.Image.Rect, sprites.Backdrop)
	var want [][]byte
	for frame := range 30 {
		if frame%3 != 2 { // every third frame repeats the one before
			at := image.Pt(random.IntN(50), random.IntN(30))
			canvas.Fill(image.Rect(0, 0, 9, 9).Add(at), sprites.Series(frame))
			want = append(want, bytes.Clone(canvas.Image.Pix))
		}
		if err := recorder.Add(canvas.Image); err != nil {
			t.Fatal(err)
		}
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	decoded := gridtest.Must(gif.DecodeAll(&file))
	screen := image.NewRGBA(canvas.Image.Rect)
	length := 0
	for i, frame := range decoded.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		length += decoded.Delay[i]
		if !bytes.Equal(screen.Pix, want[i]) {
			t.Fatalf("frame %d differs", i)
		}
	}
	if len(decoded.Image) != len(want) || length != 30*5+150 || decoded.LoopCount != 0 {
		t.Errorf("%d frames over %d hundredths, loop count %d", len(decoded.Image), length, decoded.LoopCount)
	}
}

// roundTrip records one frame, and returns what a decoder sees.
func roundTrip(t *testing.T, frame *image.RGBA) *image.RGBA {
	var file bytes.Buffer
	recorder := record.NewGIF(&file)
	if err := errors.Join(recorder.Add(frame), recorder.Close()); err != nil {
		t.Fatal(err)
	}
	decoded := gridtest.Must(gif.Decode(&file))
	screen := image.NewRGBA(decoded.Bounds())
	draw.Draw(screen, screen.Rect, decoded, image.Point{}, draw.Src)
	return screen
}

func TestManyColoursStayClose(t *testing.T) {
	canvas := sprites.NewCPU(256, 4)
	for x := range 256 {
		for y := range 4 {
			canvas.Fill(image.Rect(x, y, x+1, y+1), sprites.Heat(float64(x)/255).Mix(sprites.White, float64(y)/5))
		}
	}
	screen := roundTrip(t, canvas.Image)
	for i, want := range canvas.Image.Pix {
		off := int(screen.Pix[i]) - int(want)
		if off < -32 || off > 32 {
			t.Fatalf("byte %d is off by %d", i, off)
		}
	}
}

func TestAFrameMayBePartOfALargerImage(t *testing.T) {
	canvas := sprites.NewCPU(20, 20)
	part := image.Rect(5, 8, 9, 10)
	canvas.Fill(canvas.Image.Rect, sprites.Backdrop)
	canvas.Fill(part, sprites.White)
	screen := roundTrip(t, canvas.Image.SubImage(part).(*image.RGBA))
	if !bytes.Equal(screen.Pix, bytes.Repeat([]byte{0xFF}, 4*4*2)) {
		t.Errorf("the pixels are %v", screen.Pix)
	}
}

func TestABadFrameIsAnError(t *testing.T) {
	canvas := sprites.NewCPU(4, 4)
	canvas.Fill(canvas.Image.Rect, sprites.White)
	recorder := record.NewGIF(io.Discard)
	if err := recorder.Add(canvas.Image); err != nil {
		t.Fatal(err)
	}
	for i, frame := range []*image.RGBA{nil, {}, sprites.NewCPU(2, 2).Image, sprites.NewCPU(4, 9).Image} {
		if recorder.Add(frame) == nil {
			t.Errorf("bad frame %d was accepted", i)
		}
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	if recorder.Add(canvas.Image) == nil || recorder.Close() == nil {
		t.Error("a closed GIF was written to")
	}
}
