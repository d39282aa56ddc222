package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/gif"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners/prolog"
	"pathlab/sprites"
)

// These tests use Firefox and WebKit as a person does, with a real mouse, dialogs and clipboard.
// A driver would lift the very limits on a page that they are about.

// pageState is what the reporter says of the page.
type pageState struct {
	Says          string
	Errors        []string
	Width, Height int
	// Corner is where the page is on the screen. It is known once the mouse has been over it.
	Corner *sprites.Point
}

// reporter is a script that the test's server adds to the page. It only reads.
const reporter = `<script>
	const state = { errors: [] };
	addEventListener("error", (event) => state.errors.push(event.message));
	addEventListener("unhandledrejection", (event) => state.errors.push(String(event.reason)));
	addEventListener("pointermove", (event) => {
		state.corner = { x: event.screenX - event.clientX, y: event.screenY - event.clientY };
	}, true);
	setInterval(() => {
		const notice = document.querySelector("#cover:not([hidden]), dialog[open]")?.innerText;
		state.says = [document.title, document.getElementById("news").textContent, notice].join("\n");
		Object.assign(state, { width: innerWidth, height: innerHeight });
		fetch("/state", { method: "POST", body: JSON.stringify(state) });
	}, 200);
</script>`

// visitor is a browser on a display of its own.
type visitor struct {
	*window
	url    string
	state  atomic.Pointer[pageState]
	layout locator
}

func newVisitor(t *testing.T) *visitor {
	v := &visitor{window: newDisplay(t), layout: newLocator(t, "map = 'open'\nsize = '11x7'")}
	v.state.Store(&pageState{})
	index := gridtest.Must(os.ReadFile(filepath.Join(site(), "index.html")))
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(site())))
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, strings.Replace(string(index), "</body>", reporter+"</body>", 1))
	})
	routes.HandleFunc("POST /state", func(_ http.ResponseWriter, r *http.Request) {
		var state pageState
		if json.NewDecoder(r.Body).Decode(&state) == nil {
			v.state.Store(&state)
		}
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	v.url = server.URL + "/"
	return v
}

func (v *visitor) await(part string) {
	v.t.Helper()
	eventually(v.t, part, func() (string, bool) {
		says := v.state.Load().Says
		return says, strings.Contains(says, part)
	})
}

// start runs the browser, and finds out where its page is.
func (v *visitor) start(browser *exec.Cmd) {
	startUntilCleanup(v.t, browser)
	v.await("Pathlab · ")
	eventually(v.t, "the mouse on the page", func() (string, bool) {
		v.do("mousemove 600 400 sleep 0.3 mousemove 610 400 sleep 0.3")
		return "none", v.state.Load().Corner != nil
	})
	state := v.state.Load()
	v.layout.Resize(state.Width, state.Height, 1)
	v.focus()
}

func (v *visitor) focus() { v.do("search --onlyvisible --name Pathlab windowfocus") }

func (v *visitor) onScreen(p sprites.Point) sprites.Point { return p.Add(*v.state.Load().Corner) }

func (v *visitor) click(name string) {
	at := v.onScreen(v.layout.click(v.t, name))
	v.do("mousemove %.0f %.0f sleep 0.3 click 1 sleep 0.5", at.X, at.Y)
}

// doAJob plays, draws, types, shares, opens a program, and downloads a GIF.
func (v *visitor) doAJob(openTitle string) {
	t := v.t
	t.Cleanup(func() { v.screenshot(t.Name()) })
	v.await("Dijkstra found a path · Cost 2\n")
	v.drag(v.onScreen(v.layout.tile(5, 2)), v.onScreen(v.layout.tile(5, 4)))
	v.await("Cost 2.8\n")

	v.click("seed")
	v.do("type 77")
	v.do("key Return sleep 1")
	v.click("Share")
	v.await("Copied a link")
	if link := v.clipboard(); !strings.HasPrefix(link, v.url+"#") || !strings.Contains(link, "&seed=77&") {
		t.Errorf("the clipboard holds %q", link)
	}

	program := filepath.Join(v.folder, "mine.pl")
	writeFile(t, program, string(prolog.BFS))
	v.click("Open")
	v.answerFileDialog(openTitle, program)
	v.focus()
	v.await("mine found a path · Cost 2.8")

	v.click("Reset")
	v.await("mine is searching")
	v.click("GIF")
	v.click("Play or pause")
	v.await("mine found a path")
	v.click("GIF")
	path := filepath.Join(v.folder, "pathlab-plan.gif")
	eventually(t, "a GIF", func() (string, bool) {
		data, _ := os.ReadFile(path)
		decoded, err := gif.DecodeAll(bytes.NewReader(data))
		return fmt.Sprint(err), err == nil && len(decoded.Image) > 3
	})
	if errors := v.state.Load().Errors; len(errors) > 0 {
		t.Error(errors)
	}
}

// firefoxSettings keep it off the network, and let it draw WebGL with no graphics card.
const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
user_pref("webgl.force-enabled", true);
`

func TestAJobInFirefox(t *testing.T) {
	v := newVisitor(t)
	firefox := need(t, "firefox-esr")
	profile := filepath.Join(v.folder, "profile")
	gridtest.Must(0, os.Mkdir(profile, 0o755))
	writeFile(t, filepath.Join(profile, "user.js"), fmt.Sprintf(firefoxSettings, v.folder))
	v.start(v.command(firefox, "--profile", profile, "--width", "1280", "--height", "800", v.url+"#"+fieldLink))
	v.doAJob("File.Upload")
}

func TestAJobInWebKit(t *testing.T) {
	v := newVisitor(t)
	browser := need(t, "/usr/lib/x86_64-linux-gnu/webkit2gtk-4.1/MiniBrowser")
	v.start(v.command(browser, "--geometry=1280x800", v.url+"#"+fieldLink))
	v.doAJob("Select.File")
}
