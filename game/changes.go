package game

import (
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/sim/grid"
)

// change gives a setting a new value, and does what that entails. A refused value changes nothing.
func (b *workbench) change(s *setting.Setting, text string) {
	if text == s.Value.String() {
		return
	}
	values := setting.Values{s.Name: text}
	switch s.Role {
	case setting.Source:
		b.reload(values)
	case setting.Live, setting.Layer:
		b.app.report(b.Settings().Apply(values))
	default:
		affected := []*workbench{b}
		if slices.Contains(b.World.Settings(), s) {
			affected = b.sharers()
		}
		b.app.guard("Start again with the new setting?", "Start again", atStake(affected, false), func() {
			b.restartWith(s, func() error { return b.Settings().Apply(values) })
		})
	}
}

// restartWith changes a setting and starts again, or puts it back if no run can start that way.
func (b *workbench) restartWith(s *setting.Setting, set func() error) {
	restore, before := b.Settings().Keep(), b.problem
	if err := set(); err != nil {
		b.app.report(err)
		return
	}
	b.Mode.Settings().Outdate(s.Name)
	switch err := b.restart(); {
	case err == nil:
		b.playing = true
	case b.run == nil: // nothing ran before either, and mending that may take several changes
		b.failure = err
	default:
		restore()
		b.problem = before
		b.app.report(err)
	}
}

// reload makes or reads the map again with other settings.
func (b *workbench) reload(values setting.Values) {
	next := b.World.Copy()
	if err := next.Settings().Apply(values); err != nil {
		b.app.report(err)
		return
	}
	next.GivenStart, next.GivenGoal = nil, nil
	var tiles *grid.Grid
	if !next.Map.Given() { // they came with a setup, and there is no other source
		tiles = next.Grid.Clone()
	}
	b.app.load(func(pause func()) error {
		if err := next.Load(tiles, pause); err != nil {
			return err
		}
		b.replaceMap(next, func() {})
		return nil
	})
}

func (b *workbench) chooseMap(name string) {
	values := setting.Values{"map": name}
	if !slices.Contains(b.World.Atlas.Names(), b.World.Map.Path) {
		values["size"] = "auto"
	}
	b.reload(values)
}

// newMap takes the next seed, and another generator if the seed would change nothing.
func (b *workbench) newMap() {
	values := setting.Values{"map-seed": strconv.Itoa((b.World.MapSeed + 1) % mode.MaxSeed)}
	if seeded := b.World.Atlas.Seeded; !slices.Contains(seeded, b.World.Map.Path) {
		values["map"], values["size"] = seeded[0], "auto"
	}
	b.reload(values)
}

// replaceMap puts a loaded world on the board, after asking if that would lose work.
func (b *workbench) replaceMap(loaded *mode.World, then func()) {
	b.app.guard("Replace the map?", "Replace", atStake(b.sharers(), true), func() {
		b.board.replace(loaded)
		b.app.toast = toast{} // it was about the map before
		for _, other := range b.sharers() {
			other.stop()
			other.Mode.Settings().Outdate("map")
		}
		then()
		b.sync()
	})
}

func (b *workbench) undo() { b.travel(&b.board.undos, &b.board.redos) }
func (b *workbench) redo() { b.travel(&b.board.redos, &b.board.undos) }

func (b *workbench) travel(from, to *[]snapshot) {
	if len(*from) == 0 || b.board.editor.drag != nil {
		return
	}
	var losses []string
	if (*from)[len(*from)-1].edition != b.board.edition {
		losses = atStake(b.sharers(), false)
	}
	b.app.guard("Change to the other map?", "Change", losses, func() {
		b.board.travel(from, to)
		b.sync()
	})
}

// sharers lists the modes on this board.
func (b *workbench) sharers() []*workbench {
	return slices.DeleteFunc(slices.Clone(b.app.benches), func(other *workbench) bool { return other.board != b.board })
}

// atStake names the work that these modes hold, with or without their maps.
func atStake(benches []*workbench, withMaps bool) []string {
	var losses []string
	for _, b := range benches {
		if drawing := "the map that you drew"; withMaps && b.board.unsaved() && !slices.Contains(losses, drawing) {
			losses = append(losses, drawing)
		}
		if precious, ok := b.run.(mode.Precious); ok && precious.AtStake() != "" {
			losses = append(losses, precious.AtStake()+" in "+b.tab.Title)
		}
	}
	return losses
}

// guard acts at once if nothing is at stake, and otherwise asks first.
func (a *App) guard(question, verb string, losses []string, act func()) {
	if len(losses) == 0 {
		act()
		return
	}
	a.push(&confirmation{a, question, "This discards " + strings.Join(losses, " and ") + ". To keep a copy, cancel and use Save.", verb, act})
}
