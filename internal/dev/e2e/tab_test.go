package e2e

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"pathlab/game"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/dev/web"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/sprites"
)

var site = sync.OnceValue(func() string {
	folder := filepath.Join(scratch, "web")
	if err := web.Build(folder); err != nil {
		panic(err)
	}
	return folder
})

// tab is a headless Chromium on the site, which is served from a sub-path on loopback.
// Any console error, and any request for something outside that path, fails the test.
type tab struct {
	t              testing.TB
	ctx            context.Context
	url, downloads string
}

func openTab(t testing.TB, flags ...chromedp.ExecAllocatorOption) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(need(t, "chromium")),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-gpu", false),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	server := httptest.NewServer(http.StripPrefix("/some/where", http.FileServer(http.Dir(site()))))
	t.Cleanup(server.Close)
	b := &tab{t: t, url: server.URL + "/some/where/", downloads: t.TempDir()}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), append(options, flags...)...)
	ctx, closeTab := chromedp.NewContext(allocator)
	var listening sync.WaitGroup
	t.Cleanup(func() { closeTab(); stopBrowser(); listening.Wait() })
	b.ctx = ctx
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleError || message.Exception != nil || strings.HasPrefix(message.Text, "panic")) {
				t.Errorf("the console says: %s %s", message.Text, message.URL)
			}
		}
	})
	b.do(chromedp.EmulateViewport(1280, 800))
	gridtest.Must(chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: b.downloads}))
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) text(expression string) string {
	return gridtest.Must(chromedp.Run(b.ctx, chromedp.Evaluate[string](expression)))
}

func (b *tab) beforeLoad(script string) {
	gridtest.Must(chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}))
}

// visit loads the page afresh.
func (b *tab) visit(fragment string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"#"+fragment))
	b.await("Pathlab · ")
}

// await waits for words in the title, or in what the page tells screen readers.
func (b *tab) await(part string) {
	b.t.Helper()
	eventually(b.t, part, func() (string, bool) {
		said := b.text(`document.title + "\n" + document.getElementById("news").textContent + "\n" + document.querySelector("#cover:not([hidden])")?.innerText`)
		return said, strings.Contains(said, part)
	})
}

// frames lets the page take in what it has been sent, however slowly it draws.
func (b *tab) frames() {
	gridtest.Must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](`(async () => {
		for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
		return true;
	})()`, chromedp.EvalAwaitPromise)))
	time.Sleep(50 * time.Millisecond)
}

func (b *tab) keys(keys string) {
	for _, key := range keys {
		b.do(chromedp.KeyEvent(string(key)))
		b.frames()
	}
}

func (b *tab) drag(from, to sprites.Point) {
	for _, step := range []chromedp.Action[chromedp.Void]{
		chromedp.MouseEvent(chromedp.MouseMoved, from.X, from.Y),
		chromedp.MouseEvent(chromedp.MousePressed, from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, to.X, to.Y, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, to.X, to.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	} {
		b.do(step)
		b.frames()
	}
}

func (b *tab) click(layout twin, names ...string) {
	b.t.Helper()
	for _, name := range names {
		at := layout.click(b.t, name)
		b.drag(at, at)
	}
}

// touch moves fingers through a series of places, and lifts them.
func (b *tab) touch(moments ...[]sprites.Point) {
	kind := input.DispatchTouchEventTypeTouchStart
	for _, fingers := range append(moments, nil) {
		points := []*input.TouchPoint{}
		for i, finger := range fingers {
			points = append(points, &input.TouchPoint{X: finger.X, Y: finger.Y, ID: new(float64(i))})
		}
		if fingers == nil {
			kind = input.DispatchTouchEventTypeTouchEnd
		}
		gridtest.Must(chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
		kind = input.DispatchTouchEventTypeTouchMove
		b.frames()
		b.frames()
	}
}

func (b *tab) drop(data input.DragData) {
	data.DragOperationsMask, data.Items = 1, append([]*input.DragDataItem{}, data.Items...)
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		gridtest.Must(chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 600, Y: 400, Data: &data}))
	}
}

// download returns the path of a file once it has come.
func (b *tab) download(name string) string {
	b.t.Helper()
	path := filepath.Join(b.downloads, name)
	eventually(b.t, name, func() (string, bool) {
		info, err := os.Stat(path)
		return "no file", err == nil && info.Size() > 0
	})
	return path
}

// photograph keeps a screenshot where PATHLAB_SCREENSHOTS names a folder.
func (b *tab) photograph(name string) []byte {
	picture := gridtest.Must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))
	if folder := os.Getenv("PATHLAB_SCREENSHOTS"); folder != "" && os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o644) != nil {
		b.t.Error("cannot keep the screenshot")
	}
	return picture
}

// pageHost gives a twin the browser's layout.
type pageHost struct {
	folder string // for what the twin records
}

func (h pageHost) FreshName(stem, ext string) string { return filepath.Join(h.folder, stem+ext) }

func (pageHost) Create(path string) (safefile.Draft, error) { return safefile.Create(path) }
func (pageHost) Pick()                                      {}
func (pageHost) Next() (game.Delivery, error)               { return game.Delivery{}, nil }
func (pageHost) Share(string)                               {}
func (pageHost) Remember(string) bool                       { return true }
func (pageHost) AskBeforeLeaving(bool)                      {}

func newTwin(t testing.TB, setup string) twin {
	layout := twin{game.NewApp(pageHost{folder: t.TempDir()}, catalog.All)}
	t.Cleanup(func() { layout.Close() })
	if err := layout.OpenNow(&setting.File{Path: "setup.toml", Data: []byte(setup)}); err != nil {
		t.Fatal(err)
	}
	return layout
}
