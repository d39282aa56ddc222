package game

import (
	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// editor turns the pointer into edits of one board.
type editor struct {
	space    *workspace.Workspace
	overlays *overlays
	edition  int // of the board, when the camera was last fitted
	camera   camera
	chosen   *tool
	brush    int
	anchor   *grid.Pos // a special that waits for its landing

	followed *int // the mark that the camera last went to

	// While the button is held: the tab and the edit that the press began, and what moving does.
	tab   *workspace.Tab
	edit  *workspace.Edit
	drag  drag
	click func() // what letting go does, until the pointer leaves the tile that was pressed
}

// drag is called on each frame with the tile under the pointer.
type drag func(at grid.Pos)

func newEditor(space *workspace.Workspace, overlays *overlays, pixels bool) *editor {
	e := &editor{space: space, overlays: overlays, brush: 1}
	if pixels {
		e.brush = 8
	}
	return e
}

func editable(t *workspace.Tab) bool {
	tiled, ok := t.Run().(mode.Tiled)
	return !ok || !tiled.SideBySide()
}

// apply applies the pointer to the map.
func (e *editor) apply(u *ui.UI, touch ui.Touch, camera view.Camera) {
	e.followMark(e.camera.frame)
	at := camera.TileAt(u.In.Pointer)
	if touch.Pressed {
		e.click = nil
		e.tab = e.space.Current
		e.edit = e.space.BeginEdit()
		e.drag = e.press(u, camera)
	}
	if e.edit == nil || e.edit.Stale() || e.tab != e.space.Current {
		e.drag = nil
		return
	}
	if touch.Held && e.drag != nil {
		e.drag(at)
	}
	if touch.Released && e.click != nil {
		e.click()
	}
	if touch.Released && e.anchor != nil && *e.anchor != at {
		e.link(*e.anchor, at)
		e.anchor = nil
	}
	if !touch.Held {
		e.drag = nil
		e.edit = nil
	}
}

// press decides what a new press does, and returns how it goes on as a drag.
func (e *editor) press(u *ui.UI, camera view.Camera) drag {
	const leastZoomToGrab = 8 // below it, a brush would catch an agent at every stroke
	pan := func(grid.Pos) { e.camera.pan(u.Moved()) }
	if !editable(e.tab) {
		return pan
	}
	const reach = 9 // on the screen
	at := camera.TileAt(u.In.Pointer)
	if selector, ok := e.tab.Run().(mode.Selector); ok && selector.Select(view.Middle(at), reach/camera.Zoom) {
		return e.grabEnd(u.In.Pointer, camera) // a lone robot stands on the start
	}
	crowd, populated := e.tab.Run().(mode.Populated)
	if (!populated || crowd.ShowsEnds()) && e.anchor == nil {
		if drag := e.grabEnd(u.In.Pointer, camera); drag != nil {
			return drag
		}
	}
	tool := e.tool()
	onMap := e.tab.Setup().Tiles.Contains(at)
	if onMap && tool.kind == populating {
		return e.pressWithAgentTool(crowd, at)
	}
	if onMap && populated && (tool.kind == moving || camera.Zoom >= leastZoomToGrab) {
		if drag := e.grabAgent(crowd, at); drag != nil {
			return drag
		}
	}
	switch {
	case tool.kind == painting:
		return e.stroke(tool.tile, at)
	case tool.kind == linking && e.anchor == nil && onMap:
		e.anchor = &at
	case tool.kind == moving:
		return pan
	}
	return nil
}

// pressWithAgentTool adds an agent on an empty tile. On an agent or a goal, it waits to tell a click from a drag.
func (e *editor) pressWithAgentTool(crowd mode.Populated, at grid.Pos) drag {
	move := e.grabAgent(crowd, at)
	values, err := crowd.Toggle(at) // now, since the agent may have walked on by the end of the click
	toggle := func() {
		e.overlays.Report(err)
		if err == nil {
			e.edit.SetAgents(values)
		}
	}
	if move == nil {
		toggle()
		return nil
	}
	e.click = toggle
	return func(to grid.Pos) {
		if to != at {
			e.click = nil
		}
		move(to)
	}
}

func (e *editor) grabAgent(crowd mode.Populated, at grid.Pos) drag {
	put := crowd.Grab(at)
	if put == nil {
		return nil
	}
	return func(to grid.Pos) {
		if to == at {
			return
		}
		if values, err := put(to); err == nil { // over a wall, it waits where it was
			at = to
			e.edit.SetAgents(values)
		}
	}
}

// grabEnd takes hold of the start, or of the goal by its tile or its flag.
func (e *editor) grabEnd(pointer sprites.Point, camera view.Camera) drag {
	s := e.tab.Setup()
	distance := func(to sprites.Point) float64 { return to.Sub(pointer).Length() }
	toStart := distance(camera.Centre(s.Start))
	toGoal := min(distance(camera.Centre(s.Goal)), distance(camera.FlagCentre(s.Goal, camera.FlagSize())))
	if min(toStart, toGoal) > e.overlays.ui.Target(camera.MarkerSize())/2 {
		return nil
	}
	last := camera.TileAt(pointer)
	return func(to grid.Pos) {
		if to == last || e.tab.Setup().Tiles.CheckEnd(to) != nil {
			return
		}
		last = to
		if toGoal <= toStart {
			e.edit.MoveEnds(s.Start, to)
		} else {
			e.edit.MoveEnds(to, s.Goal)
		}
	}
}

// stroke paints from the last position to each new one, so that a fast hand leaves no gap.
func (e *editor) stroke(tile grid.Tile, last grid.Pos) drag {
	return func(to grid.Pos) {
		s := e.tab.Setup()
		var painted *grid.Grid // a copy, made at the first tile that changes
		for centre := range line(last, to) {
			for p := range brushTiles(centre, e.brush, s.Tiles.Size) {
				blocksAnEnd := tile == grid.Obstacle && (p == s.Start || p == s.Goal)
				if s.Tiles.At(p) == tile || blocksAnEnd {
					continue
				}
				if painted == nil {
					painted = s.Tiles.Clone()
				}
				painted.Set(p, tile)
			}
		}
		last = to
		if painted != nil {
			e.edit.SetTiles(painted)
		}
	}
}

// link puts the tool's special on a tile.
func (e *editor) link(at, landing grid.Pos) {
	s := e.tab.Setup()
	switch {
	case e.tool().kind != linking || !s.Tiles.Contains(at):
	case at == s.Start || at == s.Goal:
		e.overlays.Say(view.Warning, "A special cannot lie on the start or the goal.")
	case s.Tiles.At(landing) == grid.Obstacle:
		e.overlays.Say(view.Warning, "The landing must be a free tile.")
	default:
		linked := s.Tiles.Clone()
		linked.SetPortal(at, e.tool().portal(at, landing))
		e.edit.SetTiles(linked)
	}
}
