package game

import (
	"context"
	"errors"
	"fmt"
	"image"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"pathlab/game/gpu"
	"pathlab/game/input"
	"pathlab/game/ui"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// Frame is one moment of an episode that another program drives. It never changes.
type Frame interface {
	Tiles() *grid.Grid
	Draw(v *view.View)
	Report() view.Report
}

// Viewer is the window for such episodes. The user can zoom and pan, but not edit: the other program owns the run.
type Viewer struct {
	latest atomic.Pointer[Frame]
	want   func()
	// Each of these is closed once, in this order, except that a window that fails never opens.
	wanted, opened, closed chan struct{}
	ending                 error // why it closed
}

// NewViewer returns a viewer whose window opens with its first frame.
func NewViewer() *Viewer {
	v := &Viewer{wanted: make(chan struct{}), opened: make(chan struct{}), closed: make(chan struct{})}
	v.want = sync.OnceFunc(func() { close(v.wanted) })
	return v
}

// Show replaces the frame on show, or says why there is no window. Another goroutine must be in [Viewer.Run].
func (v *Viewer) Show(frame Frame) error {
	v.latest.Store(&frame)
	v.want()
	select {
	case <-v.opened:
	case <-v.closed:
	}
	select {
	case <-v.closed:
		return v.ending
	default:
		return nil
	}
}

// Run returns when the window is closed or ctx is cancelled. It must be called on the main goroutine.
func (v *Viewer) Run(ctx context.Context) {
	defer close(v.closed)
	v.ending = errors.New("the window was closed")
	select {
	case <-v.wanted:
	case <-ctx.Done():
		return
	}
	ebiten.SetWindowTitle("Pathlab")
	ebiten.SetWindowIcon([]image.Image{sprites.Icon(64)})
	ebiten.SetWindowSize(MinWidth, MinHeight)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	l := &viewerLoop{viewer: v, ctx: ctx, ui: ui.New(), scale: 1}
	l.view.Painter = l.ui.Painter
	err := ebiten.RunGameWithOptions(l, &ebiten.RunGameOptions{X11ClassName: "Pathlab", X11InstanceName: "pathlab"})
	if err != nil && l.frame == nil {
		v.ending = fmt.Errorf("there is no display for the window; a GIF and a picture need none (%w)", err)
	} else if err != nil {
		v.ending = err
	}
}

// viewerLoop is the [ebiten.Game] of a [Viewer].
type viewerLoop struct {
	viewer *Viewer
	ctx    context.Context
	frame  Frame
	title  string

	ui     *ui.UI
	scale  float64
	poller input.Poller
	canvas *gpu.Canvas
	view   view.View
	camera camera
}

func (l *viewerLoop) Update() error {
	if l.ctx.Err() != nil {
		return ebiten.Termination
	}
	next := *l.viewer.latest.Load()
	if l.frame == nil {
		close(l.viewer.opened)
	} else if next.Tiles() != l.frame.Tiles() {
		l.camera = camera{}
	}
	l.frame = next
	l.ui.Pass(sprites.Blank{}, l.scale, l.poller.Poll(l.scale), false, l.describe)
	return nil
}

func (l *viewerLoop) Draw(screen *ebiten.Image) {
	if l.frame == nil {
		return
	}
	if l.canvas == nil {
		l.canvas = gpu.NewCanvas()
	}
	l.canvas.Begin(screen)
	l.ui.Pass(l.canvas, l.scale, ui.Input{}, true, l.describe)
	l.canvas.End()
}

func (l *viewerLoop) describe() {
	const panelWidth = 240
	u := l.ui
	area := u.Bounds
	side := area.CutRight(min(panelWidth, area.W/3))
	l.view.Camera = l.camera.steer(u, area, margin, l.frame.Tiles())
	if !u.Passive {
		return
	}
	u.Fill(area, sprites.Backdrop)
	u.Within(area, func() { l.frame.Draw(&l.view) })
	u.Fill(side, sprites.Panel)
	l.describeReport(side.Inset(margin, margin), l.frame.Report())
}

func (l *viewerLoop) describeReport(column sprites.Rect, report view.Report) {
	u := l.ui
	u.Paragraph(report.Headline, &column, sprites.Heading, report.Tone.Color().Mix(sprites.White, 0.35))
	column.CutTop(8)
	for _, f := range report.Figures {
		u.Pair(column.CutTop(22), sprites.Body, f.Label, f.Value)
	}
	if len(report.Legend) > 0 {
		u.Section(&column, "Legend")
		describeLegend(u, &column, report.Legend)
	}
	if title := "Pathlab · " + report.Headline; title != l.title {
		l.title = title
		ebiten.SetWindowTitle(title)
	}
}

func (l *viewerLoop) Layout(width, height int) (int, int) {
	if monitor := ebiten.Monitor(); monitor != nil {
		l.scale = monitor.DeviceScaleFactor()
	}
	l.ui.Bounds = sprites.Rect{W: float64(max(width, 64)), H: float64(max(height, 64))}
	return int(l.ui.Bounds.W * l.scale), int(l.ui.Bounds.H * l.scale)
}
