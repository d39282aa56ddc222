package game

import (
	"slices"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/internal/view/picture"
	"pathlab/sprites"
)

// mapView is the middle of the window, where the run is drawn and the map edited.
type mapView struct {
	space    *workspace.Workspace
	overlays *overlays
	view     view.View
	frame    sprites.Rect
	editors  map[*workspace.Board]*editor
}

func newMapView(space *workspace.Workspace, overlays *overlays) *mapView {
	m := &mapView{space: space, overlays: overlays, editors: map[*workspace.Board]*editor{}}
	m.view.Painter = overlays.ui.Painter
	for _, t := range space.Tabs {
		m.editors[t.Board] = newEditor(space, overlays, t.Kind.Atlas.Pixels)
	}
	return m
}

// editor returns the tool and the camera of the map on show. They start afresh with each new map.
func (m *mapView) editor() *editor {
	m.noticeNewMap()
	return m.editors[m.space.Current.Board]
}

// noticeNewMap drops what belonged to the map before, if the board has another.
func (m *mapView) noticeNewMap() {
	board := m.space.Current.Board
	e := m.editors[board]
	if e.edition != board.Edition {
		e.edition = board.Edition
		e.camera = camera{}
		e.anchor = nil
		m.overlays.clearOldMessage() // it was about the map before
	}
}

func (m *mapView) fit() { m.editor().camera = camera{} }

// subject is what a picture of the map view shows. Its run is nil if the setup cannot run.
func (m *mapView) subject() picture.Subject {
	t := m.space.Current
	t.Sync()
	camera := &m.editor().camera
	return picture.Subject{Run: t.Run(), Area: camera.areaOf(t.Setup().Tiles), Focus: camera.focus()}
}

func (m *mapView) describe(u *ui.UI, frame sprites.Rect, inset float64) {
	m.frame = frame
	e := m.editor()
	tiles := m.space.Current.Setup().Tiles
	v := &m.view
	touch := u.Touch("map view", frame)
	v.Panels = mode.PanelsOf(m.space.Current.Run(), frame, e.camera.areaOf(tiles))
	if v.Panels == nil {
		v.Camera = e.camera.steer(u, frame, inset, tiles)
	} else {
		m.choosePanel(u, touch)
		v.Camera = e.camera.steer(u, v.Panels[v.Panel], 0, tiles)
	}
	at := v.TileAt(u.In.Pointer)
	v.Hover = nil
	// A finger that has left the map only goes on pointing if it came to ask about a tile.
	points := !u.In.Finger || touch.Held || e.tool().kind != painting && u.Tapped("map view")
	if touch.Hover && points && u.Over(e.camera.frame) && tiles.Contains(at) {
		v.Hover = &at
	}
	if !u.Passive {
		e.apply(u, touch, v.Camera)
	} else if _, blank := u.Canvas.(sprites.Blank); !blank {
		u.Within(frame, func() { m.draw(u) })
	}
}

// choosePanel gives the camera to the panel under the pointer. A drag stays in the one where it began.
func (m *mapView) choosePanel(u *ui.UI, touch ui.Touch) {
	v := &m.view
	v.Panel = min(v.Panel, len(v.Panels)-1)
	dragging := touch.Held && !touch.Pressed || u.In.Pan != sprites.Point{}
	if i := slices.IndexFunc(v.Panels, u.Over); i >= 0 && !dragging {
		v.Panel = i
	}
}

func (m *mapView) draw(u *ui.UI) {
	t, v := m.space.Current, &m.view
	u.Fill(m.frame, sprites.Backdrop)
	if drawer := t.Drawer(); drawer != nil {
		drawer.Draw(v)
	} else {
		m.drawMapAlone()
	}
	if v.Hover != nil && editable(t) {
		u.Within(m.editor().camera.frame, func() { m.editor().drawCursor(v, *v.Hover) })
		if !u.In.Finger || !u.In.Down && m.editor().tool() == moveTool {
			m.describeHover(u, *v.Hover)
		}
	}
}

func (m *mapView) drawMapAlone() {
	s := m.space.Current.Setup()
	if s.Schema.Atlas.Pixels {
		m.view.Floorplan(s.Tiles)
		m.view.ScaleBar(s.Tiles.Size, s.Resolution)
	} else {
		m.view.Terrain(s.Tiles, nil)
	}
	m.view.Ends(s.Start, s.Goal)
}
