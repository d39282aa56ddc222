package game

import (
	"math"

	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/sprites"
)

// describeMarkButtons cuts two buttons from the right of the bar, which jump from mark to mark.
func (t transport) describeMarkButtons(u *ui.UI, bar *sprites.Rect, position float64) {
	marks := t.tab.Marks()
	if len(marks.List) == 0 {
		return
	}
	bar.CutRight(4)
	if markButton(u, bar.CutRight(u.Target(30)), "Next "+marks.Noun, -math.Pi/2) {
		t.tab.ShowNextMark()
	}
	const leastTimeline = 80
	if bar.W > leastTimeline && markButton(u, bar.CutRight(u.Target(30)), "Previous "+marks.Noun, math.Pi/2) {
		t.tab.ShowMark(marks.Previous(position))
	}
	bar.CutRight(4)
}

// markButton shows a chevron, which points down until it is turned.
func markButton(u *ui.UI, box sprites.Rect, name string, angle float64) (clicked bool) {
	_, clicked = u.Surface(name, box, ui.Quiet)
	u.Turned(sprites.IconChevron, box.Centre(), 18, angle, sprites.Bad)
	u.Tip(box, name)
	return clicked
}

// timelineMarks places marks along the timeline's slider.
type timelineMarks struct {
	mode.Marks
	slider sprites.Rect
}

func (m timelineMarks) x(i int) float64 {
	const knobRoom = 6 // that the slider leaves at each end
	return m.slider.X + knobRoom + m.List[i].Share*(m.slider.W-2*knobRoom)
}

// draw puts a tick above the track for each mark, and one for all that are too close to tell apart.
func (m timelineMarks) draw(u *ui.UI) {
	const width, height = 2, 7
	drawnTo := math.Inf(-1)
	for i := range m.List {
		if x := m.x(i); x >= drawnTo+width {
			tick := sprites.Rect{X: x - width/2, Y: m.slider.Centre().Y - 8 - height, W: width, H: height}
			u.Fill(tick, sprites.Bad)
			drawnTo = x
		}
	}
}

// near returns the first of the marks nearest to a place on the slider, if any is within a few pixels.
func (m timelineMarks) near(x float64) (nearest int, ok bool) {
	least := 4.0
	for i := range m.List {
		if distance := math.Abs(m.x(i) - x); distance < least {
			nearest = i
			least = distance
			ok = true
		}
	}
	return nearest, ok
}

// followMark brings a mark into view when the run has just jumped to it, and zooms in if tiles are too small to see.
func (e *editor) followMark(frame sprites.Rect) {
	const leastZoom, closeZoom = 10, 22
	marks := e.space.Current.Marks()
	isNew := marks.Shown != nil && marks.Shown != e.followed
	e.followed = marks.Shown
	if !isNew {
		return
	}
	at := view.Middle(marks.List[*marks.Shown].At)
	if e.camera.Zoom >= leastZoom && frame.Inset(margin, margin).Contains(e.camera.Screen(at)) {
		return
	}
	e.camera.Zoom = max(e.camera.Zoom, closeZoom)
	e.camera.pan(frame.Centre().Sub(e.camera.Screen(at)))
}
