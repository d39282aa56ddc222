package record_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/view/record"
	"pathlab/sprites"
)

func TestADecoderSeesTheFramesThatWereAdded(t *testing.T) {
	var file bytes.Buffer
	recorder, canvas, random := record.NewGIF(&file), sprites.NewCPU(60, 40), rand.New(rand.NewPCG(1, 1))
	canvas.Fill(canvas.Image.Rect, sprites.Backdrop)
	var want [][]byte
	for frame := range 30 {
		if frame%3 != 2 { // every third frame repeats the one before
			canvas.Fill(image.Rect(0, 0, 9, 9).Add(image.Pt(random.IntN(50), random.IntN(30))), sprites.Series(frame))
			want = append(want, bytes.Clone(canvas.Image.Pix))
		}
		if err := recorder.Add(canvas.Image); err != nil {
			t.Fatal(err)
		}
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	decoded, screen, length := gridtest.Must(gif.DecodeAll(&file)), image.NewRGBA(canvas.Image.Rect), 0
	for i, frame := range decoded.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if length += decoded.Delay[i]; !bytes.Equal(screen.Pix, want[i]) {
			t.Fatalf("frame %d differs", i)
		}
	}
	if len(decoded.Image) != len(want) || length != 30*5+150 || decoded.LoopCount != 0 {
		t.Errorf("%d frames over %d hundredths, loop count %d", len(decoded.Image), length, decoded.LoopCount)
	}
}

func TestManyColoursStayClose(t *testing.T) {
	var file bytes.Buffer
	recorder, canvas := record.NewGIF(&file), sprites.NewCPU(256, 4)
	for x := range 256 {
		for y := range 4 {
			canvas.Fill(image.Rect(x, y, x+1, y+1), sprites.Heat(float64(x)/255).Mix(sprites.White, float64(y)/5))
		}
	}
	if recorder.Add(canvas.Image) != nil || recorder.Close() != nil {
		t.Fatal("recording failed")
	}
	screen := image.NewRGBA(canvas.Image.Rect)
	draw.Draw(screen, screen.Rect, gridtest.Must(gif.Decode(&file)), image.Point{}, draw.Src)
	for i, got := range screen.Pix {
		if off := int(got) - int(canvas.Image.Pix[i]); off < -32 || off > 32 {
			t.Fatalf("byte %d is off by %d", i, off)
		}
	}
}
