package game

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"pathlab/game/gpu"
	"pathlab/game/ui"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/sprites"
)

// loop is the [ebiten.Game] that feeds an [App].
type loop struct {
	app     *App
	stop    <-chan struct{}
	canvas  *gpu.Canvas
	source  source
	title   string
	started bool
	stale   bool // the screen has not been drawn since the app last changed
}

// source is where a platform's input comes from.
type source interface {
	// during calls one of the engine's steps.
	during(step func())
	poll() ui.Input
}

// Run opens the window, and returns when it is closed or ctx is cancelled.
func Run(ctx context.Context, app *App) error {
	ebiten.SetWindowTitle("Pathlab")
	ebiten.SetWindowIcon([]image.Image{sprites.Icon(64)})
	ebiten.SetWindowSize(1280, 800)
	ebiten.SetWindowSizeLimits(MinWidth, MinHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(!inBrowser)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ticksPerSecond)
	l := &loop{app: app, stop: ctx.Done(), source: newSource(app)}
	err := ebiten.RunGameWithOptions(l, &ebiten.RunGameOptions{X11ClassName: "Pathlab", X11InstanceName: "pathlab"})
	if err != nil && !l.started {
		const advice = "commands such as `pathlab plan` need none, and `pathlab --help` lists them"
		return fmt.Errorf("there is no display for the window; %s (%w)", advice, err)
	}
	return errors.Join(err, app.Close())
}

func (l *loop) Update() error {
	l.started = true
	select {
	case <-l.stop:
		return ebiten.Termination
	default:
	}
	if ebiten.IsWindowBeingClosed() {
		l.app.RequestQuit()
	}
	if l.app.quitting {
		return ebiten.Termination
	}

	if dropped := ebiten.DroppedFiles(); dropped != nil {
		l.app.overlays.Report(l.openDropped(dropped))
	}
	l.source.during(func() { l.app.Update(l.source.poll()) })
	l.stale = l.stale || !l.app.Idle()
	return nil
}

func (l *loop) openDropped(dropped fs.FS) error {
	entries, err := fs.ReadDir(dropped, ".")
	if err != nil || len(entries) > setting.MostBundled || slices.ContainsFunc(entries, fs.DirEntry.IsDir) {
		return fmt.Errorf("drop up to %d files, and not a folder", setting.MostBundled)
	}
	files := make([]*setting.File, len(entries))
	for i, entry := range entries {
		files[i], err = readDropped(dropped, entry.Name())
		if err != nil {
			return err
		}
	}
	l.app.Open(files...)
	return nil
}

func readDropped(dropped fs.FS, path string) (*setting.File, error) {
	file, err := dropped.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	named, onDisk := file.(interface{ Name() string })
	if onDisk {
		path = named.Name() // the paths in a setup or a YAML start from its folder
	}
	data, err := safefile.ReadFrom(path, file)
	return &setting.File{Path: path, Data: data, OnDisk: onDisk}, err
}

func (l *loop) Draw(screen *ebiten.Image) {
	if !l.stale && l.app.Idle() {
		if !inBrowser {
			time.Sleep(time.Second / ticksPerSecond) // with nothing to present, nothing else paces the loop
		}
		return
	}
	if l.canvas == nil {
		l.canvas = gpu.NewCanvas()
	}
	l.stale = false
	l.source.during(func() {
		l.canvas.Begin(screen)
		l.app.Draw(l.canvas)
		l.canvas.End()
	})
	if title := l.app.Title(); title != l.title {
		l.title = title
		ebiten.SetWindowTitle(title)
	}
	announce(l.title, strings.TrimSpace(l.app.Message()+" "+l.app.workbench.panel.spoken()))
}

// Layout gives the game one pixel for each of the display's, so that type stays sharp at any scale.
func (l *loop) Layout(width, height int) (int, int) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		scale = monitor.DeviceScaleFactor()
	}
	width = max(64, int(math.Ceil(float64(width)*scale)))
	height = max(40, int(math.Ceil(float64(height)*scale)))
	l.app.Resize(width, height, scale)
	return width, height
}
