package game

import (
	"flag"
	"fmt"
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
	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

// benchWindow is a real window in whose frames the benchmarks draw.
type benchWindow struct {
	frames chan func(screen *ebiten.Image)
	ended  chan struct{}
}

var window *benchWindow

func (s *benchWindow) Layout(w, h int) (int, int) { return w, h }

func (s *benchWindow) Update() error {
	select {
	case <-s.ended:
		return ebiten.Termination
	default:
		return nil
	}
}

func (s *benchWindow) Draw(screen *ebiten.Image) {
	select {
	case draw := <-s.frames:
		draw(screen)
	case <-s.ended:
	}
}

// TestMain opens a window for benchmarks only, since the engine must have the main thread.
func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	flag.Parse()
	benchmarking := flag.Lookup("test.bench").Value.String() != ""
	noDisplay := runtime.GOOS == "linux" && os.Getenv("DISPLAY") == ""
	if !benchmarking || noDisplay {
		m.Run()
		return
	}
	heap.Tune()
	window = &benchWindow{frames: make(chan func(*ebiten.Image)), ended: make(chan struct{})}
	go func() {
		m.Run()
		close(window.ended)
	}()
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
	const crowd = "mode = 'swarm'\nsize = '256x200'\nagents = 10000\n"
	for _, c := range []struct {
		name, setup string
		painting    bool
	}{
		{"plan/default", "mode = 'plan'", false},
		{"plan/1024", large + "mode = 'plan'\nheatmap = true", false},
		{"plan/1024/painting", large + "mode = 'plan'", true},
		{"plan/beside", "mode = 'plan'\nbeside = 'dijkstra,bfs,dfs'", false},
		{"plan/beside/400", "mode = 'plan'\nsize = '400x360'\nbeside = 'dijkstra,bfs,dfs'", false},
		{"learn/beside", "mode = 'learn'\nbeside = 'sarsa,dyna-q,value-iteration'", false},
		{"learn/beside/400", "mode = 'learn'\nsize = '400x360'\nbeside = 'sarsa,dyna-q,value-iteration'", false},
		{"robots/neural/training", "mode = 'robots'\nlearner = 'neural'\niterations = 1000", false},
		{"robots/lidar", "mode = 'robots'\ncontroller = 'follow'\nrays = 360\nfan = 360\nmovers = 40", false},
		{"swarm/default", "mode = 'swarm'", false},
		{"swarm/10000", crowd + "heatmap = 'time'", false},
		{"swarm/10000/planned", crowd + "map = 'open'\ncoordinator = 'lacam'", false},
		{"swarm/1024/painting", large + "mode = 'swarm'", true},
		{"learn/default", "mode = 'learn'", false},
		{"learn/1024/painting", large + "mode = 'learn'", true},
		{"robots/default", "mode = 'robots'", false},
		{"robots/training", "mode = 'robots'\ncontroller = 'learner'", false},
		{"robots/1024/painting", large + "mode = 'robots'", true},
		{"slipping/1024/painting", large + "mode = 'learn'\nstochastic = true", true},
	} {
		b.Run(c.name, func(b *testing.B) {
			u := newUser(b)
			u.drop("setup.toml", c.setup)
			canvas := gpu.NewCanvas()
			done := make(chan frameTime)
			var withoutSlice, withSlice []time.Duration
			for frame := 0; b.Loop(); frame++ {
				sin, cos := math.Sincos(float64(frame) / 40)
				onCircle := sprites.Pt(630+200*cos, 400+200*sin)
				in := ui.Input{Pointer: onCircle, Down: c.painting, Pressed: c.painting && frame == 0}
				window.frames <- func(screen *ebiten.Image) { done <- timeFrame(u.App, in, canvas, screen) }
				took := <-done
				withoutSlice = append(withoutSlice, took.withoutSlice)
				withSlice = append(withSlice, took.withSlice)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentileMilliseconds(withoutSlice, 50), "ms/median")
			b.ReportMetric(percentileMilliseconds(withoutSlice, 99), "ms/p99")
			b.ReportMetric(percentileMilliseconds(withSlice, 99), "ms/p99-with-slice")
		})
	}
}

func percentileMilliseconds(times []time.Duration, percent int) float64 {
	slices.Sort(times)
	return times[len(times)*percent/100].Seconds() * 1000
}

// frameTime is how long a frame took, without and with the slice given to simulation.
type frameTime struct{ withoutSlice, withSlice time.Duration }

func timeFrame(a *App, in ui.Input, canvas *gpu.Canvas, screen *ebiten.Image) frameTime {
	sliced := time.Now()
	a.space.Advance(1.0/ticksPerSecond, job.SliceOf(workSlice))
	began := time.Now()
	a.worked = true
	a.Update(in)
	canvas.Begin(screen)
	a.Draw(canvas)
	canvas.End()
	return frameTime{withoutSlice: time.Since(began), withSlice: time.Since(sliced)}
}

// BenchmarkLongestFrame opens large maps, and reports the longest that any frame is held until the run has begun.
func BenchmarkLongestFrame(b *testing.B) {
	for _, mode := range []string{"plan", "swarm", "learn"} {
		for _, size := range []string{"1024x1024", "4096x4096"} {
			b.Run(mode+"/"+size, func(b *testing.B) {
				var longest time.Duration
				for b.Loop() {
					u := newUser(b)
					text := fmt.Sprintf("mode = %q\nsize = %q\nseed = 77", mode, size)
					u.Open(&setting.File{Path: "large.toml", Data: []byte(text)})
					for after := 0; after < 30; {
						began := time.Now()
						u.tick(ui.Input{})
						longest = max(longest, time.Since(began))
						if !u.space.Loading() {
							after++
						}
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(longest.Seconds()*1000, "ms/longest")
			})
		}
	}
}
