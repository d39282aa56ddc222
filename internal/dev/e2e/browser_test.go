package e2e

import (
	"bytes"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

const flatOut = "++++++"

func TestEveryModeRunsToItsResultInABrowser(t *testing.T) {
	b, layout := openTab(t), newTwin(t, "mode = 'plan'")
	b.visit("")
	for _, mode := range []struct{ title, result string }{
		{"Single", "A* found a path · Cost 10.9"}, // as it does natively
		{"Swarm", "Every agent arrived"},
		{"RL Agent", "Learned the cheapest path · Path cost 10.9"},
		{"RL Stochastic", "Learned a policy"},
		{"Robots", "The formation arrived"},
	} {
		b.click(layout, mode.title)
		b.keys(flatOut)
		b.await(mode.title + " · " + mode.result)
		b.photograph(mode.title)
	}
}

func TestFilesComeAndGoInABrowser(t *testing.T) {
	b, layout, folder := openTab(t), newTwin(t, "mode = 'plan'"), t.TempDir()
	floorPlan := filepath.Join(folder, "floor é.PNG")
	gridtest.Must(exec.Command(program(), "map", "--map", "maze", "--size", "15x11", "--out", floorPlan).Output())
	b.visit("")
	b.drop(input.DragData{Items: []*input.DragDataItem{{MimeType: "text/plain", Data: "not a file"}}})
	mine := filepath.Join(folder, "mine.pl")
	if os.WriteFile(mine, []byte("plan(G, G, [G])."), 0o644) != nil {
		t.Fatal("cannot write the program")
	}
	b.drop(input.DragData{Files: []string{mine}})
	b.await("need the desktop program")
	b.drop(input.DragData{Files: []string{floorPlan}})
	b.await("Opened floor é.PNG as a 15x11 map")
	b.click(layout, "GIF")
	b.keys("r ")
	b.await("found a path")
	b.keys("g")
	if film := gridtest.Must(gif.DecodeAll(bytes.NewReader(gridtest.Must(os.ReadFile(b.download("pathlab-plan.gif")))))); len(film.Image) < 5 {
		t.Errorf("%d frames", len(film.Image))
	}

	layout = newTwin(t, "mode = 'robots'\ncontroller = 'learner'")
	b.visit("mode=robots&controller=learner&iterations=60")
	b.keys(flatOut)
	b.await("The formation arrived")
	b.click(layout, "Save", "Training run (.run)")
	trained := b.download("pathlab-save.run")
	if out, err := exec.Command(program(), "robots", "demo", "--from", trained).CombinedOutput(); err != nil {
		t.Errorf("the desktop cannot replay it: %s", out)
	}
	b.visit("mode=plan")
	gridtest.Must(chromedp.Call(b.ctx, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}))
	gridtest.Must(chromedp.Run(b.ctx, chromedp.WaitEvent(page.FileChooserOpened, func(page.EventFileChooserOpened) bool { return true },
		chromedp.MouseClickXY(layout.click(t, "Open").X, barMiddle))))
	b.do(chromedp.SetUploadFiles("#picker", []string{trained}))
	b.await("Robots · On the way")
}

const barMiddle = 25

func TestALinkAndAReloadKeepADrawnMap(t *testing.T) {
	const setup = "mode=plan&map=open&size=11x7&start=0,3&goal=10,3&planner=dijkstra"
	b, layout := openTab(t), newTwin(t, field)
	b.visit(setup)
	b.await("Dijkstra found a path · Cost 2\n")
	b.drag(layout.tile(5, 2), layout.tile(5, 4))
	b.await("Cost 2.8")
	b.do(chromedp.Reload())
	b.await("Dijkstra found a path · Cost 2.8")
	b.click(layout, "Share")
	_, link, _ := strings.Cut(b.text("location.href"), "#")

	other := openTab(t)
	other.visit(link)
	other.await("Dijkstra found a path · Cost 2.8")
	for fragment, want := range map[string]string{
		link[:strings.Index(link, "tiles=")+40]: "damaged or cut short",
		"mode=plan&size=9999x9":                 "a map is from 1x1 to 4096x4096",
		"mode=<img src=x onerror=alert(1)>":     "This link cannot be opened",
	} {
		other.visit(fragment)
		other.await(want)
		other.await("Single · A* ")
	}
}

func TestTouchOnAHighDensityScreen(t *testing.T) {
	b, layout := openTab(t), newTwin(t, "map = 'open'\nsize = '11x7'")
	b.do(chromedp.EmulateViewport(1100, 700, chromedp.EmulateScale(2), chromedp.EmulateTouch))
	b.visit("mode=plan&map=open&size=11x7&start=0,3&goal=10,3")
	b.do(chromedp.EmulateViewport(1024, 640, chromedp.EmulateScale(2), chromedp.EmulateTouch))
	b.frames()
	b.frames()
	layout.Resize(1024, 640, 1)
	b.await("Cost 2\n")
	type fingers = []sprites.Point
	b.touch(fingers{layout.click(t, "Water")})
	b.touch(fingers{layout.tile(5, 0)}, fingers{layout.tile(5, 6)})
	b.await("Cost 2.8")
	water := func() bool {
		at := layout.tile(6, 1).Mul(2)
		r, g, _, _ := gridtest.Must(png.Decode(bytes.NewReader(b.photograph("touch")))).At(int(at.X), int(at.Y)).RGBA()
		wantR, wantG, _, _ := sprites.Ground(grid.Water).RGBA()
		return r == wantR && g == wantG
	}
	before := water()
	b.touch(fingers{layout.tile(5, 1), layout.tile(5, 2)}, fingers{layout.tile(5, 0), layout.tile(5, 4)})
	if b.await("Cost 2.8"); before || !water() {
		t.Error("a pinch should widen the river to that point, and paint nothing")
	}
}

func TestThePageExplainsAMissingWebGL(t *testing.T) {
	b := openTab(t, chromedp.Flag("disable-3d-apis", true))
	b.do(chromedp.Navigate(b.url))
	b.await("draws with WebGL 2")
}

func TestTheDownloadIsAtMostSixMegabytes(t *testing.T) {
	var total int64
	for _, entry := range gridtest.Must(os.ReadDir(site())) {
		total += gridtest.Must(entry.Info()).Size()
	}
	if total > 6_000_000 {
		t.Errorf("%d bytes", total)
	}
}

// BenchmarkBrowser reports how long the page's own work holds a frame.
func BenchmarkBrowser(b *testing.B) {
	for name, c := range map[string]struct{ link, result string }{
		"prolog 256": {"mode=plan&planner=bfs&size=256x256&seed=77", "BFS found"},
		"swarm 2000": {"mode=swarm&agents=2000&size=128x128&seed=77&max-events=300000", "reached its limit"},
		"learn 128":  {"mode=learn&size=128x128&seed=77", "Learned"},
		"slipping":   {"mode=learn&stochastic=true&seed=77", "Learned"},
		"robots":     {"mode=robots&controller=learner&seed=77", "The formation"},
	} {
		b.Run(name, func(b *testing.B) {
			page := openTab(b)
			page.do(chromedp.EmulateViewport(512, 320)) // so that a software WebGL leaves a core free
			page.beforeLoad(`window.inDriver = 0;
				for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype))) {
					if (typeof value !== "function") continue;
					WebGL2RenderingContext.prototype[name] = function (...args) {
						const began = performance.now(), result = value.apply(this, args);
						inDriver += performance.now() - began;
						return result;
					};
				}`)
			for b.Loop() {
				page.visit("mode=plan&map=open&size=2x2") // the first frames compile shaders
				page.await("found")
				// All of the program's work happens within this one method of the runtime. Its waits on a software WebGL are not its own.
				page.text(`window.longest = 0;
					const resume = Go.prototype._resume;
					Go.prototype._resume = function () {
						const began = performance.now() - inDriver;
						resume.call(this);
						longest = Math.max(longest, performance.now() - inDriver - began);
					}; ""`)
				setup := strings.NewReplacer("=", "='", "&", `'\n`).Replace(c.link) + "'"
				page.text(`pathlab.deliveries.push({name: "a.toml", bytes: new TextEncoder().encode("` + setup + `")}); ""`)
				page.frames()
				page.keys(flatOut)
				page.await(c.result)
				b.ReportMetric(gridtest.Must(chromedp.Run(page.ctx, chromedp.Evaluate[float64]("longest"))), "ms/longest")
			}
		})
	}
}
