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

// Surface draws a button's background. It returns the colour for its contents and whether it was clicked.
func (u *UI) Surface(id string, r sprites.Rect, style Style) (ink sprites.Color, clicked bool) {
	fill, ink := sprites.Raised, sprites.Ink
	switch style {
	case Quiet:
		fill, ink = 0, sprites.Muted
	case Selected:
		fill, ink = sprites.Panel.Mix(sprites.Accent, 0.2), sprites.Accent.Mix(sprites.White, 0.3)
	case Primary:
		fill, ink = sprites.Accent, sprites.Backdrop
	case Danger:
		fill, ink = sprites.Bad, sprites.Backdrop
	case Disabled:
		return sprites.Faint.Fade(0.7), false
	}
	touch := u.Touch(id, r)
	if touch.Hover && style == Quiet {
		fill, ink = sprites.Hover, sprites.Ink
	} else if touch.Hover {
		fill = fill.Mix(sprites.White, 0.08)
	}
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
	return strings.TrimSpace(tip[:strings.IndexAny(tip+":", ":(")])
}

// Select is the closed state of a drop-down list.
func (u *UI) Select(id string, r sprites.Rect, value string) bool {
	ink, clicked := u.Surface(id, r, Plain)
	u.Sprite(sprites.IconChevron, r.CutRight(26).Centre(), 14, sprites.Muted)
	r.CutLeft(9)
	u.Text(value, r, sprites.Body, sprites.Left, ink)
	return clicked
}

// Toggle is a switch at the right end of r, all of which can be clicked.
func (u *UI) Toggle(id string, r sprites.Rect, on bool) bool {
	touch := u.Touch(id, r)
	track := r.CutRight(32).Inset(0, (r.H-18)/2)
	fill, knob, ink := sprites.Hover, track.X+9, sprites.Muted
	if on {
		fill, knob, ink = sprites.Accent, track.Max().X-9, sprites.White
	}
	if touch.Hover {
		fill = fill.Mix(sprites.White, 0.1)
	}
	u.Round(track, 9, fill)
	u.Sprite(sprites.Disc, sprites.Pt(knob, track.Centre().Y), 14, ink)
	return touch.Clicked()
}

// Slider shows a share from 0 to 1. While it is held, it returns the share under the pointer.
func (u *UI) Slider(id string, r sprites.Rect, share float64) (float64, Touch) {
	touch, track := u.Touch(id, r), r.Inset(6, (r.H-4)/2)
	if touch.Held = touch.Held && u.In.Pointer != Nowhere; touch.Held {
		share = max(0, min(1, (u.In.Pointer.X-track.X)/track.W))
	}
	u.Bar(track, share, sprites.Accent)
	size := 12.0
	if touch.Hover || touch.Held {
		size = 14
	}
	u.Sprite(sprites.Disc, sprites.Pt(track.X+share*track.W, track.Centre().Y), size, sprites.Ink)
	return share, touch
}

// Bar is a progress bar.
func (u *UI) Bar(r sprites.Rect, share float64, colour sprites.Color) {
	u.Round(r, r.H/2, sprites.Hover)
	u.Round(r.CutLeft(r.W*max(0, min(1, share))), r.H/2, colour)
}

// Section starts a titled group of rows.
func (u *UI) Section(column *sprites.Rect, title string) {
	column.CutTop(10)
	u.Text(strings.ToUpper(title), column.CutTop(22), sprites.Caption, sprites.Left, sprites.Faint.Mix(sprites.Muted, 0.5))
}

// Pair draws a label at the left of a row and its value at the right.
func (u *UI) Pair(row sprites.Rect, font sprites.Font, label, value string) {
	u.Text(value, row.CutRight(min(row.W*0.7, u.Width(value, font)+8)), font, sprites.Right, sprites.Ink)
	u.Text(label, row, font, sprites.Left, sprites.Muted)
}
