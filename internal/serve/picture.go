package serve

import (
	"encoding/binary"
	"fmt"
	"image"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/view"
	"pathlab/internal/view/picture"
	"pathlab/sim/grid"
)

// Frame is one moment of an episode. Later steps do not change it.
type Frame interface {
	Tiles() *grid.Grid
	Draw(v *view.View)
	Report() view.Report
}

var pictureShape = [3]int{picture.Height, picture.Width, 3}

// still is a frame as a run that has nothing left to play, since a picture is of a run.
type still struct{ Frame }

func (still) Advance(float64, job.Slice) error { return nil }
func (still) Step() error                      { return nil }
func (still) Update(setup.Setup) error         { return nil }
func (still) Status() mode.Status              { return mode.Status{Done: true} }
func (still) Result() mode.Result              { return nil }
func (still) Close()                           {}

// draw paints a frame on the CPU. The next call overwrites the image.
func (s *session) draw(frame Frame) *image.RGBA {
	if s.picture == nil {
		s.picture = picture.New()
	}
	return s.picture.Draw(picture.Subject{Run: still{frame}, Area: view.Area(frame.Tiles())})
}

// requestedFrame returns the frame of the place that a request names.
func (s *session) requestedFrame(body []byte) (Frame, error) {
	if len(body) != 4 {
		return nil, fmt.Errorf("the number of an environment takes 4 bytes, not %d", len(body))
	}
	i := binary.LittleEndian.Uint32(body)
	if i >= uint32(len(s.places)) {
		return nil, fmt.Errorf("there is no environment %d in a batch of %d", i, len(s.places))
	}
	if !s.places[i].begun() {
		return nil, needsReset("call reset before render")
	}
	return s.env.frame(int(i))
}

func (s *session) render(body []byte) ([]byte, error) {
	frame, err := s.requestedFrame(body)
	if err != nil {
		return nil, err
	}
	rgba := s.draw(frame).Pix
	rgb := make([]byte, 0, len(rgba)/4*3)
	for i := 0; i < len(rgba); i += 4 {
		rgb = append(rgb, rgba[i], rgba[i+1], rgba[i+2])
	}
	return rgb, nil
}

func (s *session) show(body []byte) error {
	frame, err := s.requestedFrame(body)
	if err != nil {
		return err
	}
	return failed(s.config.Show(frame))
}

// record gives the first episode of the batch its frames in the GIF, if there is one.
func (s *session) record() error {
	first := s.places[0]
	copies := s.recording.due(first.steps == 0 || first.ended)
	if copies == 0 {
		return nil
	}
	frame, err := s.env.frame(0)
	if err != nil {
		return err
	}
	return failed(s.recording.add(s.draw(frame), copies))
}
