package game

import (
	"strconv"
	"strings"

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
	s.describeExamplesButton(u, top.CutRight(84))
	describeBrand(u, top.Inset(2, 0))
	s.describeTabs(u, &area)
	area.CutTop(8)
	u.Fill(area.CutTop(1), sprites.Border)

	u.Scroll("sidebar "+s.space.Current.Title, area, func(column *sprites.Rect) {
		*column = column.Inset(margin, 0)
		s.describeMapSettings(u, column)
		u.Section(column, "Tools")
		s.maps.editor().describeTools(u, column)
		s.describeOwnSettings(u, column)
		column.CutTop(margin)
	})
}

func (s sidebar) describeExamplesButton(u *ui.UI, box sprites.Rect) (clicked bool) {
	clicked = u.Button(box, "Examples", ui.Plain)
	if clicked {
		s.overlays.push(&gallery{space: s.space, overlays: s.overlays})
	}
	return clicked
}

func (s sidebar) describeMapSettings(u *ui.UI, column *sprites.Rect) {
	u.Section(column, "Map")
	s.describeSettings(u, column, s.space.Current.Settings().InRoles(setting.Source))
}

func (s sidebar) describeOwnSettings(u *ui.UI, column *sprites.Rect) {
	u.Section(column, "Settings")
	tunable := s.space.Current.Settings().InRoles(setting.Restart, setting.Live)
	own := tunable.Without("moves", "seed")
	s.describeSettings(u, column, own)
	s.describeSettings(u, column, tunable[:len(tunable)-len(own)]) // those that every mode has come last
	s.describeAttachments(u, column)
	s.describeSource(u, column)
}

func describeBrand(u *ui.UI, row sprites.Rect) {
	logo := row.CutLeft(26).Centre()
	u.Sprite(sprites.AgentBody, logo, 26, sprites.Hero)
	u.Sprite(sprites.AgentEyes, logo.Add(sprites.Pt(2, 0)), 26, sprites.White)
	row.CutLeft(9)
	u.Text("Pathlab", row, sprites.Title, sprites.Left, sprites.Ink)
}

func (s sidebar) describeTabs(u *ui.UI, area *sprites.Rect) (chosen bool) {
	for i, tab := range s.space.Tabs {
		row := area.CutTop(u.Target(28)+1).Inset(margin-6, 0.5)
		u.Tip(row, tab.Help)
		ink, clicked := u.Surface(tab.Title, row, ui.StyleIf(tab == s.space.Current, ui.Selected, ui.Quiet))
		u.Sprite(tab.Icon, row.CutLeft(36).Centre(), 17, ink)
		if !compact(u) {
			u.Text(strconv.Itoa(i+1), row.CutRight(26), sprites.Small, sprites.Centre, sprites.Faint)
		}
		u.Text(tab.Title, row, sprites.Strong, sprites.Left, ink)
		if clicked {
			s.space.SwitchTo(tab)
			chosen = true
		}
	}
	return chosen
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
		row := cutRow(u, column)
		cross := row.CutRight(u.Target(26)).Inset(0, 2)
		if u.IconButton(cross, sprites.IconClose, "Stop using the "+strings.ToLower(one.Label), ui.Quiet) {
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
	if u.Button(column.CutTop(u.Target(28)), "View "+name, ui.Plain) {
		s.overlays.push(&listing{overlays: s.overlays, name: name, text: text, comment: "%"})
	}
}
