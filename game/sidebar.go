package game

import (
	"strconv"

	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/sprites"
)

func (b *workbench) describeSidebar(u *ui.UI, area sprites.Rect) {
	brand := area.CutTop(barHeight).Inset(margin+2, 0)
	logo := brand.CutLeft(26).Centre()
	u.Sprite(sprites.AgentBody, logo, 26, sprites.Hero)
	u.Sprite(sprites.AgentEyes, logo.Add(sprites.Pt(2, 0)), 26, sprites.White)
	brand.CutLeft(9)
	u.Text("Pathlab", brand, sprites.Title, sprites.Left, sprites.Ink)
	for i, other := range b.app.benches {
		row := area.CutTop(29).Inset(margin-6, 0.5)
		u.Tip(row, other.tab.Help)
		ink, clicked := u.Surface(other.tab.Title, row, ui.StyleIf(other == b, ui.Selected, ui.Quiet))
		u.Sprite(other.tab.Icon, row.CutLeft(36).Centre(), 17, ink)
		u.Text(strconv.Itoa(i+1), row.CutRight(26), sprites.Small, sprites.Centre, sprites.Faint)
		u.Text(other.tab.Title, row, sprites.Strong, sprites.Left, ink)
		if clicked {
			b.app.switchTo(other)
		}
	}
	area.CutTop(8)
	u.Fill(area.CutTop(1), sprites.Border)
	u.Scroll("sidebar "+b.tab.Title, area, func(column *sprites.Rect) {
		*column = column.Inset(margin, 0)
		u.Section(column, "Map")
		b.describeSettings(u, column, b.World.Settings().Where(func(s *setting.Setting) bool { return s.Role == setting.Source }))
		u.Section(column, "Tools")
		b.describeTools(u, column)
		u.Section(column, "Settings")
		b.describeSettings(u, column, append(b.Mode.Settings().Where(tunable), b.World.Settings().Where(tunable)...))
		b.describeAttachments(u, column)
		column.CutTop(margin)
	})
}

func tunable(s *setting.Setting) bool { return s.Role == setting.Restart || s.Role == setting.Live }

func (b *workbench) describeSettings(u *ui.UI, column *sprites.Rect, settings setting.Set) {
	for _, s := range settings {
		if _, fixed := b.tab.Fixed[s.Name]; !fixed && (s.Relevant == nil || s.Relevant()) {
			b.describeControl(u, column, s)
		}
	}
}

// describeAttachments shows the files that settings name, and the run's source text.
func (b *workbench) describeAttachments(u *ui.UI, column *sprites.Rect) {
	for _, s := range b.Mode.Settings() {
		if file, ok := s.Value.(setting.FileValue); ok && s.Role != setting.Output && file.File.Given() {
			row := column.CutTop(rowHeight)
			if u.IconButton(row.CutRight(26).Inset(0, 2), sprites.IconClose, "Stop using this file", ui.Quiet) {
				b.change(s, "")
			}
			u.Pair(row, sprites.Body, s.Label, file.File.Base())
		}
	}
	if documented, ok := b.run.(mode.Documented); ok {
		if name, text := documented.Source(); text != "" {
			column.CutTop(6)
			if u.Button(column.CutTop(28), "View "+name, ui.Plain) {
				b.app.push(&listing{b.app, name, text})
			}
		}
	}
}
