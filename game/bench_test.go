package game

import (
	"flag"
	"math"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"pathlab/game/gpu"
	"pathlab/game/ui"
	"pathlab/internal/job"
	"pathlab/internal/job/heap"
	"pathlab/internal/modes/plan/sandbox"
	"pathlab/sprites"
)

// stage is a real window that lends its frames to the benchmarks.
type stage struct {
	frames chan func(screen *ebiten.Image)
	ended  chan struct{}
}

var window *stage

func (s *stage) Layout(w, h int) (int, int) { return w, h }

func (s *stage) Update() error {
	select {
	case <-s.ended:
		return ebiten.Termination
	default:
		return nil
	}
}

func (s *stage) Draw(screen *ebiten.Image) {
	select {
	case draw := <-s.frames:
		draw(screen)
	case <-s.ended:
	}
}

// TestMain opens a window for benchmarks only, since the engine must have the main thread.
func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	if flag.Parse(); flag.Lookup("test.bench").Value.String() == "" || runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		m.Run()
		return
	}
	heap.Tune()
	window = &stage{make(chan func(*ebiten.Image)), make(chan struct{})}
	go func() { m.Run(); close(window.ended) }()
	ebiten.SetWindowSize(1280, 800)
	if err := ebiten.RunGame(window); err != nil {
		panic(err)
	}
}

// BenchmarkWindow times Update and Draw in a real window, apart from the slice given to simulation.
func BenchmarkWindow(b *testing.B) {
	if window == nil {
		b.Skip("there is no display")
	}
	const large = "size = '1024x1024'\nseed = 77\n"
	for _, c := range []struct {
		name, setup string
		painting    bool
	}{
		{"plan/default", "mode = 'plan'", false},
		{"plan/1024", large + "mode = 'plan'\nheatmap = true", false},
		{"plan/1024/painting", large + "mode = 'plan'", true},
		{"swarm/default", "mode = 'swarm'", false},
		{"swarm/10000", "mode = 'swarm'\nsize = '256x200'\nagents = 10000\nheatmap = 'time'", false},
		{"swarm/10000/planned", "mode = 'swarm'\nmap = 'open'\nsize = '256x200'\nagents = 10000\ncoordinator = 'lacam'", false},
		{"swarm/1024/painting", large + "mode = 'swarm'", true},
		{"learn/default", "mode = 'learn'", false},
		{"learn/1024/painting", large + "mode = 'learn'", true},
		{"robots/default", "mode = 'robots'", false},
		{"robots/training", "mode = 'robots'\ncontroller = 'learner'", false},
		{"robots/1024/painting", large + "mode = 'robots'", true},
		{"slipping/1024/painting", large + "mode = 'learn'\nstochastic = true", true},
	} {
		b.Run(c.name, func(b *testing.B) {
			u, canvas := newUser(b), gpu.NewCanvas()
			u.drop("setup.toml", c.setup)
			var times, wholes []time.Duration
			for done := make(chan [2]time.Duration); b.Loop(); {
				sin, cos := math.Sincos(float64(len(times)) / 40)
				in := ui.Input{Pointer: sprites.Pt(630+200*cos, 400+200*sin), Down: c.painting, Pressed: c.painting && len(times) == 0}
				window.frames <- func(screen *ebiten.Image) { done <- timeFrame(u.App, in, canvas, screen) }
				frame := <-done
				times, wholes = append(times, frame[0]), append(wholes, frame[1])
			}
			slices.Sort(times)
			slices.Sort(wholes)
			b.ReportMetric(wholes[len(times)*99/100].Seconds()*1000, "ms/p99-with-slice")
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms/median")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "ms/p99")
		})
	}
}

func timeFrame(a *App, in ui.Input, canvas *gpu.Canvas, screen *ebiten.Image) [2]time.Duration {
	sliced := time.Now()
	a.space.Advance(1.0/ticksPerSecond, job.SliceOf(workSlice))
	began := time.Now()
	a.worked = true
	a.Update(in)
	canvas.Begin(screen)
	a.Draw(canvas)
	canvas.End()
	return [2]time.Duration{time.Since(began), time.Since(sliced)}
}
