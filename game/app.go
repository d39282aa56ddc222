// Package game is the window: a 60 Hz loop, a stack of scenes, and one workbench for each mode.
// Scenes hold input and layout. What they show is a [mode.Run], the same one that the command line drives.
package game

import (
	"slices"
	"time"

	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/sprites"
)

// The smallest size at which the layout holds. A smaller surface shows it scaled down.
const (
	MinWidth  = 1024
	MinHeight = 640
)

const (
	ticksPerSecond = 60
	// workSlice is the part of a frame that loading and simulation may take.
	workSlice = 9 * time.Millisecond
)

// scene is one screen. Only the top of the stack gets input, and those under it still show.
type scene interface {
	describe(u *ui.UI)
}

// App is everything in the window, apart from the engine that feeds it input and shows its drawing.
type App struct {
	host    Host
	ui      *ui.UI
	scale   float64
	benches []*workbench
	bench   *workbench // the bottom of the stack
	dialogs []scene    // the rest of it

	loading  *mode.Job
	recorder *recorder
	toast    toast
	input    ui.Input
	slice    time.Duration
	unplayed float64 // seconds since the run last advanced
	worked   bool    // this frame's slice has been used
	awake    float64 // the time until which the picture may still change
	quitting bool

	folder     string // where the file chooser last was
	remembered memento
}

// NewApp returns the window's contents, on the first mode.
func NewApp(host Host) *App {
	a := &App{host: host, ui: ui.New(), slice: workSlice}
	boards := map[bool]*board{}
	for _, kind := range catalog.Kinds() {
		for _, tab := range kind.Tabs {
			session := newSession(kind, tab)
			family := session.World.Atlas.Pixels
			if boards[family] == nil {
				boards[family] = newBoard(session.World)
			}
			a.benches = append(a.benches, newWorkbench(a, tab, session, boards[family]))
		}
	}
	a.bench = a.benches[0]
	a.Resize(1280, 800, 1)
	return a
}

// Resize sets the surface's size in device pixels, and the display's scale.
func (a *App) Resize(width, height int, displayScale float64) {
	scale := min(displayScale, float64(width)/MinWidth, float64(height)/MinHeight)
	if bounds := (sprites.Rect{W: float64(width) / scale, H: float64(height) / scale}); bounds != a.ui.Bounds || scale != a.scale {
		a.ui.Bounds, a.scale = bounds, scale
		a.wake()
	}
}

func (a *App) wake() { a.awake = max(a.awake, a.ui.Now+ui.TipDelay+0.1) }

// Idle reports whether the next frame would look like the last, so that it need not be drawn.
func (a *App) Idle() bool { return a.ui.Now > a.awake }

// Update handles one tick of input, and gives the work its slice once a frame.
func (a *App) Update(in ui.Input) {
	a.ui.Now += 1.0 / ticksPerSecond
	if !in.Quiet(a.input.Pointer) {
		a.wake()
	}
	a.input = in
	if a.Idle() {
		return
	}
	a.bench.sync()
	a.ui.Pass(sprites.Blank{}, a.scale, in, false, a.describe)
	// When drawing is slow the engine catches up with extra ticks, which must not take a slice each.
	if a.unplayed += 1.0 / ticksPerSecond; !a.worked {
		a.work(min(a.unplayed, 0.25))
		a.unplayed, a.worked = 0, true
	}
}

func (a *App) work(seconds float64) {
	slice := mode.SliceOf(a.slice)
	if job := a.loading; !job.Done() {
		a.report(job.Advance(slice))
		a.wake()
	}
	if !slice.Spent() && a.bench.advance(seconds, slice) {
		a.wake()
	}
	a.capture(seconds)
	a.remember()
}

// Draw paints the current frame.
func (a *App) Draw(canvas sprites.Canvas) {
	a.worked = false
	a.bench.sync()
	a.ui.Pass(canvas, a.scale, ui.Input{Pointer: a.input.Pointer, Down: a.input.Down}, true, a.describe)
}

func (a *App) describe() {
	stack := append([]scene{a.bench}, a.dialogs...)
	for _, s := range stack[:len(stack)-1] {
		a.ui.Beneath(func() { s.describe(a.ui) })
	}
	stack[len(stack)-1].describe(a.ui)
	a.toast.describe(a.ui, a.bench.frame)
}

// switchTo shows a mode, whose run may be of a map that has since been replaced.
func (a *App) switchTo(b *workbench) {
	a.bench = b
	b.sync()
}

func (a *App) push(s scene) { a.dialogs = append(a.dialogs, s); a.wake() }

func (a *App) dismiss(s scene) {
	a.dialogs = slices.DeleteFunc(a.dialogs, func(other scene) bool { return other == s })
}

// Title names the mode and says how its run stands.
func (a *App) Title() string { return "Pathlab · " + a.bench.tab.Title + " · " + a.bench.summary() }

// RequestQuit ends the program, after asking if that would lose work.
func (a *App) RequestQuit() {
	a.dialogs = nil
	a.guard("Quit Pathlab?", "Quit", atStake(a.benches, true), func() { a.quitting = true })
}

// Close finishes any recording and releases the runs.
func (a *App) Close() error {
	a.loading.Stop()
	for _, b := range a.benches {
		b.stop()
	}
	if a.recorder != nil {
		return a.finishRecording()
	}
	return nil
}

// Locate returns the middle of the widget with that name, in device pixels, so that a script can press it.
func (a *App) Locate(name string) (sprites.Point, bool) {
	a.Draw(sprites.Blank{})
	place := a.ui.Places[name]
	return place.Centre().Mul(a.scale), place.W > 0 && place.H > 0
}

// LocatePoint is [App.Locate] for a point in map units.
func (a *App) LocatePoint(p sprites.Point) sprites.Point {
	a.Draw(sprites.Blank{})
	return a.bench.view.Screen(p).Mul(a.scale)
}
