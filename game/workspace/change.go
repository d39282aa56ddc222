package workspace

import (
	"errors"
	"slices"
	"strconv"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sim/work"
)

// proposal is a setup that a tab is to take, which starts its run again.
type proposal struct {
	tab    *Tab
	next   setup.Setup
	change mapChange
	// opened says that the setup came whole from a file or a link. It is therefore saved, and Undo goes back over it.
	opened bool
	// asked lets the run begin to train.
	asked bool
	then  func()
}

// propose takes the proposal, after asking if that would lose work.
func (w *Workspace) propose(p proposal) {
	b := p.tab.Board
	// Even a map with the same tiles may bring other ends, which an undo of an earlier step must not skip over.
	movesEnds := p.next.Start != p.tab.setup.Start || p.next.Goal != p.tab.setup.Goal
	undoable := p.opened || p.change != sameMap || movesEnds || p.dropsWork()
	if p.change != sameMap && p.next.Tiles.Equal(b.tiles()) {
		p.change = sameMap
	}
	s := b.stepTo(p.tab, p.next, p.change, restarts)
	losses := b.losses(s)
	title, verb := "Start again?", "Start again"
	if p.change != sameMap {
		title, verb = "Replace the map?", "Replace"
		if b.unsaved() {
			losses = slices.Insert(losses, 0, drawing)
		}
	}
	edition := b.Edition

	guard(w.user, title, verb, losses, func() {
		if b.Edition != edition {
			w.user.Report(errors.New("nothing was changed, because another map was opened meanwhile"))
			return
		}
		if undoable {
			b.record(s)
		}
		w.take(p, s)
	})
}

// dropsWork reports whether the proposal replaces any work, saved or not.
func (p proposal) dropsWork() bool {
	return slices.ContainsFunc(p.tab.heldWork(), func(s *setting.Setting) bool {
		return workIn(p.tab.setup, s.Name) != workIn(p.next, s.Name)
	})
}

func (w *Workspace) take(p proposal, s *step) {
	b := p.tab.Board
	wasSaved := !b.unsaved()
	b.take(s)
	for _, t := range b.tabs {
		if p.change != sameMap || p.opened && t == p.tab {
			t.Example = nil
		}
	}
	if p.opened {
		p.tab.markSetupSaved()
	} else if wasSaved {
		b.savedTiles = b.tiles()
	}
	p.tab.asked = p.asked
	if p.then != nil {
		p.then()
	}
	w.SwitchTo(p.tab)
}

// Change gives some of the current tab's settings new values, and does what that entails.
// A value that its setting refuses changes nothing. Values that cannot run together are kept, and the panel says why.
func (w *Workspace) Change(values setting.Values) { w.change(values, false) }

// Act does what a button under the verdict says.
func (w *Workspace) Act(action mode.Action) {
	if len(action.Values) == 0 {
		w.Current.Playing = true
		w.Current.held = false
		return
	}
	w.change(action.Values, true)
}

func (w *Workspace) change(values setting.Values, asked bool) {
	t := w.Current
	changed := t.Settings().Where(func(s *setting.Setting) bool { return values.Has(s.Name) })
	layer := setup.Layer{Values: values}
	if len(changed.InRoles(setting.Live, setting.Layer)) == len(values) {
		next, err := t.setup.With(layer)
		w.user.Report(err)
		t.set(next, updates)
		return
	}
	change := sameMap
	if values.Has("map") || values.Has("map-seed") && t.onSeededMap() {
		change = otherMap
	} else if len(changed.InRoles(setting.Source)) > 0 {
		change = remadeMap
	}
	w.resolve(t, func(resolver setup.Resolver, base setup.Setup) (proposal, error) {
		next, err := resolver.Change(base, layer)
		return proposal{tab: t, next: next, change: change, asked: asked}, err
	})
}

// resolve works a proposal out in the background, from a tab's setup. If the user edits that setup meanwhile,
// it is worked out again.
func (w *Workspace) resolve(t *Tab, workOut func(setup.Resolver, setup.Setup) (proposal, error)) {
	w.load(func(yield work.Yield) error {
		for {
			for _, other := range w.Tabs {
				other.adoptPolicy()
			}
			base := t.setup
			p, err := workOut(w.resolver(yield), base)
			if err != nil {
				return err
			}
			if !p.next.Schema.Atlas.Pixels {
				p.next.Graph(yield) // now, in slices, and not all at once when the run starts
			}
			if t.setup.Equal(base) {
				w.propose(p)
				return nil
			}
		}
	})
}

func (t *Tab) onSeededMap() bool { return slices.Contains(t.Kind.Atlas.Seeded(), t.setup.Value("map")) }

// ChooseMap changes to a built-in map, with the same map seed. It keeps the size of a last one that suits the same.
func (w *Workspace) ChooseMap(name string) {
	s := w.Current.setup
	values := setting.Values{"map": name, "map-seed": s.Value("map-seed")}
	last, builtIn := s.Schema.Atlas.Generator(s.Value("map"))
	if next, _ := s.Schema.Atlas.Generator(name); builtIn && last.Size == next.Size {
		values["size"] = s.Value("size")
	}
	w.Change(values)
}

// NewMap takes the next map seed, and another generator if the seed would change nothing.
func (w *Workspace) NewMap() {
	t := w.Current
	values := setting.Values{"map-seed": strconv.Itoa((t.setup.MapSeed + 1) % setup.MaxSeed)}
	if !t.onSeededMap() {
		values["map"] = t.Kind.Atlas.Seeded()[0]
	}
	w.Change(values)
}
