package e2e

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"pathlab/game"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// window is a private X server, with the program running on it in an empty folder.
type window struct {
	t               *testing.T
	folder, display string
	process         *exec.Cmd
}

func startUntilCleanup(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
		_ = cmd.Wait()
	})
}

func newDisplay(t *testing.T) *window {
	gridtest.SkipUnlessLong(t)
	w := &window{t: t, folder: t.TempDir()}
	need(t, "xdotool")
	screen := []string{"-screen", "0", "1280x800x24", "-fbdir", w.folder}
	private := []string{"-displayfd", "1", "-nolisten", "tcp", "-noreset"}
	server := exec.Command(need(t, "Xvfb"), append(screen, private...)...)
	announcement := bufio.NewReader(gridtest.Must(server.StdoutPipe()))
	startUntilCleanup(t, server)
	w.display = "DISPLAY=:" + strings.TrimSpace(gridtest.Must(announcement.ReadString('\n')))
	return w
}

// command returns one that runs on the display, with the folder as its home.
func (w *window) command(binary string, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir = w.folder
	cmd.Env = append(os.Environ(), w.display, "HOME="+w.folder, "LC_ALL=C.UTF-8")
	return cmd
}

func openWindow(t *testing.T, binary string, args ...string) *window {
	w := newDisplay(t)
	w.process = w.command(binary, args...)
	w.process.Stderr = os.Stderr
	startUntilCleanup(t, w.process)
	w.awaitTitle("Pathlab · ")
	w.do("search --name Pathlab windowfocus")
	return w
}

func (w *window) do(format string, args ...any) string {
	cmd := w.command("xdotool", strings.Fields(fmt.Sprintf(format, args...))...)
	out, _ := cmd.Output() // a search fails until the window is up
	return strings.TrimSpace(string(out))
}

// answerFileDialog types a path into the GTK dialog with that title, once it is up.
func (w *window) answerFileDialog(title, path string) {
	w.t.Helper()
	var dialog string
	find := func() bool {
		dialog, _, _ = strings.Cut(w.do("search --onlyvisible --name %s", title), "\n")
		return dialog != ""
	}
	eventually(w.t, "the dialog "+title, func() (string, bool) { return "none", find() })
	eventually(w.t, "the dialog to close", func() (string, bool) {
		w.do("windowfocus %s sleep 1 key ctrl+a type --delay 40 %s", dialog, path)
		w.do("sleep 1 key Return sleep 2")
		return "it open", !find()
	})
}

func (w *window) clipboard() string {
	out, _ := w.command(need(w.t, "xclip"), "-selection", "clipboard", "-out").Output() // it may be empty
	return string(out)
}

// screenshot saves the screen, as an XWD file, where PATHLAB_SCREENSHOTS names a folder.
func (w *window) screenshot(name string) {
	if folder := os.Getenv("PATHLAB_SCREENSHOTS"); folder != "" {
		screen := gridtest.Must(os.ReadFile(filepath.Join(w.folder, "Xvfb_screen0")))
		writeFile(w.t, filepath.Join(folder, name+".xwd"), string(screen))
	}
}

func (w *window) awaitTitle(part string) {
	w.t.Helper()
	eventually(w.t, part, func() (string, bool) {
		title := w.do("search --name Pathlab getwindowname")
		return title, strings.Contains(title+"\n", part)
	})
}

// awaitColour reads the server's frame buffer, which is an XWD file.
func (w *window) awaitColour(at sprites.Point, want sprites.Color) {
	w.t.Helper()
	eventually(w.t, fmt.Sprintf("%08X at %v", want, at), func() (string, bool) {
		screen := gridtest.Must(os.ReadFile(filepath.Join(w.folder, "Xvfb_screen0")))
		word := func(i int) int { return int(binary.BigEndian.Uint32(screen[4*i:])) }
		headerBytes := word(0)
		paletteBytes := 12 * word(19)
		rowBytes := word(12)
		pixel := screen[headerBytes+paletteBytes+int(at.Y)*rowBytes+4*int(at.X):]
		got := sprites.Color(binary.LittleEndian.Uint32(pixel)<<8 | 0xFF)
		return fmt.Sprintf("%08X", got), got == want
	})
}

func (w *window) drag(from, to sprites.Point) {
	w.do("mousemove %.0f %.0f sleep 0.3 mousedown 1 sleep 0.3", from.X, from.Y)
	w.do("mousemove %.0f %.0f sleep 0.3 mouseup 1 sleep 0.3", to.X, to.Y)
}

// locator is a copy of the window with no display, which knows where things are.
type locator struct{ *game.App }

func (l locator) tile(x, y int) sprites.Point {
	return l.LocatePoint(view.Middle(grid.Pos{X: x, Y: y}))
}

// click presses a widget in the locator, and returns where it is.
func (l locator) click(t testing.TB, name string) sprites.Point {
	t.Helper()
	at, ok := l.Locate(name)
	if !ok {
		t.Fatalf("%q is not on screen", name)
	}
	l.Tap(at)
	return at
}

const field = `start = [0, 3]
goal = [10, 3]
tiles.rows = [
	"...........",
	"...........",
	"...........",
	"...........",
	"...........",
	"...........",
	"...........",
]`

func TestPaintUndoSwitchAndRecordInARealWindow(t *testing.T) {
	setup := filepath.Join(t.TempDir(), "field.toml")
	writeFile(t, setup, field)
	layout := locator{game.NewApp(game.Desktop{}, catalog.All)}
	defer layout.Close()
	if err := layout.OpenNow(&setting.File{Path: setup}); err != nil {
		t.Fatal(err)
	}
	w := openWindow(t, program(), setup)
	w.awaitTitle("A* found a path · Cost 2\n")
	w.awaitColour(layout.tile(5, 3), sprites.Route)

	w.drag(layout.tile(5, 2), layout.tile(5, 4))
	w.awaitTitle("Cost 2.8\n")
	w.awaitColour(layout.tile(5, 3), sprites.Ground(grid.Obstacle))

	w.do("mousemove 640 20 keydown ctrl sleep 0.3 key z sleep 0.3 keyup ctrl")
	w.awaitTitle("Cost 2\n")
	w.awaitColour(layout.tile(5, 3), sprites.Route)

	time.Sleep(300 * time.Millisecond)
	w.do("key g")
	for _, name := range []string{"planner", "bfs"} {
		at := layout.click(t, name)
		w.drag(at, at)
	}
	w.awaitTitle("BFS found a path")
	w.do("key g")
	eventually(t, "a GIF", func() (string, bool) {
		data, _ := os.ReadFile(filepath.Join(w.folder, "pathlab-plan.gif"))
		decoded, err := gif.DecodeAll(bytes.NewReader(data))
		return fmt.Sprint(err), err == nil && len(decoded.Image) > 3 && decoded.Config.Width == 800
	})
}

func TestWithNoDisplayItPointsToTheCommands(t *testing.T) {
	if _, err := os.Stat("/dev/fb0"); runtime.GOOS != "linux" || err == nil {
		t.Skip("this system always has a display")
	}
	cmd := exec.Command(program())
	cmd.Env = []string{}
	out, _ := cmd.CombinedOutput()
	explained := strings.Contains(string(out), "no display") && strings.Contains(string(out), "pathlab --help")
	if cmd.ProcessState.ExitCode() != 2 || !explained {
		t.Errorf("status %d: %s", cmd.ProcessState.ExitCode(), out)
	}
}

func TestTheWindowShowsATrainingThatAlsoWroteAFolder(t *testing.T) {
	args := strings.Fields("robots train --iterations 1 --worlds 1 --out run --json --window")
	w := openWindow(t, program(), args...)
	w.awaitTitle("Trained for 1 iteration")
}
