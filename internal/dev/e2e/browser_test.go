package e2e

import (
	"bytes"
	"fmt"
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
	"github.com/chromedp/chromedp/kb"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// fastest is the keys that raise the speed as far as it goes.
const fastest = "++++++"

func TestEveryModeRunsToItsResultInABrowser(t *testing.T) {
	b := openTab(t)
	layout := newLocator(t, "mode = 'plan'")
	b.visit("")
	for _, mode := range []struct{ title, result string }{
		{"Single", "A* found a path · Cost 10.9"}, // as it does natively
		{"Swarm", "Every agent arrived"},
		{"RL Agent", "Learned the cheapest path · Path cost 10.9"},
		{"RL Stochastic", "Learned a policy"},
		{"Robots", "The formation arrived"},
	} {
		b.click(layout, mode.title)
		b.keys(fastest)
		// The program works once a frame, and a software WebGL draws a small page far more often than a large one.
		b.do(chromedp.EmulateViewport(512, 320))
		b.await(mode.title + " · " + mode.result)
		b.do(chromedp.EmulateViewport(1280, 800))
		b.frames()
		b.frames()
		b.screenshot(mode.title)
	}
}

func TestFilesComeAndGoInABrowser(t *testing.T) {
	b := openTab(t)
	layout := newLocator(t, "mode = 'plan'")
	folder := t.TempDir()
	floorPlan := filepath.Join(folder, "floor é.PNG")
	gridtest.Must(exec.Command(program(), "map", "--map", "maze", "--size", "15x11", "--out", floorPlan).Output())
	b.visit("")
	b.drop(input.DragData{Items: []*input.DragDataItem{{MimeType: "text/plain", Data: "not a file"}}})

	b.drop(input.DragData{Files: []string{floorPlan}})
	b.await("Opened floor é.PNG as a 15x11 map")
	b.keys("r")
	b.click(layout, "GIF")
	b.keys(" ")
	b.await("found a path")
	b.keys("g")
	downloaded := gridtest.Must(os.ReadFile(b.download("pathlab-plan.gif")))
	recording := gridtest.Must(gif.DecodeAll(bytes.NewReader(downloaded)))
	if len(recording.Image) < 5 {
		t.Errorf("%d frames", len(recording.Image))
	}

	layout = newLocator(t, "mode = 'robots'\ncontroller = 'learner'")
	b.visit("mode=robots&controller=learner&iterations=60")
	b.keys(fastest)
	b.await("The formation arrived")
	b.click(layout, "Save", "Training run (.run)")
	trained := b.download("pathlab-save.run")
	if out, err := exec.Command(program(), "robots", "demo", "--from", trained).CombinedOutput(); err != nil {
		t.Errorf("the desktop cannot replay it: %s", out)
	}
	b.visit("mode=plan")
	intercept := page.SetInterceptFileChooserDialogParams{Enabled: true}
	gridtest.Must(chromedp.Call(b.ctx, page.SetInterceptFileChooserDialog, intercept))
	clickOpen := chromedp.MouseClickXY(layout.click(t, "Open").X, barMiddle)
	gridtest.Must(chromedp.Run(b.ctx, chromedp.WaitEvent(page.FileChooserOpened, nil, clickOpen)))
	b.do(chromedp.SetUploadFiles("#picker", []string{trained}))
	b.await("Robots · On the way")
}

func TestABrowserTrainsANetworkThatTheDesktopCarriesOn(t *testing.T) {
	b := openTab(t)
	layout := newLocator(t, "mode = 'robots'\nlearner = 'neural'")
	b.visit("mode=robots&learner=neural&map=empty&size=300x150&max-ticks=40&episodes=2&iterations=2")
	b.do(chromedp.EmulateViewport(512, 320))
	b.keys(fastest)
	b.await("The formation timed out")
	b.do(chromedp.EmulateViewport(1280, 800))
	b.frames()
	b.frames()
	b.click(layout, "Save", "Training run (.run)")
	further := exec.Command(program(), "robots", "run", "--from", b.download("pathlab-save.run"), "--iterations", "3")
	if out, _ := further.CombinedOutput(); !bytes.Contains(out, []byte("3 iterations")) {
		t.Errorf("the desktop says: %s", out)
	}
}

const barMiddle = 25

// fieldLink opens the map [field], with Dijkstra's algorithm.
const fieldLink = "mode=plan&map=open&size=11x7&start=0,3&goal=10,3&planner=dijkstra"

func TestALinkAndAReloadKeepADrawnMap(t *testing.T) {
	b := openTab(t)
	layout := newLocator(t, field)
	b.visit(fieldLink)
	b.await("Dijkstra found a path · Cost 2\n")
	b.drag(layout.tile(5, 2), layout.tile(5, 4))
	b.await("Cost 2.8")
	b.reload()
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

func TestADrawingIsNotLostToAReloadOrAnotherLink(t *testing.T) {
	const (
		undrawn = "Single · Dijkstra found a path · Cost 2\n"
		drawn   = "Single · Dijkstra found a path · Cost 2.8\n"
	)
	b := openTab(t)
	layout := newLocator(t, "map = 'open'\nsize = '11x7'")
	b.visit(fieldLink)
	b.await(undrawn)
	b.click(layout, "Single") // a browser never asks about a page that has not been touched
	if b.reload() {
		t.Error("the browser asked, although nothing was drawn")
	}
	b.await(undrawn)

	b.drag(layout.tile(5, 2), layout.tile(5, 4))
	b.await(drawn)
	b.click(layout, "Swarm", "coordinator", "lacam")
	b.await("Swarm · Planned for")
	if !b.reload() {
		t.Error("the browser did not ask, although there was a drawing")
	}
	b.await("Swarm · Planned for")
	b.click(layout, "Single")
	b.await(drawn)

	// The program's own question is drawn on the canvas, so the test knows it by what each answer does.
	expectDrawing := func(when string) {
		t.Helper()
		b.frames()
		if said := b.says(); !strings.Contains(said, drawn) {
			t.Fatalf("%s, the page says %q", when, said)
		}
	}
	b.changeLink("mode=plan&map=open&size=11x7&start=0,3&goal=3,3")
	expectDrawing("before an answer")
	b.keys(kb.Escape)
	expectDrawing("after cancelling")
	b.changeLink("mode=plan&map=open&size=11x7&start=0,3&goal=5,3")
	expectDrawing("before the second answer")
	b.keys(kb.Enter)
	b.await("Single · A* found a path · Cost 1\n")
	if asked := b.leaveDialogs.Load(); asked != 1 {
		t.Errorf("the browser asked %d times, but a link should open without leaving the page", asked)
	}
}

func TestTouchOnAHighDensityScreen(t *testing.T) {
	b := openTab(t)
	layout := newLocator(t, "map = 'open'\nsize = '11x7'")
	b.do(chromedp.EmulateViewport(1100, 700, chromedp.EmulateScale(2), chromedp.EmulateTouch))
	b.visit("mode=plan&map=open&size=11x7&start=0,3&goal=10,3")
	b.do(chromedp.EmulateViewport(1024, 640, chromedp.EmulateScale(2), chromedp.EmulateTouch))
	b.frames()
	b.frames()
	layout.Touchscreen = true
	layout.Resize(1024, 640, 1)
	b.await("Cost 2\n")
	type fingers = []sprites.Point
	b.touch(fingers{layout.click(t, "Tools")})
	b.touch(fingers{layout.click(t, "Water")})
	b.touch(fingers{layout.tile(5, 0)}, fingers{layout.tile(5, 6)})
	b.await("Cost 2.8")
	water := func() bool {
		at := layout.tile(6, 1).Mul(2)
		screen := gridtest.Must(png.Decode(bytes.NewReader(b.screenshot("touch"))))
		r, g, _, _ := screen.At(int(at.X), int(at.Y)).RGBA()
		wantR, wantG, _, _ := sprites.Ground(grid.Water).RGBA()
		return r == wantR && g == wantG
	}
	before := water()
	b.touch(fingers{layout.tile(5, 1), layout.tile(5, 2)}, fingers{layout.tile(5, 0), layout.tile(5, 4)})
	b.await("Cost 2.8")
	if before || !water() {
		t.Error("a pinch should widen the river to that point, and paint nothing")
	}
}

func TestThePageExplainsAMissingWebGL(t *testing.T) {
	b := openTab(t, chromedp.Flag("disable-3d-apis", true))
	b.do(chromedp.Navigate(b.url))
	b.await("draws with WebGL 2")
}

func TestTheDownloadIsAtMostSixAndAHalfMegabytes(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	var total int64
	for _, entry := range gridtest.Must(os.ReadDir(site())) {
		total += gridtest.Must(entry.Info()).Size()
	}
	if total > 6_500_000 {
		t.Errorf("%d bytes", total)
	}
}

// timeWebGL is a script that adds up, in inDriver, the milliseconds spent in calls to WebGL.
const timeWebGL = `window.inDriver = 0;
	const methods = Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype);
	for (const [name, { value }] of Object.entries(methods)) {
		if (typeof value !== "function") continue;
		WebGL2RenderingContext.prototype[name] = function (...args) {
			const began = performance.now();
			const result = value.apply(this, args);
			inDriver += performance.now() - began;
			return result;
		};
	}`

// timeLongestFrame is a script that keeps, in longest, the most milliseconds that the program has run at once.
// All of its work happens within one method of the runtime. Its waits on a software WebGL are not counted.
const timeLongestFrame = `window.longest = 0;
	const resume = Go.prototype._resume;
	Go.prototype._resume = function () {
		const began = performance.now() - inDriver;
		resume.call(this);
		longest = Math.max(longest, performance.now() - inDriver - began);
	}; ""`

// BenchmarkBrowser reports how long the page's own work holds a frame.
func BenchmarkBrowser(b *testing.B) {
	for name, c := range map[string]struct{ link, result string }{
		"prolog 256":   {"mode=plan&planner=bfs&size=256x256&seed=77", "BFS found"},
		"swarm 2000":   {"mode=swarm&agents=2000&size=128x128&seed=77&max-events=300000", "reached its limit"},
		"learn 128":    {"mode=learn&size=128x128&seed=77&reviews=true&initial-value=100", "Learned"},
		"slipping":     {"mode=learn&stochastic=true&seed=77", "Learned"},
		"beside":       {"mode=learn&map=cliff&beside=sarsa", "Cheapest"},
		"planners 400": {"mode=plan&size=400x360&beside=dijkstra,dfs&seed=77", "Cheapest"},
		"map 2048":     {"mode=plan&size=2048x2048&compare=false&seed=77", "A* found"},
		"robots":       {"mode=robots&controller=learner&map=arena&seed=77", "The formation"},
		"neural":       {"mode=robots&learner=neural&iterations=20&maps=5&seed=77", "The formation"},
	} {
		b.Run(name, func(b *testing.B) {
			page := openTab(b)
			page.do(chromedp.EmulateViewport(512, 320)) // so that a software WebGL leaves a core free
			page.beforeLoad(timeWebGL)
			for b.Loop() {
				page.visit("mode=plan&map=open&size=2x2") // the first frames compile shaders
				page.await("found")
				page.text(timeLongestFrame)
				setup := strings.NewReplacer("=", "='", "&", `'\n`).Replace(c.link) + "'"
				file := `{name: "a.toml", bytes: new TextEncoder().encode("` + setup + `")}`
				page.text(`pathlab.deliveries.push({files: [` + file + `]}); ""`)
				page.frames()
				page.keys(fastest)
				page.await(c.result)
				longest := gridtest.Must(chromedp.Run(page.ctx, chromedp.Evaluate[float64]("longest")))
				b.ReportMetric(longest, "ms/longest")
			}
		})
	}
}

func TestThePageLeavesTheBrowserItsKeys(t *testing.T) {
	b := openTab(t)
	b.visit(fieldLink)
	cancels := func(event string) bool {
		const script = `String(!document.querySelector("canvas").dispatchEvent(
			new KeyboardEvent("keydown", { bubbles: true, cancelable: true, %s })))`
		return b.text(fmt.Sprintf(script, event)) == "true"
	}
	for event, want := range map[string]bool{
		`key: "F5"`: false, `key: "F11"`: false, `key: "r", ctrlKey: true`: false, `key: "l", metaKey: true`: false,
		`key: "+", ctrlKey: true`: false, `key: " "`: true, `key: "z", metaKey: true`: true, `key: "Tab"`: true,
	} {
		if cancels(event) != want {
			t.Errorf("{%s}: cancelled is %v", event, !want)
		}
	}
}

func TestARefusedClipboardShowsTheLinkAndClaimsNothing(t *testing.T) {
	b := openTab(t)
	b.beforeLoad(`navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))`)
	b.visit(fieldLink)
	b.click(newLocator(t, field), "Share")
	shown := b.text(`document.querySelector("dialog[open] textarea")?.value ?? ""`)
	b.screenshot("refused clipboard")
	if shown != b.text("location.href") || !strings.Contains(shown, "planner=dijkstra") ||
		strings.Contains(b.says(), "Copied") {
		t.Errorf("it shows %q, and says %q", shown, b.says())
	}
}
