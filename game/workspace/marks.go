package workspace

import "pathlab/internal/mode"

// Marks lists the moments on the timeline that the user can jump to. Most runs have none.
func (t *Tab) Marks() mode.Marks {
	if marked, ok := t.run.(mode.Marked); ok {
		return marked.SharedMarks()
	}
	return mode.Marks{}
}

// ShowMark pauses at one of them.
func (t *Tab) ShowMark(i int) {
	if marked, ok := t.run.(mode.Marked); ok {
		marked.ShowMark(i)
		t.Playing = false
	}
}

// ShowNextMark pauses at the first one that is still to come, if there are any.
func (t *Tab) ShowNextMark() {
	if position, ok := t.Position(); ok && len(t.Marks().List) > 0 {
		t.ShowMark(t.Marks().Next(position))
	}
}
