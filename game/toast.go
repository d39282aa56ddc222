package game

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/sprites"
)

// toast is a message that shows over the map for a while.
type toast struct {
	text  string
	tone  mode.Tone
	until float64
}

func (a *App) say(tone mode.Tone, text string) {
	a.toast = toast{text, tone, a.ui.Now + min(4+float64(len(text))/20, 15)}
	a.awake = max(a.awake, a.toast.until+0.1)
}

// report shows an error, if there is one.
func (a *App) report(err error) {
	if err != nil {
		a.say(mode.Failure, sentence(err))
	}
}

// Message returns the message on show, if any.
func (a *App) Message() string {
	if a.ui.Now > a.toast.until {
		return ""
	}
	return a.toast.text
}

// withoutDashes suits a text to the window, where a flag is a control.
func withoutDashes(text string) string { return strings.ReplaceAll(text, " --", " ") }

// sentence words an error for the window. A file's name keeps its case.
func sentence(err error) string {
	text := withoutDashes(err.Error()) + "."
	if first, _, _ := strings.Cut(text, " "); strings.ContainsAny(first, "./\\") {
		return text
	}
	return capitalised(text)
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func (t toast) describe(u *ui.UI, frame sprites.Rect) {
	if t.text == "" || u.Now > t.until {
		return
	}
	width := min(frame.W-90, u.Width(t.text, sprites.Body)+1)
	height := float64(len(u.Wrap(t.text, sprites.Body, width)))*sprites.Body.Leading() + 20
	box := sprites.Rect{X: frame.Centre().X - width/2 - 23, Y: frame.Max().Y - height - 16, W: width + 46, H: height}
	u.Floating(box, 10)
	box = box.Inset(14, 10)
	u.Sprite(sprites.Disc, sprites.Pt(box.CutLeft(18).X+4, box.Y+9), 9, t.tone.Color())
	u.Paragraph(t.text, &box, sprites.Body, sprites.Ink)
}

// describeSigns marks the map while a GIF is being recorded or a file is loading.
func (a *App) describeSigns(u *ui.UI, frame sprites.Rect) {
	row := frame.Inset(10, 10)
	row = row.CutTop(28)
	sign := func(colour sprites.Color, text string, width float64) {
		box := row.CutRight(width)
		row.CutRight(6)
		u.Floating(box, 14)
		u.Sprite(sprites.Disc, box.CutLeft(28).Centre().Add(sprites.Pt(2, 0)), 10, colour)
		u.Text(text, box, sprites.Strong, sprites.Left, sprites.Ink)
	}
	if a.recorder != nil {
		sign(sprites.Bad, "Recording "+mode.Count(int(a.recorder.seconds))+" s · G stops", 196)
	}
	if !a.loading.Done() {
		sign(sprites.Accent, "Loading · Esc cancels", 176)
	}
}
