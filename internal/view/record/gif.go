// Package record streams frames into a GIF, in constant memory and with no display.
package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
	"math"
)

// FramesPerSecond suits GIF's delays, which are whole hundredths of a second.
const FramesPerSecond = 20

const (
	frameDelay = 100 / FramesPerSecond
	finalDelay = 150 // a pause on the result, before the loop starts again
	headerSize = 13  // the signature and the screen descriptor
	trailer    = ";"
	// loopForever is the application extension that every viewer knows.
	loopForever = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
)

// GIF writes an animation. Each frame holds only the pixels that changed, in a palette of its own.
type GIF struct {
	out       io.Writer
	shown     *image.RGBA
	quantiser quantiser
	// The newest frame waits here, because a frame with no changes only lengthens its delay.
	pending *image.Paletted
	delay   int
	encoded bytes.Buffer
	started bool
	closed  bool
}

var errClosed = errors.New("the GIF is already closed")

// NewGIF returns a recorder that writes to out.
func NewGIF(out io.Writer) *GIF { return &GIF{out: out} }

// Add appends a frame. All frames are opaque and of one size.
func (g *GIF) Add(frame *image.RGBA) error {
	if err := g.check(frame); err != nil {
		return err
	}
	frame = &image.RGBA{Pix: frame.Pix, Stride: frame.Stride, Rect: frame.Rect.Sub(frame.Rect.Min)} // moved to 0,0
	if g.shown == nil {
		g.shown = image.NewRGBA(frame.Rect) // transparent, so every pixel differs
	}
	changed := difference(g.shown, frame)
	if changed.Empty() {
		g.delay = min(g.delay+frameDelay, math.MaxUint16-finalDelay)
		return nil
	}
	if err := g.flush(); err != nil {
		return err
	}
	g.pending = g.quantiser.update(g.shown, frame, changed)
	g.delay = frameDelay
	return nil
}

// check says why a frame cannot be added, or returns nil.
func (g *GIF) check(frame *image.RGBA) error {
	switch {
	case g.closed:
		return errClosed
	case frame == nil || frame.Rect.Empty():
		return errors.New("a frame of the GIF is empty")
	case g.shown != nil && frame.Rect.Size() != g.shown.Rect.Size():
		return fmt.Errorf("a frame has the size %v, and the GIF has %v", frame.Rect.Size(), g.shown.Rect.Size())
	}
	return nil
}

// Close ends the file.
func (g *GIF) Close() error {
	if g.closed {
		return errClosed
	}
	g.closed = true
	if g.pending == nil {
		return errors.New("the GIF has no frames")
	}
	g.delay += finalDelay
	if err := g.flush(); err != nil {
		return err
	}
	_, err := io.WriteString(g.out, trailer)
	return err
}

// flush encodes the pending frame as a GIF of its own, and splices its image block into the stream.
func (g *GIF) flush() error {
	if g.pending == nil {
		return nil
	}
	g.encoded.Reset()
	err := gif.EncodeAll(&g.encoded, &gif.GIF{
		Image:    []*image.Paletted{g.pending},
		Delay:    []int{g.delay},
		Disposal: []byte{gif.DisposalNone}, // the next frame is drawn over this one
		Config:   image.Config{Width: g.shown.Rect.Dx(), Height: g.shown.Rect.Dy()},
	})
	if err != nil {
		return err
	}
	file := g.encoded.Bytes()
	header := file[:headerSize]
	block := file[headerSize : len(file)-len(trailer)]
	if !g.started {
		g.started = true
		if _, err := io.WriteString(g.out, string(header)+loopForever); err != nil {
			return err
		}
	}
	_, err = g.out.Write(block)
	return err
}

// difference returns the smallest rectangle outside which two frames agree.
func difference(a, b *image.RGBA) image.Rectangle {
	var box image.Rectangle
	width := a.Rect.Dx()
	for y := range a.Rect.Dy() {
		rowA := a.Pix[y*a.Stride:][:4*width]
		rowB := b.Pix[y*b.Stride:][:4*width]
		if bytes.Equal(rowA, rowB) {
			continue
		}
		left, right := 0, width
		for pixel(rowA, left) == pixel(rowB, left) {
			left++
		}
		for pixel(rowA, right-1) == pixel(rowB, right-1) {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	return box
}

func pixel(row []byte, x int) uint32 { return binary.LittleEndian.Uint32(row[4*x:]) }
