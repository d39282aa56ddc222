package game

import (
	"bytes"
	"strings"
	"testing"

	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// memoryHost keeps what the window saves.
type memoryHost map[string][]byte

func (memoryHost) ChooseOpen(*App)                                   {}
func (memoryHost) ChooseSave(_ *App, name string, then func(string)) { then(name) }
func (memoryHost) FreshName(stem, ext string) string                 { return stem + ext }

func (h memoryHost) Create(path string) (safefile.Draft, error) {
	return &memoryDraft{host: h, path: path}, nil
}

type memoryDraft struct {
	bytes.Buffer
	host memoryHost
	path string
}

func (d *memoryDraft) Commit() error { d.host[d.path] = d.Bytes(); return nil }
func (d *memoryDraft) Discard()      {}

// user drives the real scenes with no display.
type user struct {
	*App
	t       testing.TB
	files   memoryHost
	pointer sprites.Point
}

func newUser(t testing.TB) *user {
	files := memoryHost{}
	u := &user{App: NewApp(files), t: t, files: files}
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
	u.Update(in)
	u.Draw(sprites.Blank{})
}

func (u *user) until(what string, holds func() bool) {
	u.t.Helper()
	for range 20_000 {
		if u.tick(ui.Input{}); holds() {
			return
		}
	}
	u.t.Fatalf("never saw %s; the title is %q and the message %q", what, u.Title(), u.Message())
}

func (u *user) settle() {
	u.t.Helper()
	u.until("the work end", func() bool { return u.loading.Done() && !u.bench.status().Busy })
}

func (u *user) finish() {
	u.t.Helper()
	u.bench.speed = len(speeds) - 1
	u.until("the run end", func() bool { return u.bench.status().Done || !u.bench.playing })
}

func (u *user) press(keys ...ui.Key) {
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

// enter types a value into a setting's field.
func (u *user) enter(name, text string) {
	u.t.Helper()
	u.click(name)
	for _, char := range text {
		u.tick(ui.Input{Keys: []ui.Key{ui.Key(char)}})
	}
	u.press(ui.Enter)
}

func (u *user) tile(x, y int) sprites.Point { return u.LocatePoint(mode.Middle(grid.Pos{X: x, Y: y})) }

func (u *user) drop(name, contents string) {
	u.Open(setting.File{Path: name, Data: []byte(contents)})
	u.settle()
}

func (u *user) expect(got, want string) {
	u.t.Helper()
	if !strings.Contains(got, want) {
		u.t.Errorf("got %q, want %q in it", got, want)
	}
}

// field is an open map whose cheapest path, along the middle row, costs 2.
const field = `start = [0, 3]
goal = [10, 3]
tiles.rows = ["...........", "...........", "...........", "...........", "...........", "...........", "..........."]`
