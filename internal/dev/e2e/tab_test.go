package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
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
// Whenever the browser asks whether to leave the page, the answer is yes.
type tab struct {
	t              testing.TB
	ctx            context.Context
	url, downloads string
	emptyPage      string       // on the site's origin, so that it shares the site's storage
	leaveDialogs   atomic.Int32 // how often the browser has asked
}

func browserOptions(t testing.TB) []chromedp.ExecAllocatorOption {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(need(t, "chromium")),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-gpu", false),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	return options
}

// serveSite returns the address of a server that has the site under /some/where/, and a page /empty.
func serveSite(t testing.TB) string {
	routes := http.NewServeMux()
	routes.Handle("/some/where/", http.StripPrefix("/some/where", http.FileServer(http.Dir(site()))))
	routes.HandleFunc("/empty", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!DOCTYPE html><link rel="icon" href="data:,">`) // or the browser would request an icon
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

func openTab(t testing.TB, flags ...chromedp.ExecAllocatorOption) *tab {
	gridtest.SkipUnlessLong(t)
	options := append(browserOptions(t), flags...)
	origin := serveSite(t)
	b := &tab{t: t, url: origin + "/some/where/", emptyPage: origin + "/empty", downloads: t.TempDir()}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	b.ctx = ctx
	var listening sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		listening.Wait()
	})
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				continue // the tab has closed
			}
			failed := message.Type == chromedp.ConsoleError || message.Exception != nil
			if failed || strings.HasPrefix(message.Text, "panic") {
				t.Errorf("the console says: %s %s", message.Text, message.URL)
			}
		}
	})
	dialogs := chromedp.Events(ctx, page.JavascriptDialogOpening)
	listening.Go(func() {
		for dialog, err := range dialogs {
			if err == nil {
				b.accept(dialog)
			}
		}
	})
	b.do(chromedp.EmulateViewport(1280, 800))
	allowDownloads := browser.SetDownloadBehaviorParams{
		Behavior:     browser.SetDownloadBehaviorBehaviorAllow,
		DownloadPath: b.downloads,
	}
	gridtest.Must(chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, allowDownloads))
	return b
}

// accept answers yes to one of the browser's own dialogs. Only the one about leaving the page is expected.
func (b *tab) accept(dialog page.EventJavascriptDialogOpening) {
	if dialog.Type == page.DialogTypeBeforeunload {
		b.leaveDialogs.Add(1)
	} else {
		b.t.Errorf("the page opened a dialog of the type %s: %s", dialog.Type, dialog.Message)
	}
	yes := page.HandleJavaScriptDialogParams{Accept: true}
	if _, err := chromedp.Call(b.ctx, page.HandleJavaScriptDialog, yes); err != nil && b.ctx.Err() == nil {
		b.t.Error(err)
	}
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
	params := page.AddScriptToEvaluateOnNewDocumentParams{Source: script}
	gridtest.Must(chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, params))
}

// visit loads the page afresh, with nothing stored from before.
func (b *tab) visit(fragment string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.emptyPage))
	b.text(`sessionStorage.clear(); ""`)
	b.do(chromedp.Navigate(b.url + "#" + fragment))
	b.await("Pathlab · ")
}

// reload loads the page again, and reports whether the browser asked first.
func (b *tab) reload() (asked bool) {
	b.t.Helper()
	before := b.leaveDialogs.Load()
	b.do(chromedp.Reload())
	b.await("Pathlab · ")
	return b.leaveDialogs.Load() > before
}

// changeLink edits the address after the #, which loads no page, and waits until the program has taken the link.
func (b *tab) changeLink(fragment string) {
	b.t.Helper()
	b.text(fmt.Sprintf("location.hash = %q", fragment))
	b.frames()
	eventually(b.t, "the link to be taken", func() (string, bool) {
		waiting := b.text("JSON.stringify(pathlab.deliveries)")
		return waiting, waiting == "[]"
	})
	b.frames()
}

// says returns the title, what the page tells screen readers, and any notice that covers the page.
func (b *tab) says() string {
	return b.text(`[
		document.title,
		document.getElementById("news").textContent,
		document.querySelector("#cover:not([hidden])")?.innerText,
	].join("\n")`)
}

// await waits until the page says some words.
func (b *tab) await(part string) {
	b.t.Helper()
	eventually(b.t, part, func() (string, bool) {
		said := b.says()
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
	}
	b.frames()
}

func (b *tab) drag(from, to sprites.Point) {
	for _, step := range []chromedp.Action[chromedp.Void]{
		chromedp.MouseEvent(chromedp.MouseMoved, from.X, from.Y),
		chromedp.MouseEvent(chromedp.MousePressed, from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, to.X, to.Y, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, to.X, to.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	} {
		b.do(step)
	}
	b.frames()
}

func (b *tab) click(layout locator, names ...string) {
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
		event := input.DispatchTouchEventParams{Type: kind, TouchPoints: points}
		gridtest.Must(chromedp.Call(b.ctx, input.DispatchTouchEvent, event))
		kind = input.DispatchTouchEventTypeTouchMove
		if len(moments) > 1 || fingers == nil { // a tap is quicker than a frame
			b.frames()
		}
		if len(moments) > 1 {
			b.frames()
		}
	}
}

func (b *tab) drop(data input.DragData) {
	data.DragOperationsMask = 1                                 // copy
	data.Items = append([]*input.DragDataItem{}, data.Items...) // the browser refuses nil
	for _, kind := range []input.DispatchDragEventType{
		input.DispatchDragEventTypeDragEnter,
		input.DispatchDragEventTypeDragOver,
		input.DispatchDragEventTypeDrop,
	} {
		event := input.DispatchDragEventParams{Type: kind, X: 600, Y: 400, Data: &data}
		gridtest.Must(chromedp.Call(b.ctx, input.DispatchDragEvent, event))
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

// screenshot returns a PNG of the page. It also saves that where PATHLAB_SCREENSHOTS names a folder.
func (b *tab) screenshot(name string) []byte {
	picture := gridtest.Must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))
	if folder := os.Getenv("PATHLAB_SCREENSHOTS"); folder != "" {
		writeFile(b.t, filepath.Join(folder, name+".png"), string(picture))
	}
	return picture
}

// pageHost gives a locator the browser's layout.
type pageHost struct {
	folder string // for what the locator records
}

func (h pageHost) FreshName(stem, ext string) string { return filepath.Join(h.folder, stem+ext) }

func (pageHost) Create(path string) (safefile.Draft, error) { return safefile.Create(path) }
func (pageHost) Pick()                                      {}
func (pageHost) Next() (game.Delivery, error)               { return game.Delivery{}, nil }
func (pageHost) Share(string)                               {}
func (pageHost) Remember(string) bool                       { return true }
func (pageHost) AskBeforeLeaving(bool)                      {}

func newLocator(t testing.TB, setup string) locator {
	layout := locator{game.NewApp(pageHost{folder: t.TempDir()}, catalog.All)}
	t.Cleanup(func() { layout.Close() })
	if err := layout.OpenNow(&setting.File{Path: "setup.toml", Data: []byte(setup)}); err != nil {
		t.Fatal(err)
	}
	return layout
}
