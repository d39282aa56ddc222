package game

import (
	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// workbench is the scene of one mode: the sidebar, the map, the bottom bar and the right panel.
type workbench struct {
	mode.Session
	app   *App
	home  mode.Kind // the tab's own; --window may put another command of the mode in its place
	tab   mode.Tab
	board *board

	run     mode.Run // nil after a failure
	failure error
	problem problem // what the run was last told of the board
	playing bool
	held    bool
	speed   int // an index into speeds
	phase   string

	view  mode.View
	frame sprites.Rect // the map's part of the window
}

// problem is what a run depends on. It may follow an edit, but must start again on another footing.
type problem struct {
	footing
	revision    *mode.Revision
	start, goal grid.Pos
}

type footing struct {
	edition *mode.Revision
	moves   grid.Moves
	seed    int
}

const (
	sidebarWidth = 252
	panelWidth   = 268
	barHeight    = 50
	margin       = 14
)

// newSession starts from the values that suit a tab.
func newSession(kind mode.Kind, tab mode.Tab) mode.Session {
	session := mode.NewSession(kind)
	if err := session.Settings().Apply(tab.Preset); err != nil {
		panic(err)
	}
	if err := session.Settings().Apply(tab.Fixed); err != nil {
		panic(err)
	}
	return session
}

func newWorkbench(a *App, tab mode.Tab, session mode.Session, b *board) *workbench {
	session.World = b.world
	return &workbench{Session: session, app: a, home: session.Kind, tab: tab, board: b, playing: true, speed: normalSpeed, view: mode.View{Painter: a.ui.Painter}}
}

func (b *workbench) currentProblem() problem {
	w := b.World
	return problem{footing{b.board.edition, w.Moves, w.Seed}, w.Revision, w.Start, w.Goal}
}

// sync starts a run for the map on the board, which another mode may have replaced.
func (b *workbench) sync() {
	if b.World.Grid == nil {
		first := b.World.Copy()
		if err := first.Load(nil, func() {}); err != nil {
			panic(err) // a built-in map with default settings
		}
		b.board.replace(first)
	}
	if b.currentProblem().footing != b.problem.footing {
		b.playing = true
		b.check(b.restart())
	}
}

// follow passes on the edits since the last frame. It is simulation, and so takes from the slice.
func (b *workbench) follow() {
	if now := b.currentProblem(); now == b.problem {
		return
	} else if follower, ok := b.run.(mode.Follower); ok {
		b.problem = now
		b.check(follower.MapChanged())
		return
	}
	b.check(b.restart())
}

// restart replaces the run. If a new one cannot start, the old one stays.
func (b *workbench) restart() error {
	run, err := b.Mode.Start(b.World, true)
	if b.problem = b.currentProblem(); err != nil {
		return err
	}
	b.stop()
	b.run, b.failure = run, nil
	b.app.wake()
	return nil
}

// check ends a run that has failed. The panel then shows why.
func (b *workbench) check(err error) {
	if err != nil {
		b.stop()
		b.failure = err
	}
}

func (b *workbench) stop() {
	if b.run != nil {
		b.run.Close()
		b.run = nil
	}
}

// advance gives the run its slice, and reports whether it had anything to do.
func (b *workbench) advance(seconds float64, slice mode.Slice) bool {
	b.sync()
	b.follow()
	before := b.status()
	if seconds = min(seconds*speeds[b.speed], mode.FlatOut); !b.playing || before.Done {
		seconds = 0
	}
	if b.run == nil {
		return false
	}
	b.check(b.run.Advance(seconds, slice))
	if after := b.status(); after.Phase != b.phase {
		// A pause that the run asked for ends by itself when an edit gives the run more to do.
		b.phase, b.playing, b.held = after.Phase, b.playing || b.held, false
		if after.Hold && b.playing {
			b.playing, b.held = false, true
			b.app.say(mode.Neutral, "Training has ended. Space plays the result.")
		}
	}
	return seconds > 0 || before.Busy
}

func (b *workbench) status() mode.Status {
	if b.run == nil {
		return mode.Status{Done: true, Progress: mode.Unknown}
	}
	return b.run.Status()
}

func (b *workbench) report() mode.Report {
	if b.run == nil && b.failure != nil {
		return mode.Report{Headline: "This cannot run", Detail: sentence(b.failure), Tone: mode.Failure}
	} else if b.run == nil {
		return mode.Report{}
	}
	return b.run.Report()
}

func (b *workbench) summary() string {
	report := b.report()
	if report.Tone == mode.Neutral || len(report.Figures) == 0 {
		return report.Headline
	}
	return report.Headline + " · " + report.Figures[0].Label + " " + report.Figures[0].Value
}

func (b *workbench) describe(u *ui.UI) {
	typing := u.Typing()
	area := u.Bounds
	sidebar, toolbar := area.CutLeft(sidebarWidth), area.CutTop(barHeight)
	panel, transport := area.CutRight(panelWidth), area.CutBottom(barHeight)
	b.frame = area
	b.describeMap(u)
	for _, r := range []sprites.Rect{sidebar, toolbar, panel, transport} {
		u.Fill(r, sprites.Panel)
	}
	for _, r := range []sprites.Rect{sidebar.CutRight(1), toolbar.CutBottom(1), panel.CutLeft(1), transport.CutTop(1)} {
		u.Fill(r, sprites.Border)
	}
	b.describeSidebar(u, sidebar)
	b.describeToolbar(u, toolbar)
	b.describeTransport(u, transport)
	if u.Passive || u.Over(panel) || u.In.Down { // a report costs something, and only scrolling needs it here
		describePanel(u, panel, b.report(), b.status())
	}
	if !typing && !u.Passive {
		b.handleKeys(u.In)
	}
}

func (b *workbench) describeMap(u *ui.UI) {
	v := &b.view
	v.Camera, v.Hover = b.board.camera.steer(u, b.frame, b.World.Grid.Size), nil
	touch, at := u.Touch("map view", b.frame), v.TileAt(u.In.Pointer)
	if touch.Hover && b.World.Grid.Contains(at) {
		v.Hover = &at
	}
	if !u.Passive {
		b.edit(u, touch, at)
		return
	}
	if _, blank := u.Canvas.(sprites.Blank); blank {
		return
	}
	u.Within(b.frame, func() {
		u.Fill(b.frame, sprites.Backdrop)
		if b.run != nil {
			b.run.Draw(v)
		} else {
			v.Map(b.World, nil)
			v.Ends(b.World.Start, b.World.Goal)
		}
		if v.Hover != nil && b.editable() {
			b.drawCursor(at)
			b.describeHover(u, at)
		}
		b.app.describeSigns(u, b.frame)
	})
}
