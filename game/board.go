package game

import (
	"slices"

	"pathlab/internal/mode"
)

// board is a world as the window holds it, with its history, camera and tool.
// The grid modes share one, so that switching compares them on the same problem.
type board struct {
	world *mode.World
	// edition is new for each map that is loaded, and stays the same through edits.
	edition      *mode.Revision
	saved        *mode.Revision
	undos, redos []snapshot
	camera       camera
	editor       editor
}

type snapshot struct {
	state   mode.State
	edition *mode.Revision
}

const (
	historyBytes = 256 << 20
	historyDepth = 200
)

func newBoard(w *mode.World) *board {
	b := &board{world: w, editor: editor{tool: wallTool, brush: 1}}
	if w.Atlas.Pixels {
		b.editor.brush = 8
	}
	return b
}

// checkpoint comes before each change that can be undone. The world goes on with a copy of the grid.
func (b *board) checkpoint() {
	if b.world.Grid == nil {
		return
	}
	b.undos, b.redos = append(b.undos, snapshot{b.world.State, b.edition}), nil
	b.world.Grid = b.world.Grid.Clone()
	kept, bytes := 0, 0
	for kept < min(len(b.undos), historyDepth) && bytes < historyBytes {
		kept++
		bytes += b.undos[len(b.undos)-kept].state.Grid.Cells()
	}
	b.undos = slices.Delete(b.undos, 0, len(b.undos)-kept)
}

// travel moves one step through the history, from one stack to the other.
func (b *board) travel(from, to *[]snapshot) {
	last := len(*from) - 1
	*to = append(*to, snapshot{b.world.State, b.edition})
	seed, moves := b.world.Seed, b.world.Moves // settings are not part of the drawing
	b.world.State, b.edition = (*from)[last].state, (*from)[last].edition
	b.world.Seed, b.world.Moves = seed, moves
	*from = slices.Delete(*from, last, last+1)
}

// replace puts a newly loaded world on the board.
func (b *board) replace(loaded *mode.World) {
	b.checkpoint()
	b.world.State, b.world.Atlas = loaded.State, loaded.Atlas
	b.edition, b.saved, b.camera = &mode.Revision{}, loaded.Revision, camera{}
}

func (b *board) unsaved() bool { return b.world.Drawn && b.world.Revision != b.saved }
