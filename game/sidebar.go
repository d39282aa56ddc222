package game

import (
	"strconv"

	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

// sidebar is the left column: the modes, the map, the tools and the settings.
type sidebar struct {
	controls
	maps *mapView
}

func (s sidebar) describe(u *ui.UI, area sprites.Rect) {
	top := area.CutTop(barHeight).Inset(margin, 11)
	if u.Button(top.CutRight(84), "Examples", ui.Plain) {
		s.overlays.push(&gallery{space: s.space, overlays: s.overlays})
	}
	describeBrand(u, top.Inset(2, 0))
	s.describeTabs(u, &area)
	area.CutTop(8)
	u.Fill(area.CutTop(1), sprites.Border)

	tab := s.space.Current
	u.Scroll("sidebar "+tab.Title, area, func(column *sprites.Rect) {
		*column = column.Inset(margin, 0)
		u.Section(column, "Map")
		s.describeSettings(u, column, tab.Settings().InRoles(setting.Source))
		u.Section(column, "Tools")
		s.maps.editor().describeTools(u, column)
		u.Section(column, "Settings")
		tunable := tab.Settings().InRoles(setting.Restart, setting.Live)
		own := tunable.Without("moves", "seed")
		s.describeSettings(u, column, own)
		s.describeSettings(u, column, tunable[:len(tunable)-len(own)]) // those that every mode has come last
		s.describeAttachments(u, column)
		s.describeSource(u, column)
		column.CutTop(margin)
	})
}

func describeBrand(u *ui.UI, row sprites.Rect) {
	logo := row.CutLeft(26).Centre()
	u.Sprite(sprites.AgentBody, logo, 26, sprites.Hero)
	u.Sprite(sprites.AgentEyes, logo.Add(sprites.Pt(2, 0)), 26, sprites.White)
	row.CutLeft(9)
	u.Text("Pathlab", row, sprites.Title, sprites.Left, sprites.Ink)
}

func (s sidebar) describeTabs(u *ui.UI, area *sprites.Rect) {
	for i, tab := range s.space.Tabs {
		row := area.CutTop(29).Inset(margin-6, 0.5)
		u.Tip(row, tab.Help)
		ink, clicked := u.Surface(tab.Title, row, ui.StyleIf(tab == s.space.Current, ui.Selected, ui.Quiet))
		u.Sprite(tab.Icon, row.CutLeft(36).Centre(), 17, ink)
		u.Text(strconv.Itoa(i+1), row.CutRight(26), sprites.Small, sprites.Centre, sprites.Faint)
		u.Text(tab.Title, row, sprites.Strong, sprites.Left, ink)
		if clicked {
			s.space.SwitchTo(tab)
		}
	}
}

func (s sidebar) describeSettings(u *ui.UI, column *sprites.Rect, settings setting.Set) {
	for _, one := range settings {
		if one.Shown() && !s.space.Current.Fixed.Has(one.Name) {
			s.controls.describe(u, column, one)
		}
	}
}

// describeAttachments shows the files that the setup holds, other than the map.
func (s sidebar) describeAttachments(u *ui.UI, column *sprites.Rect) {
	tab := s.space.Current
	for _, one := range tab.Settings().Without("map") {
		file := tab.Setup().File(one.Name)
		if file == nil {
			continue
		}
		row := column.CutTop(rowHeight)
		if u.IconButton(row.CutRight(26).Inset(0, 2), sprites.IconClose, "Stop using this file", ui.Quiet) {
			s.change(one, "")
		}
		u.Pair(row, sprites.Body, one.Label, file.Name())
	}
}

// describeSource offers the run's source text, if it has one.
func (s sidebar) describeSource(u *ui.UI, column *sprites.Rect) {
	documented, ok := s.space.Current.Run().(mode.Documented)
	if !ok {
		return
	}
	name, text := documented.Source()
	if text == "" {
		return
	}
	column.CutTop(6)
	if u.Button(column.CutTop(28), "View "+name, ui.Plain) {
		s.overlays.push(&listing{overlays: s.overlays, name: name, text: text, comment: "%"})
	}
}
