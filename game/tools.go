package game

import (
	"math"
	"slices"
	"strings"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/mode"
	"pathlab/internal/view/spell"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

type toolKind int

const (
	moving toolKind = iota
	painting
	linking
	populating
)

// tool is what a press on the map does.
type tool struct {
	kind    toolKind
	help    string
	tile    grid.Tile
	portal  func(at, to grid.Pos) grid.Portal
	art     sprites.Art
	onTiles bool // of no use in a world of pixels
}

var (
	moveTool = &tool{kind: moving, art: sprites.IconPointer, help: "Move: drag a marker, an agent or the view"}
	wallTool = &tool{kind: painting, tile: grid.Obstacle, art: sprites.Crag, help: "Wall: nothing passes"}
)

var allTools = []*tool{
	moveTool,
	wallTool,
	{kind: painting, tile: grid.Floor, help: costHelp(grid.Floor) + ", and erases walls"},
	{kind: painting, tile: grid.Grass, art: sprites.Tuft, onTiles: true, help: costHelp(grid.Grass)},
	{kind: painting, tile: grid.Water, art: sprites.Ripple, onTiles: true, help: costHelp(grid.Water)},
	{kind: painting, tile: grid.Trap, art: sprites.Spikes, onTiles: true, help: costHelp(grid.Trap)},
	{
		kind: linking, art: sprites.Vortex, onTiles: true, help: "Teleport: click its tile, then its landing",
		portal: func(_, to grid.Pos) grid.Portal { return grid.Teleport{To: to} },
	},
	{
		kind: linking, art: sprites.Springboard, onTiles: true, help: "Jump: click its tile, then its landing",
		portal: func(at, to grid.Pos) grid.Portal { return grid.Jump{By: to.Sub(at)} },
	},
	{kind: populating, art: sprites.AgentBody, onTiles: true, help: "Agent: click to add one, or to remove one"},
}

func costHelp(t grid.Tile) string {
	return workspace.Capitalised(t.String()) + ": costs " + spell.Amount(t.EntryCost(grid.East).Float()) + " to enter"
}

// tools lists those that the current tab has a use for.
func (e *editor) tools() []*tool {
	tab := e.space.Current
	_, populated := tab.Run().(mode.Populated)
	return slices.DeleteFunc(slices.Clone(allTools), func(t *tool) bool {
		return t.onTiles && tab.Kind.Atlas.Pixels || t.kind == populating && !populated
	})
}

// tool returns the chosen tool, or Move where this mode has no use for it. At first it is Wall, except where
// a stray press must not paint: in the compact layout, whose tools are out of sight, and on a plan under inspection.
func (e *editor) tool() *tool {
	_, inspects := e.space.Current.Run().(mode.Marked)
	if e.chosen == nil && !compact(e.overlays.ui) && !inspects {
		return wallTool
	}
	if slices.Contains(e.tools(), e.chosen) {
		return e.chosen
	}
	return moveTool
}

func (e *editor) describeTools(u *ui.UI, column *sprites.Rect) {
	if compact(u) {
		e.describeNamedTools(u, column)
	} else {
		e.describeToolIcons(u, column.CutTop(30))
	}
	column.CutTop(6)
	current := e.tool()
	row := column.CutTop(u.Target(26))
	if current.kind == painting {
		e.describeBrush(u, row)
		return
	}
	_, hint, _ := strings.Cut(current.help, ": ")
	u.Text(workspace.Capitalised(hint), row, sprites.Small, sprites.Left, sprites.Muted)
}

func (e *editor) describeToolIcons(u *ui.UI, row sprites.Rect) {
	tools := e.tools()
	for i, t := range tools {
		box := row.Column(i, max(len(tools), 8), 0)
		t.drawIcon(u, box.Centre(), e.describeTool(u, box.Inset(-1, 0), t))
		if t == e.tool() {
			u.Round(sprites.Rect{X: box.X + 5, Y: box.Max().Y + 1, W: box.W - 10, H: 2}, 1, sprites.Accent)
		}
	}
}

func (e *editor) describeNamedTools(u *ui.UI, column *sprites.Rect) {
	const perRow = 5
	for some := range slices.Chunk(e.tools(), perRow) {
		row := column.CutTop(44)
		for i, t := range some {
			box := row.Column(i, perRow, 1)
			ink := e.describeTool(u, box, t)
			u.Text(ui.NameOf(t.help), box.CutBottom(18), sprites.Caption, sprites.Centre, ink)
			t.drawIcon(u, box.Centre().Add(sprites.Pt(0, 2)), ink)
		}
	}
}

// describeTool is a tool's button, without what is drawn on it.
func (e *editor) describeTool(u *ui.UI, box sprites.Rect, t *tool) (ink sprites.Color) {
	u.Tip(box, t.help)
	ink, clicked := u.Surface(ui.NameOf(t.help), box, ui.StyleIf(t == e.tool(), ui.Selected, ui.Quiet))
	if clicked {
		e.chosen = t
		e.anchor = nil
	}
	return ink
}

// describeBrush gives most of its slider to the small sizes.
func (e *editor) describeBrush(u *ui.UI, row sprites.Rect) {
	u.Tip(row, "Brush: its width in tiles. [ and ] change it too")
	u.Text("Brush", row.CutLeft(56), sprites.Body, sprites.Left, sprites.Muted)
	u.Text(spell.Count(e.brush), row.CutRight(26), sprites.Body, sprites.Right, sprites.Ink)
	share, touch := u.Slider("brush", row, math.Sqrt(float64(e.brush-1)/(largestBrush-1)))
	if touch.Held {
		e.brush = 1 + int(math.Round(share*share*(largestBrush-1)))
	}
}

func (t *tool) drawIcon(u *ui.UI, at sprites.Point, ink sprites.Color) {
	switch t.kind {
	case moving:
		u.Sprite(t.art, at, 18, ink)
	case painting:
		u.Sprite(sprites.Square, at, 19, sprites.Ground(t.tile).Mix(sprites.White, 0.08))
		u.Sprite(t.art, at, 17, sprites.White.Fade(0.85))
	case linking:
		u.Sprite(t.art, at, 21, sprites.White)
	case populating:
		u.Sprite(t.art, at, 21, sprites.Hero)
		u.Sprite(sprites.AgentEyes, at, 21, sprites.White)
	}
}
