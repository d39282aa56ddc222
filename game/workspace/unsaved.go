package workspace

import (
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
)

const drawing = "the map that you drew"

// heldWork is the value of a setting that holds work of the user's.
type heldWork struct {
	text string
	file *setting.File
}

func workIn(s setup.Setup, name string) heldWork {
	return heldWork{text: s.Value(name), file: s.File(name)}
}

// heldWork lists the settings that hold any work at present.
func (t *Tab) heldWork() setting.Set {
	return t.Settings().Where(func(s *setting.Setting) bool {
		return s.Work != "" && t.setup.Value(s.Name) != s.Default
	})
}

// markSaved notes that these settings can be had back as they are now.
func (t *Tab) markSaved(names ...string) {
	for _, name := range names {
		t.saved[name] = workIn(t.setup, name)
	}
}

func (t *Tab) markSetupSaved() {
	t.markSaved(t.setup.Values().Names()...)
	t.Board.savedTiles = t.setup.Tiles
}

// workInRun names the work that would end with the run. An example's small table is learned again in a moment.
func (t *Tab) workInRun() []string {
	if t.Example != nil && !t.Kind.Atlas.Pixels {
		return nil
	}
	if unsaved, ok := t.run.(mode.Unsaved); ok && unsaved.Unsaved() != "" {
		return []string{unsaved.Unsaved() + " in " + t.Title}
	}
	return nil
}

// workMissingFrom names the unsaved work in the tab's setup that another setup lacks.
func (t *Tab) workMissingFrom(other setup.Setup) (losses []string) {
	for _, s := range t.heldWork() {
		if now := workIn(t.setup, s.Name); now != t.saved[s.Name] && now != workIn(other, s.Name) {
			losses = append(losses, s.Work+" in "+t.Title)
		}
	}
	return losses
}

// Unsaved names all the work that would be lost with the window.
func (w *Workspace) Unsaved() (losses []string) {
	for _, t := range w.Tabs {
		if t.Board.unsaved() && !slices.Contains(losses, drawing) {
			losses = append(losses, drawing)
		}
		losses = slices.Concat(losses, t.workInRun(), t.workMissingFrom(setup.Setup{}))
	}
	return slices.Compact(losses)
}

// Quit calls quit, after asking if that would lose work.
func (w *Workspace) Quit(quit func()) { guard(w.user, "Quit Pathlab?", "Quit", w.Unsaved(), quit) }

// guard acts at once if nothing would be lost, and otherwise asks first.
func guard(user User, title, verb string, losses []string, act func()) {
	if len(losses) == 0 {
		act()
		return
	}
	detail := "This discards " + spell.List(losses) + ". To keep a copy, cancel and use Save."
	user.Ask(Question{Title: title, Detail: detail, Verb: verb}, act)
}
