package game

import (
	"math"
	"slices"
	"strings"

	"pathlab/game/ui"
	"pathlab/internal/mode"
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

var wallTool = &tool{kind: painting, tile: grid.Obstacle, art: sprites.Crag, help: "Wall: nothing passes"}

var allTools = []*tool{
	{kind: moving, art: sprites.IconPointer, help: "Move: drag a marker, an agent or the view"},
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
	return capitalised(t.String()) + ": costs " + mode.Amount(t.EntryCost(grid.East).Float()) + " to enter"
}

const largestBrush = 64

func (b *workbench) tools() []*tool {
	_, populated := b.run.(mode.Populated)
	return slices.DeleteFunc(slices.Clone(allTools), func(t *tool) bool {
		return t.onTiles && b.World.Atlas.Pixels || t.kind == populating && !populated
	})
}

// tool returns the chosen tool, or Move where this mode has no use for it.
func (b *workbench) tool() *tool {
	if slices.Contains(b.tools(), b.board.editor.tool) {
		return b.board.editor.tool
	}
	return allTools[0]
}

func (b *workbench) describeTools(u *ui.UI, column *sprites.Rect) {
	e, row := &b.board.editor, column.CutTop(30)
	tools := b.tools()
	for i, t := range tools {
		box := row.Column(i, max(len(tools), 8), 0)
		ink, clicked := u.Surface(ui.NameOf(t.help), box.Inset(-1, 0), ui.StyleIf(t == b.tool(), ui.Selected, ui.Quiet))
		if t == b.tool() {
			u.Round(sprites.Rect{X: box.X + 5, Y: box.Max().Y + 1, W: box.W - 10, H: 2}, 1, sprites.Accent)
		}
		t.drawIcon(u, box.Centre(), ink)
		if u.Tip(box, t.help); clicked {
			e.tool, e.anchor = t, nil
		}
	}
	column.CutTop(6)
	if row = column.CutTop(26); b.tool().kind != painting {
		_, hint, _ := strings.Cut(b.tool().help, ": ")
		u.Text(capitalised(hint), row, sprites.Small, sprites.Left, sprites.Muted)
		return
	}
	u.Tip(row, "Brush: its width in tiles. [ and ] change it too")
	u.Text("Brush", row.CutLeft(56), sprites.Body, sprites.Left, sprites.Muted)
	u.Text(mode.Count(e.brush), row.CutRight(26), sprites.Body, sprites.Right, sprites.Ink)
	if share, touch := u.Slider("brush", row, math.Sqrt(float64(e.brush-1)/(largestBrush-1))); touch.Held {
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
