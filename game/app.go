// Package game is the window: a 60 Hz loop, and a stack of scenes with the workbench at the bottom.
// Scenes hold input and layout. What they show is a [workspace.Workspace], whose runs are the same ones that the
// command line drives. The window knows the modes only through the catalog that it is given.
package game

import (
	"time"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

// The smallest size for which the wide layout is made. A little below that it is scaled down, and then gives way
// to the compact one.
const (
	MinWidth  = 1024
	MinHeight = 640

	leastShrinkage = 0.8
)

// The compact layout is enlarged until its smallest type and its controls suit a phone. These are in the
// display's own points.
const (
	leastType   = 14
	leastTarget = 44
	// leastCompactSide is in the layout's units. On a screen that is smaller still, it is enlarged less.
	leastCompactSide = 240
)

const (
	ticksPerSecond    = 60
	ticksPerFileCheck = ticksPerSecond / 5
	// workSlice is the part of a frame that loading and simulation may take.
	workSlice = 9 * time.Millisecond
)

// App is everything in the window, apart from the engine that feeds it input and shows its drawing.
type App struct {
	// Touchscreen says that the main pointer is a finger, which needs the compact layout on a screen of any size.
	Touchscreen bool

	ui        *ui.UI
	scale     float64
	input     ui.Input
	space     *workspace.Workspace
	overlays  *overlays
	files     *files
	workbench *workbench

	ticks    int
	slice    time.Duration
	unplayed float64 // seconds since the run last advanced
	worked   bool    // this frame's slice has been used
	quitting bool
}

// NewApp returns the window's contents, on the first mode.
func NewApp(host Host, catalog mode.Catalog) *App {
	a := &App{ui: ui.New(), slice: workSlice}
	a.overlays = &overlays{ui: a.ui}
	a.space = workspace.New(catalog, a.overlays)
	a.overlays.sentence = func(err error) string { return a.space.Current.Sentence(err) }
	maps := newMapView(a.space, a.overlays)
	a.files = &files{host: host, space: a.space, overlays: a.overlays, subject: maps.subject}
	a.workbench = newWorkbench(maps, a.files)
	if disk, ok := host.(Disk); ok {
		a.ui.Clipboard = disk.Clipboard(a.overlays.Report)
	}
	a.Resize(1280, 800, 1)
	return a
}

// Resize sets the surface's size in device pixels, and the display's scale.
func (a *App) Resize(width, height int, displayScale float64) {
	scale := min(displayScale, float64(width)/MinWidth, float64(height)/MinHeight)
	a.ui.LeastTarget = 0
	if a.Touchscreen || scale < leastShrinkage*displayScale {
		enlargement := leastType / sprites.Caption.Size
		scale = min(displayScale*enlargement, float64(min(width, height))/leastCompactSide)
		a.ui.LeastTarget = leastTarget / enlargement
	}
	bounds := sprites.Rect{W: float64(width) / scale, H: float64(height) / scale}
	if bounds != a.ui.Bounds || scale != a.scale {
		a.ui.Bounds = bounds
		a.scale = scale
		a.overlays.wake()
	}
}

// Idle reports whether the next frame would look like the last, so that it need not be drawn.
func (a *App) Idle() bool { return a.ui.Now > a.overlays.awake && !a.space.Loading() }

// Update handles one tick of input, and gives the work its slice once a frame.
func (a *App) Update(in ui.Input) {
	const longestFrame = 0.25
	a.ui.Now += 1.0 / ticksPerSecond

	a.ticks++
	if a.ticks%ticksPerFileCheck == 0 && len(a.overlays.dialogs) == 0 {
		a.space.CheckFiles()
	}
	a.files.receive()
	a.Handle(in)
	if a.Idle() {
		return
	}
	// When drawing is slow the engine catches up with extra ticks, which must not take a slice each.
	a.unplayed += 1.0 / ticksPerSecond
	if !a.worked {
		a.work(min(a.unplayed, longestFrame))
		a.unplayed = 0
		a.worked = true
	}
}

// Handle gives input to the scenes. No time passes, so it may be called between ticks.
func (a *App) Handle(in ui.Input) {
	if !in.Quiet(a.input.Pointer) || a.ui.Coasting() {
		a.overlays.wake()
	}
	a.input = in
	if !a.Idle() {
		a.space.Current.Sync()
		a.ui.Pass(sprites.Blank{}, a.scale, in, false, a.describe)
	}
}

func (a *App) work(seconds float64) {
	// Where drawing is slow, a frame lasts many ticks. The work then gets more time, or it would crawl.
	const mostSlices = 3 // so that it never holds a frame for long
	slices := min(max(1, seconds*ticksPerSecond/2), mostSlices)
	if a.space.Advance(seconds, job.SliceOf(time.Duration(slices*float64(a.slice)))) {
		a.overlays.wake()
	}
	a.workbench.maps.noticeNewMap() // now, or it would clear the message about that map as an old one
	a.files.capture(seconds)
	if !a.input.Down { // a drag changes the setup on every frame
		a.files.remember()
	}
}

// Draw paints the current frame.
func (a *App) Draw(canvas sprites.Canvas) {
	a.worked = false
	a.space.Current.Sync()
	a.workbench.panel.refresh()
	pointer := ui.Input{Pointer: a.input.Pointer, Finger: a.input.Finger, Down: a.input.Down}
	a.ui.Pass(canvas, a.scale, pointer, true, a.describe)
}

func (a *App) describe() {
	a.overlays.describeOver(a.workbench)
	a.overlays.toast.describe(a.ui, a.workbench.messageArea)
}

// Title names the mode and says how its run stood in the last frame.
func (a *App) Title() string {
	return "Pathlab · " + a.space.Current.Title + " · " + a.workbench.panel.summary()
}

// Message returns the message on show, if any.
func (a *App) Message() string { return a.overlays.message() }

// Open starts to load a file of any kind, or a ROS map's two. If that fails, a message says why and nothing changes.
func (a *App) Open(files ...*setting.File) { a.space.Open(files...) }

// OpenNow is [App.Open] before the window is up, when an error belongs on the terminal.
func (a *App) OpenNow(file *setting.File) error {
	a.space.Open(file)
	return a.space.FinishLoading()
}

// Show opens a setup from the command line in its mode's tab, or says why it cannot run.
func (a *App) Show(s setup.Setup) error { return a.space.Show(s) }

// RequestQuit ends the program, after asking if that would lose work.
func (a *App) RequestQuit() {
	a.overlays.dialogs = nil
	a.space.Quit(func() { a.quitting = true })
}

// Close finishes any recording and releases the runs.
func (a *App) Close() error {
	a.space.Close()
	a.files.closeDialog()
	return a.files.finishRecording()
}
