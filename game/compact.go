package game

import (
	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/sprites"
)

// The compact layout is for phones, tablets and small windows. The verdict, the map and Play are always in view.
// The results have what room is left, and a row of buttons brings up a sheet in their place.

const (
	compactBar   = 43
	compactInset = 4 // around the map
	// sideColumn is the width beside the map, on a screen that lies sideways.
	sideColumn = 270
	// widestSheet keeps a label near its control on a tablet.
	widestSheet = 400
)

func compact(u *ui.UI) bool { return u.LeastTarget > 0 }

func (b *workbench) describeCompact(u *ui.UI) {
	u.Fill(u.Bounds, sprites.Panel)
	column := u.Bounds
	sideways := column.W > column.H && column.W > 1.6*sideColumn
	var mapFrame, bar sprites.Rect
	if sideways {
		mapFrame = column.CutLeft(column.W - sideColumn)
		u.Fill(column.CutLeft(1), sprites.Border)
		bar = mapFrame.CutBottom(compactBar)
	} else {
		bar = column.CutBottom(compactBar)
	}
	buttons := column.CutBottom(compactBar)
	verdict := column.CutTop(stripHeight)
	if !sideways {
		mapFrame = column.CutTop(b.mapHeight(column))
	}

	b.messageArea = column // and not over the small map
	b.describeMap(u, mapFrame, compactInset)
	if b.panel.describeStrip(u, verdict) {
		b.sheet = resultsSheet
	}
	b.describeSheet(u, narrowed(column))
	for _, r := range []*sprites.Rect{&buttons, &bar} {
		u.Fill(r.CutTop(1), sprites.Border)
	}
	b.describeSheetButtons(u, narrowed(buttons))
	transport{tab: b.space.Current, overlays: b.files.overlays}.describe(u, bar.Inset(8, 4))
}

func narrowed(r sprites.Rect) sprites.Rect { return r.Inset(max(0, r.W-widestSheet)/2, 0) }

// mapHeight is what the map needs to fill the width, as far as a sheet that is up leaves room for that.
func (b *workbench) mapHeight(room sprites.Rect) float64 {
	const leastSheet, leastResults = 220, 50
	tab := b.space.Current
	area := b.maps.editor().camera.areaOf(tab.Setup().Tiles)
	wanted := (room.W-2*compactInset)*float64(area.Dy())/float64(area.Dx()) + 2*compactInset
	if panelled, ok := tab.Run().(mode.Panelled); ok {
		wanted = (wanted + 32) * float64(panelled.Panels())
	} else if !editable(tab) {
		wanted = room.H
	}
	wanted = max(wanted, room.H/3) // room to zoom in on a flat map
	if b.sheet != noSheet {
		return min(wanted, room.H-min(leastSheet, 0.6*room.H))
	}
	return min(wanted, room.H-leastResults)
}
