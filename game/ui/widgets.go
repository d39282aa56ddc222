package ui

import (
	"strings"

	"pathlab/sprites"
)

const radius = 7

// Style is how strongly a button stands out.
type Style int

// The styles.
const (
	Plain    Style = iota
	Quiet          // no background until it is hovered
	Selected       // a choice that is on
	Primary
	Danger
	Disabled
)

// colours returns the background of a button, and the colour for its contents.
func (s Style) colours(hover bool) (fill, ink sprites.Color) {
	switch s {
	case Quiet:
		if hover {
			return sprites.Hover, sprites.Ink
		}
		return 0, sprites.Muted
	case Selected:
		fill = sprites.Panel.Mix(sprites.Accent, 0.2)
		ink = sprites.Accent.Mix(sprites.White, 0.3)
	case Primary:
		fill = sprites.Accent
		ink = sprites.Backdrop
	case Danger:
		fill = sprites.Bad
		ink = sprites.Backdrop
	default:
		fill = sprites.Raised
		ink = sprites.Ink
	}
	if hover {
		fill = fill.Mix(sprites.White, 0.08)
	}
	return fill, ink
}

// Surface draws a button's background. It returns the colour for its contents and whether it was clicked.
func (u *UI) Surface(id string, r sprites.Rect, style Style) (ink sprites.Color, clicked bool) {
	if style == Disabled {
		return sprites.Faint.Fade(0.7), false
	}
	touch := u.control(id, r)
	fill, ink := style.colours(u.lit(touch))
	if touch.Hover && touch.Held {
		fill = fill.Mix(sprites.Backdrop, 0.25)
	}
	u.Round(r, radius, fill)
	return ink, touch.Clicked()
}

// StyleIf returns one style while the condition holds, and the other otherwise.
func StyleIf(condition bool, then, otherwise Style) Style {
	if condition {
		return then
	}
	return otherwise
}

// Button is a button with a label.
func (u *UI) Button(r sprites.Rect, label string, style Style) bool {
	ink, clicked := u.Surface(label, r, style)
	u.Text(label, r.Inset(4, 0), sprites.Strong, sprites.Centre, ink)
	return clicked
}

// IconButton is a button with an icon. Its tooltip, up to any colon or bracket, is its name.
func (u *UI) IconButton(r sprites.Rect, icon sprites.Art, tip string, style Style) bool {
	ink, clicked := u.Surface(NameOf(tip), r, style)
	u.Sprite(icon, r.Centre(), 18, ink)
	u.Tip(r, tip)
	return clicked
}

// NameOf returns a tooltip up to any colon or bracket.
func NameOf(tip string) string {
	if end := strings.IndexAny(tip, ":("); end >= 0 {
		tip = tip[:end]
	}
	return strings.TrimSpace(tip)
}

// Select is the closed state of a drop-down list.
func (u *UI) Select(id string, r sprites.Rect, value string) bool {
	ink, clicked := u.Surface(id, r, Plain)
	arrow := r.CutRight(26)
	u.Sprite(sprites.IconChevron, arrow.Centre(), 14, sprites.Muted)
	r.CutLeft(9)
	u.Text(value, r, sprites.Body, sprites.Left, ink)
	return clicked
}

// Toggle is a switch at the right end of r, all of which can be clicked.
func (u *UI) Toggle(id string, r sprites.Rect, on bool) bool {
	const width, height = 32, 18
	touch := u.control(id, r)
	track := r.CutRight(width).Inset(0, (r.H-height)/2)
	fill := sprites.Hover
	ink := sprites.Muted
	knob := track.X + height/2
	if on {
		fill = sprites.Accent
		ink = sprites.White
		knob = track.Max().X - height/2
	}
	if u.lit(touch) {
		fill = fill.Mix(sprites.White, 0.1)
	}
	u.Round(track, height/2, fill)
	u.Sprite(sprites.Disc, sprites.Pt(knob, track.Centre().Y), 14, ink)
	return touch.Clicked()
}

// Slider shows a share from 0 to 1. While it is held, it returns the share under the pointer.
// The left and right keys move it by a tenth.
func (u *UI) Slider(id string, r sprites.Rect, share float64) (float64, Touch) {
	const thickness = 4
	track := r.Inset(6, (r.H-thickness)/2)
	touch := u.control(id, r)
	mayScroll := u.In.Finger && u.gesture != sideways && !touch.Released
	if u.In.Pointer == Nowhere || mayScroll { // Nowhere: another scene has opened in the middle of a drag
		touch.Held = false
	}
	if touch.Held && track.W > 0 {
		share = clampShare((u.In.Pointer.X - track.X) / track.W)
	} else if u.focus.id == id && u.focus.nudge != 0 && !u.Passive {
		share = clampShare(share + u.focus.nudge/10)
		touch = Touch{Held: true, Released: true}
	}
	u.Bar(track, share, sprites.Accent)
	size := max(12, u.LeastTarget/2)
	if u.lit(touch) || touch.Held {
		size += 2
	}
	knob := sprites.Pt(track.X+share*track.W, track.Centre().Y)
	u.Sprite(sprites.Disc, knob, size, sprites.Ink)
	return share, touch
}

func clampShare(share float64) float64 { return max(0, min(1, share)) }

// Bar is a progress bar.
func (u *UI) Bar(r sprites.Rect, share float64, colour sprites.Color) {
	u.Round(r, r.H/2, sprites.Hover)
	filled := r.CutLeft(r.W * clampShare(share))
	u.Round(filled, r.H/2, colour)
}

// Section starts a titled group of rows.
func (u *UI) Section(column *sprites.Rect, title string) {
	column.CutTop(10)
	row := column.CutTop(22)
	ink := sprites.Faint.Mix(sprites.Muted, 0.5)
	u.Text(strings.ToUpper(title), row, sprites.Caption, sprites.Left, ink)
}

// Pair draws a label at the left of a row and its value at the right.
func (u *UI) Pair(row sprites.Rect, font sprites.Font, label, value string) {
	valueWidth := min(row.W*0.7, u.Width(value, font)+8)
	u.Text(value, row.CutRight(valueWidth), font, sprites.Right, sprites.Ink)
	u.Text(label, row, font, sprites.Left, sprites.Muted)
}
