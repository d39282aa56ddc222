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
	"pathlab/game/ui"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// desk is a private X server, with the program running on it in an empty folder.
type desk struct {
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

func openWindow(t *testing.T, binary string, args ...string) *desk {
	d := &desk{t: t, folder: t.TempDir()}
	need(t, "xdotool")
	server := exec.Command(need(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", d.folder, "-nolisten", "tcp", "-noreset")
	announcement := bufio.NewReader(gridtest.Must(server.StdoutPipe()))
	startUntilCleanup(t, server)
	d.display = "DISPLAY=:" + strings.TrimSpace(gridtest.Must(announcement.ReadString('\n')))
	d.process = exec.Command(binary, args...)
	d.process.Dir, d.process.Env, d.process.Stderr = d.folder, append(os.Environ(), d.display), os.Stderr
	startUntilCleanup(t, d.process)
	d.awaitTitle("Pathlab · ")
	d.do("search --name Pathlab windowfocus")
	return d
}

func (d *desk) do(format string, args ...any) string {
	cmd := exec.Command("xdotool", strings.Fields(fmt.Sprintf(format, args...))...)
	cmd.Env = append(os.Environ(), d.display, "LC_ALL=C.UTF-8")
	out, _ := cmd.Output() // a search fails until the window is up
	return strings.TrimSpace(string(out))
}

func (d *desk) awaitTitle(part string) {
	d.t.Helper()
	eventually(d.t, part, func() (string, bool) {
		title := d.do("search --name Pathlab getwindowname")
		return title, strings.Contains(title+"\n", part)
	})
}

// awaitColour reads the server's frame buffer, which is an XWD file.
func (d *desk) awaitColour(at sprites.Point, want sprites.Color) {
	d.t.Helper()
	eventually(d.t, fmt.Sprintf("%08X at %v", want, at), func() (string, bool) {
		screen := gridtest.Must(os.ReadFile(filepath.Join(d.folder, "Xvfb_screen0")))
		word := func(i int) int { return int(binary.BigEndian.Uint32(screen[4*i:])) }
		got := sprites.Color(binary.LittleEndian.Uint32(screen[word(0)+12*word(19)+int(at.Y)*word(12)+4*int(at.X):])<<8 | 0xFF)
		return fmt.Sprintf("%08X", got), got == want
	})
}

func (d *desk) drag(from, to sprites.Point) {
	d.do("mousemove %.0f %.0f sleep 0.3 mousedown 1 sleep 0.3 mousemove %.0f %.0f sleep 0.3 mouseup 1 sleep 0.3", from.X, from.Y, to.X, to.Y)
}

// twin is a copy of the window with no display, which knows where things are.
type twin struct{ *game.App }

func (w twin) tile(x, y int) sprites.Point { return w.LocatePoint(view.Middle(grid.Pos{X: x, Y: y})) }

// click presses a widget in the twin, and returns where it is.
func (w twin) click(t testing.TB, name string) sprites.Point {
	t.Helper()
	at, ok := w.Locate(name)
	if !ok {
		t.Fatalf("%q is not on screen", name)
	}
	w.Update(ui.Input{Pointer: at, Pressed: true, Released: true})
	return at
}

const field = `start = [0, 3]
goal = [10, 3]
tiles.rows = ["...........", "...........", "...........", "...........", "...........", "...........", "..........."]`

func TestPaintUndoSwitchAndRecordInARealWindow(t *testing.T) {
	setup, layout := filepath.Join(t.TempDir(), "field.toml"), twin{game.NewApp(game.Desktop{}, catalog.All)}
	defer layout.Close()
	if os.WriteFile(setup, []byte(field), 0o644) != nil || layout.OpenNow(&setting.File{Path: setup}) != nil {
		t.Fatal("cannot prepare the map")
	}
	d := openWindow(t, program(), setup)
	d.awaitTitle("A* found a path · Cost 2\n")
	d.awaitColour(layout.tile(5, 3), sprites.Route)

	d.drag(layout.tile(5, 2), layout.tile(5, 4))
	d.awaitTitle("Cost 2.8\n")
	d.awaitColour(layout.tile(5, 3), sprites.Ground(grid.Obstacle))

	d.do("mousemove 640 20 keydown ctrl sleep 0.3 key z sleep 0.3 keyup ctrl")
	d.awaitTitle("Cost 2\n")
	d.awaitColour(layout.tile(5, 3), sprites.Route)

	time.Sleep(300 * time.Millisecond)
	d.do("key g")
	for _, name := range []string{"planner", "bfs"} {
		at := layout.click(t, name)
		d.drag(at, at)
	}
	d.awaitTitle("BFS found a path")
	d.do("key g")
	eventually(t, "a GIF", func() (string, bool) {
		data, _ := os.ReadFile(filepath.Join(d.folder, "pathlab-plan.gif"))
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
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "no display") || !strings.Contains(string(out), "pathlab --help") {
		t.Errorf("status %d: %s", cmd.ProcessState.ExitCode(), out)
	}
}

func TestTheWindowShowsATrainingThatAlsoWroteAFolder(t *testing.T) {
	openWindow(t, program(), strings.Fields("robots train --iterations 1 --worlds 1 --out run --json --window")...).awaitTitle("Trained for 1 iteration")
}
