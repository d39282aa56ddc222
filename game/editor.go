package game

import (
	"image"
	"math"

	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// editor is the state of the user's hand on the map.
type editor struct {
	tool   *tool
	brush  int
	anchor *grid.Pos         // a special that waits for its landing
	drag   func(at grid.Pos) // what the button now held does as it moves
}

func (b *workbench) editable() bool {
	tiled, ok := b.run.(mode.Tiled)
	return !ok || !tiled.SideBySide()
}

// edit applies the pointer to the map.
func (b *workbench) edit(u *ui.UI, touch ui.Touch, at grid.Pos) {
	e := &b.board.editor
	if touch.Pressed {
		e.drag = b.press(u, at)
	}
	if touch.Held && e.drag != nil {
		e.drag(at)
	}
	if touch.Released && e.anchor != nil && *e.anchor != at {
		b.link(*e.anchor, at)
		e.anchor = nil
	}
	if !touch.Held {
		e.drag = nil
	}
}

// press decides what a new press does, and returns how it goes on as a drag.
func (b *workbench) press(u *ui.UI, at grid.Pos) func(grid.Pos) {
	e, t := &b.board.editor, b.tool()
	pan := func(grid.Pos) { b.board.camera.pan(u.Moved()) }
	crowd, populated := b.run.(mode.Populated)
	if !b.editable() {
		return pan
	}
	if (!populated || crowd.ShowsEnds()) && e.anchor == nil {
		if drag := b.grabEnd(u.In.Pointer); drag != nil {
			return drag
		}
	}
	if onMap := b.World.Grid.Contains(at); t.kind == populating && onMap {
		b.app.report(crowd.Toggle(at))
		return nil
	} else if populated && onMap && (t.kind == moving || b.view.Zoom >= 8) {
		if put := crowd.Grab(at); put != nil {
			return func(to grid.Pos) { _ = put(to) } // over a wall, it waits where it was
		}
	}
	switch {
	case t.kind == painting:
		return b.stroke(t.tile, at)
	case t.kind == linking && e.anchor == nil && b.World.Grid.Contains(at):
		e.anchor = &at
	case t.kind == moving:
		return pan
	}
	return nil
}

// once returns a function that makes a checkpoint on its first call, so that a whole drag is one undo.
func (b *workbench) once() func() {
	done := false
	return func() {
		if !done {
			b.board.checkpoint()
			done = true
		}
	}
}

func (b *workbench) grabEnd(pointer sprites.Point) func(grid.Pos) {
	w, reach := b.World, b.view.MarkerSize()/2
	toStart, toGoal := b.view.Centre(w.Start).Sub(pointer).Length(), b.view.Centre(w.Goal).Sub(pointer).Length()
	if min(toStart, toGoal) > reach {
		return nil
	}
	checkpoint, pressed := b.once(), b.view.TileAt(pointer)
	return func(to grid.Pos) {
		start, goal := to, w.Goal
		if toGoal <= toStart {
			start, goal = w.Start, to
		}
		if to != pressed && w.Grid.CheckEnd(to) == nil {
			checkpoint()
			w.MoveEnds(start, goal)
			pressed = to
		}
	}
}

// stroke paints from the last position to each new one, so that a fast hand leaves no gap.
func (b *workbench) stroke(tile grid.Tile, last grid.Pos) func(grid.Pos) {
	w, checkpoint := b.World, b.once()
	return func(to grid.Pos) {
		eachOnLine(last, to, func(centre grid.Pos) {
			eachInBrush(centre, b.board.editor.brush, w.Grid.Size, func(p grid.Pos) {
				if w.Grid.At(p) != tile && (tile != grid.Obstacle || p != w.Start && p != w.Goal) {
					checkpoint()
					w.Grid.Set(p, tile)
					w.Edited()
				}
			})
		})
		last = to
	}
}

// eachOnLine visits tiles that share an edge, so that not even a diagonal move slips through the line.
func eachOnLine(from, to grid.Pos, visit func(grid.Pos)) {
	d := to.Sub(from)
	across, down := max(d.X, -d.X), max(d.Y, -d.Y)
	visit(from)
	for x, y := 0, 0; x < across || y < down; visit(from) {
		if (2*x+1)*down < (2*y+1)*across {
			from.X, x = from.X+d.X/across, x+1
		} else {
			from.Y, y = from.Y+d.Y/down, y+1
		}
	}
}

func brushBox(centre grid.Pos, width int) image.Rectangle {
	return image.Rect(0, 0, width, width).Add(image.Pt(centre.X-width/2, centre.Y-width/2))
}

func eachInBrush(centre grid.Pos, width int, size grid.Size, visit func(grid.Pos)) {
	box := brushBox(centre, width)
	onMap := box.Intersect(image.Rect(0, 0, size.W, size.H))
	for y := onMap.Min.Y; y < onMap.Max.Y; y++ {
		for x := onMap.Min.X; x < onMap.Max.X; x++ {
			if dx, dy := 2*(x-box.Min.X)+1-width, 2*(y-box.Min.Y)+1-width; dx*dx+dy*dy <= width*width {
				visit(grid.Pos{X: x, Y: y})
			}
		}
	}
}

func (b *workbench) link(at, to grid.Pos) {
	switch w, t := b.World, b.tool(); {
	case t.kind != linking || !w.Grid.Contains(at):
	case at == w.Start || at == w.Goal:
		b.app.say(mode.Warning, "A special cannot lie on the start or the goal.")
	case w.Grid.At(to) == grid.Obstacle:
		b.app.say(mode.Warning, "The landing must be a free tile.")
	default:
		b.board.checkpoint()
		w.Grid.SetPortal(at, t.portal(at, to))
		w.Edited()
	}
}

// drawCursor shows what a press would touch.
func (b *workbench) drawCursor(at grid.Pos) {
	v, e, width := &b.view, &b.board.editor, 1
	if b.tool().kind == painting {
		width = e.brush
	}
	if e.anchor != nil {
		v.Dashes(v.Centre(*e.anchor), v.Centre(at), 2, sprites.Outline)
		v.Sprite(b.tool().art, v.Centre(*e.anchor), v.MarkerSize(), sprites.White)
	}
	box := v.Box(brushBox(at, width))
	outline := []sprites.Point{box.Min(), {X: box.Max().X, Y: box.Y}, box.Max(), {X: box.X, Y: box.Max().Y}}
	if width > 3 {
		outline = make([]sprites.Point, 48)
		for i := range outline {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(outline)))
			outline[i] = box.Centre().Add(sprites.Pt(cos, sin).Mul(box.W / 2))
		}
	}
	for pass, colour := range []sprites.Color{sprites.Outline.Fade(0.6), sprites.White} {
		for i, from := range outline {
			v.Line(from, outline[(i+1)%len(outline)], 3.2-1.8*float64(pass), colour)
		}
	}
}
