package game

import (
	"fmt"

	"pathlab/game/ui"
	"pathlab/internal/setting"
	"pathlab/sprites"
)

const (
	rowHeight    = 31
	controlWidth = 124
)

// describeControl gives a setting the widget that suits its kind of value.
func (b *workbench) describeControl(u *ui.UI, column *sprites.Rect, s *setting.Setting) {
	if n, ok := s.Value.(*setting.Number); ok && n.Low < n.High {
		b.describeSlider(u, column.CutTop(42), s, n)
		return
	}
	row := column.CutTop(rowHeight)
	u.Tip(row, withoutDashes(s.Help))
	if toggle, ok := s.Value.(setting.Switch); ok {
		u.Text(s.Label, row, sprites.Body, sprites.Left, sprites.Muted)
		if u.Toggle(s.Name, row, *toggle.On) {
			b.change(s, toggle.Next())
		}
		return
	}
	control := row.CutRight(controlWidth).Inset(0, 2)
	u.Text(s.Label, row, sprites.Body, sprites.Left, sprites.Muted)
	choose := func(option string) { b.change(s, option) }
	switch value := s.Value.(type) {
	case *setting.Choice:
		if u.Select(s.Name, control, value.String()) {
			b.app.push(newMenu(b.app, control, value.Options, value.String(), choose))
		}
	case setting.FileValue:
		if u.Select(s.Name, control, b.World.Name()) {
			b.app.push(newMenu(b.app, control, value.BuiltIns, value.String(), b.chooseMap))
		}
	default:
		if s.Name == "map-seed" && u.IconButton(control.CutRight(30), sprites.IconDice, "New map (N)", ui.Quiet) {
			b.newMap()
		}
		text := value.String()
		if s.Name == "size" {
			text = fmt.Sprint(b.World.Grid.Size)
		}
		if typed, done := u.Field(s.Name, control, text, sprites.Left, ui.Plain); done && typed != text {
			b.change(s, typed)
		}
	}
}

// describeSlider applies a live setting during the drag, and any other on release.
func (b *workbench) describeSlider(u *ui.UI, box sprites.Rect, s *setting.Setting, n *setting.Number) {
	u.Tip(box, withoutDashes(s.Help))
	line, text := box.CutTop(24), n.Brief()
	if share, touch := u.Slider(s.Name+" slider", box.Inset(-2, 0), n.Share()); touch.Held {
		if text = n.At(share); !u.Passive && (touch.Released || s.Role == setting.Live) {
			b.change(s, text)
		}
	}
	line.W += 8 // the field's padding, so that the digits line up with the slider's end
	if typed, done := u.Field(s.Name, line.CutRight(84), text, sprites.Right, ui.Quiet); done && typed != text {
		b.change(s, typed)
	}
	u.Text(s.Label, line, sprites.Body, sprites.Left, sprites.Muted)
}
