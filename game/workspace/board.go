package workspace

import (
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sim/grid"
)

// Board is a map with its history. The grid modes share one, so that switching compares them on the same task.
type Board struct {
	// Edition grows with each map that is put on the board, and stays the same through edits.
	Edition int

	tabs         []*Tab
	undos, redos []*step
	drawn        bool // the user has changed the tiles since they were made or opened
	savedTiles   *grid.Grid
}

const (
	historyBytes = 256 << 20
	historyDepth = 200
)

func (b *Board) addTab(kind *mode.Kind, declared mode.Tab, first setup.Setup, user User) *Tab {
	if len(b.tabs) > 0 {
		first = first.OnMapOf(b.tabs[0].setup)
	}
	t := &Tab{Tab: declared, Kind: kind, Board: b, user: user, saved: map[string]heldWork{}}
	t.set(first, restarts)
	b.tabs = append(b.tabs, t)
	return t
}

func (b *Board) tiles() *grid.Grid { return b.tabs[0].setup.Tiles }

func (b *Board) unsaved() bool { return b.drawn && b.tiles() != b.savedTiles }

func (b *Board) adoptPolicies() {
	for _, t := range b.tabs {
		t.adoptPolicy()
	}
}

// mapChange is what a step does to the map.
type mapChange int

const (
	sameMap   mapChange = iota
	editedMap           // drawn on, or with an end moved
	remadeMap           // from the same source, at another size or threshold
	otherMap
)

// step is a change of a board, with an entry for each of its tabs.
type step struct {
	tabs               []tabStep
	change             mapChange
	wasDrawn, nowDrawn bool
}

type tabStep struct {
	before, after setup.Setup
	effect        effect
}

// stepTo returns the step in which one tab takes a setup, and the others follow it onto its map.
func (b *Board) stepTo(changed *Tab, next setup.Setup, change mapChange, e effect) *step {
	s := &step{change: change, wasDrawn: b.drawn}
	switch change {
	case sameMap:
		s.nowDrawn = b.drawn
	case editedMap:
		s.nowDrawn = b.drawn || next.Tiles != b.tiles()
	case remadeMap, otherMap:
		s.nowDrawn = false
	}
	for _, t := range b.tabs {
		entry := tabStep{before: t.setup, after: next, effect: e}
		if t != changed {
			entry.after, entry.effect = follow(t.setup, next, change, e)
		}
		s.tabs = append(s.tabs, entry)
	}
	return s
}

// follow puts another tab's setup on the next map.
func follow(own, next setup.Setup, change mapChange, e effect) (setup.Setup, effect) {
	switch change {
	case editedMap:
		return own.OnMapOf(next, setting.Edit), e
	case remadeMap:
		return own.OnRemadeMapOf(next), restarts
	case otherMap:
		return own.OnMapOf(next, setting.NewMap), restarts
	case sameMap:
	}
	sameEnds := own.Start == next.Start && own.Goal == next.Goal
	sameRun := sameEnds && own.Seed == next.Seed && own.Moves == next.Moves
	if !sameRun {
		return own.OnMapOf(next), restarts
	}
	return own.OnMapOf(next), noEffect
}

// reversed returns the step that takes the board, as it is now, back over this one.
func (b *Board) reversed(s *step) *step {
	back := &step{change: s.change, wasDrawn: b.drawn, nowDrawn: s.wasDrawn}
	for i, t := range b.tabs {
		entry := s.tabs[i]
		restored := t.setup.Restored(entry.before, entry.after)
		back.tabs = append(back.tabs, tabStep{before: t.setup, after: restored, effect: entry.effect})
	}
	return back
}

// losses names the work in the tabs that a step would discard.
func (b *Board) losses(s *step) (losses []string) {
	for i, t := range b.tabs {
		if s.tabs[i].effect != restarts {
			continue
		}
		losses = append(losses, t.workInRun()...)
		if s.change != remadeMap { // there, agents only move with the picture
			losses = append(losses, t.workMissingFrom(s.tabs[i].after)...)
		}
	}
	return losses
}

// take makes a step's changes, and keeps any others that were made since it was worked out.
func (b *Board) take(s *step) {
	for i, t := range b.tabs {
		entry := s.tabs[i]
		t.set(t.setup.Restored(entry.after, entry.before), entry.effect)
	}
	b.drawn = s.nowDrawn
	if s.change >= remadeMap {
		b.Edition++
	}
}

// record adds a step to the history, and drops the oldest that no longer fit.
func (b *Board) record(s *step) {
	b.undos = append(b.undos, s)
	b.redos = nil
	kept, bytes := 0, 0
	for kept < min(len(b.undos), historyDepth) && bytes < historyBytes {
		kept++
		bytes += b.undos[len(b.undos)-kept].bytes()
	}
	b.undos = slices.Delete(b.undos, 0, len(b.undos)-kept)
}

// bytes is about how much memory only the history keeps for this step.
func (s *step) bytes() int {
	bytes := s.tabs[0].before.Tiles.Cells()
	for _, entry := range s.tabs {
		for name, file := range entry.before.Files() {
			if entry.after.File(name) != file {
				bytes += len(file.Data)
			}
		}
	}
	return bytes
}

// CanUndo reports whether there is a step to take back.
func (b *Board) CanUndo() bool { return len(b.undos) > 0 }

// CanRedo reports whether there is a step to take again.
func (b *Board) CanRedo() bool { return len(b.redos) > 0 }

// ForgetHistory frees the steps.
func (b *Board) ForgetHistory() { b.undos, b.redos = nil, nil }

// Undo takes back the last change of the current tab's map or agents.
func (w *Workspace) Undo() { w.travel(&w.Current.Board.undos, &w.Current.Board.redos) }

// Redo takes back an undo.
func (w *Workspace) Redo() { w.travel(&w.Current.Board.redos, &w.Current.Board.undos) }

// travel reverses the last step of one stack, and puts the reversal on the other.
func (w *Workspace) travel(from, to *[]*step) {
	if len(*from) == 0 {
		return
	}
	w.CancelLoading()
	b := w.Current.Board
	b.adoptPolicies()
	last := len(*from) - 1
	done := (*from)[last]
	back := b.reversed(done)
	guard(w.user, "Change to the other setup?", "Change", b.losses(back), func() {
		if len(*from) != last+1 || (*from)[last] != done { // a file was dropped behind the question
			return
		}
		*from = slices.Delete(*from, last, last+1)
		*to = append(*to, back)
		b.take(back)
		w.Current.Sync()
	})
}
