package game

import (
	"bytes"
	"math"
	"runtime"
	"strings"
	"testing"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// memoryHost keeps what the window saves.
type memoryHost map[string][]byte

func (memoryHost) FreshName(stem, ext string) string { return stem + ext }

func (h memoryHost) Create(path string) (safefile.Draft, error) {
	return &memoryDraft{host: h, path: path}, nil
}

type memoryDraft struct {
	bytes.Buffer
	host memoryHost
	path string
}

func (d *memoryDraft) Commit() error {
	d.host[d.path] = d.Bytes()
	return nil
}

func (d *memoryDraft) Discard() {}

// user drives the real scenes with no display.
type user struct {
	*App
	t       testing.TB
	saved   memoryHost
	page    *memoryPage
	pointer sprites.Point
	finger  bool
}

// memoryPage is a browser's tab.
type memoryPage struct {
	memoryHost
	stored, shared string
	room           int  // in its storage
	asks           bool // before it is left
}

func (*memoryPage) Pick()                       {}
func (*memoryPage) Next() (Delivery, error)     { return Delivery{}, nil }
func (p *memoryPage) Share(fragment string)     { p.shared = fragment }
func (p *memoryPage) AskBeforeLeaving(ask bool) { p.asks = ask }

func (p *memoryPage) Remember(stored string) bool {
	if len(stored) > p.room {
		return false
	}
	p.stored = stored
	return true
}

func (u *user) tab() *workspace.Tab { return u.space.Current }

// reload starts the page again, from what it has stored.
func (u *user) reload() {
	if err := u.Close(); err != nil {
		u.t.Log(err) // a recording may have had no frames
	}
	slice := u.slice
	u.App = NewApp(u.page, catalog.All)
	u.slice = slice
	u.OpenPage(u.page.stored, "")
}

func newUser(t testing.TB) *user {
	page := &memoryPage{memoryHost: memoryHost{}, room: 5 << 20}
	u := &user{App: NewApp(page, catalog.All), t: t, saved: page.memoryHost, page: page}
	t.Cleanup(func() {
		if err := u.Close(); err != nil {
			t.Error(err)
		}
	})
	u.settle()
	return u
}

func (u *user) tick(in ui.Input) {
	in.Pointer = u.pointer
	in.Finger = u.finger
	u.Update(in)
	u.Draw(sprites.Blank{})
}

// until lets frames pass until a condition holds.
func (u *user) until(what string, holds func() bool) {
	u.t.Helper()
	for range 20_000 {
		u.tick(ui.Input{})
		runtime.Gosched() // for a system dialog's answer
		if holds() {
			return
		}
	}
	u.t.Fatalf("never saw %s; the panel says %v, and the message %q", what, u.tab().Report().Verdict, u.Message())
}

// settle waits until nothing is loading or being worked out.
func (u *user) settle() {
	u.t.Helper()
	idle := func() bool { return u.files.dialog == nil && !u.space.Loading() && !u.tab().Status().Busy }
	u.until("the work end", idle)
}

// finish plays the run to its end.
func (u *user) finish() {
	u.t.Helper()
	u.tab().Speed = workspace.Fastest
	u.until("the run end", func() bool { return u.tab().Status().Done || !u.tab().Playing })
}

func (u *user) press(keys ...ui.Key) {
	u.t.Helper()
	u.tick(ui.Input{Keys: keys})
	u.settle()
}

func (u *user) drag(points ...sprites.Point) {
	for i, p := range points {
		u.pointer = p.Mul(1 / u.scale)
		u.tick(ui.Input{Down: true, Pressed: i == 0})
	}
	u.tick(ui.Input{Released: true})
	u.settle()
}

func (u *user) click(names ...string) {
	u.t.Helper()
	for _, name := range names {
		at, ok := u.Locate(name)
		if !ok {
			u.t.Fatalf("%q is not on screen", name)
		}
		u.drag(at)
	}
}

// scrollTo turns the wheel until all of a control is in view.
func (u *user) scrollTo(name string) {
	u.t.Helper()
	for range 200 {
		u.tick(ui.Input{})
		at, by := u.WayTo(name)
		if math.Abs(by) < 0.01 && !u.ui.Coasting() {
			return
		}
		u.pointer = at.Mul(1 / u.scale)
		u.tick(ui.Input{Wheel: -by / u.scale / 48})
	}
	u.t.Fatalf("%q cannot be scrolled to", name)
}

func (u *user) reach(name string) {
	u.t.Helper()
	u.scrollTo(name)
	u.click(name)
}

// enter types a value into a setting's field.
func (u *user) enter(name, text string) {
	u.t.Helper()
	u.click(name)
	for _, char := range text {
		u.tick(ui.Input{Keys: []ui.Key{ui.Key(char)}})
	}
	u.press(ui.Enter)
}

func (u *user) tile(x, y int) sprites.Point { return u.LocatePoint(view.Middle(grid.Pos{X: x, Y: y})) }

func (u *user) drop(name, contents string) {
	u.Open(&setting.File{Path: name, Data: []byte(contents)})
	u.settle()
}

// expect checks that got contains want.
func (u *user) expect(got, want string) {
	u.t.Helper()
	if !strings.Contains(got, want) {
		u.t.Errorf("got %q, want %q in it", got, want)
	}
}

// field is an open map whose cheapest path, along the middle row, costs 2.
const field = `start = [0, 3]
goal = [10, 3]
tiles.rows = [
	"...........",
	"...........",
	"...........",
	"...........",
	"...........",
	"...........",
	"...........",
]`
