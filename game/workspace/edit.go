package workspace

import (
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sim/grid"
)

// Edit is one stroke of the user's on the map. Runs carry on through it, and one undo takes all of it back.
type Edit struct {
	tab     *Tab
	edition int
	step    *step // nil until the edit changes something
}

// BeginEdit starts an edit of the current tab.
func (w *Workspace) BeginEdit() *Edit { return &Edit{tab: w.Current, edition: w.Current.Board.Edition} }

// Stale reports whether the map has been replaced since the edit began.
func (e *Edit) Stale() bool { return e.edition != e.tab.Board.Edition }

// SetTiles replaces the tiles with a changed copy, which nobody may change any further.
func (e *Edit) SetTiles(tiles *grid.Grid) { e.setTask(tiles, e.tab.setup.Start, e.tab.setup.Goal) }

// MoveEnds puts the start and the goal where the user wants them.
func (e *Edit) MoveEnds(start, goal grid.Pos) { e.setTask(e.tab.setup.Tiles, start, goal) }

func (e *Edit) setTask(tiles *grid.Grid, start, goal grid.Pos) {
	b := e.tab.Board
	s := b.stepTo(e.tab, e.tab.setup.Edited(tiles, start, goal), editedMap, updates)
	for i, t := range b.tabs {
		s.tabs[i].after = t.pinAgents(s.tabs[i].after)
	}
	e.take(s)
}

// pinAgents returns the next setup with the run's agents written into it, since the seed would put them
// elsewhere on the edited map. Those are not work of the user's.
func (t *Tab) pinAgents(next setup.Setup) setup.Setup {
	populated, ok := t.run.(mode.Populated)
	if !ok || len(t.heldWork()) > 0 {
		return next
	}
	pins := populated.Pin()
	next, err := next.With(setup.Layer{Values: pins})
	t.user.Report(err)
	for name := range pins {
		t.saved[name] = workIn(next, name)
	}
	return next
}

// SetAgents takes the values that a [mode.Populated] run has returned.
func (e *Edit) SetAgents(values setting.Values) {
	next, err := e.tab.setup.With(setup.Layer{Values: values})
	if err != nil {
		e.tab.user.Report(err)
		return
	}
	e.take(e.tab.Board.stepTo(e.tab, next, sameMap, updates))
}

func (e *Edit) take(s *step) {
	b := e.tab.Board
	b.take(s)
	if continues := b.CanUndo() && b.undos[len(b.undos)-1] == e.step; !continues {
		e.step = s
		b.record(s)
		return
	}
	e.step.nowDrawn = s.nowDrawn
	for i, entry := range s.tabs {
		// Only the edit's own changes join the step, and not a slider that moved in the middle of it.
		e.step.tabs[i].after = e.step.tabs[i].after.Restored(entry.after, entry.before)
	}
}
