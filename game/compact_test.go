package game

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"pathlab/examples"
	"pathlab/game/ui"
	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// screens are in points: phones and a tablet, upright and sideways, and a phone less its browser's bars.
var screens = []grid.Size{{W: 390, H: 844}, {W: 844, H: 390}, {W: 820, H: 1180}, {W: 1180, H: 820}, {W: 360, H: 620}}

func newPhone(t *testing.T, screen grid.Size) *user {
	u := newUser(t)
	u.Touchscreen = true
	u.finger = true
	u.Resize(screen.W, screen.H, 1)
	return u
}

// photograph saves the screen where PATHLAB_SCREENSHOTS names a folder.
func (u *user) photograph(name string) {
	folder := os.Getenv("PATHLAB_SCREENSHOTS")
	if folder == "" {
		return
	}
	size := u.ui.Bounds.Max().Mul(u.scale)
	canvas := sprites.NewCPU(int(size.X+0.5), int(size.Y+0.5))
	u.Draw(canvas)
	file := gridtest.Must(os.Create(filepath.Join(folder, fmt.Sprintf("%.0fx%.0f %s.png", size.X, size.Y, name))))
	defer file.Close()
	gridtest.Must(0, png.Encode(file, canvas.Image))
}

// checkForFingers checks every control of the top scene, however far it has to be scrolled to.
func (u *user) checkForFingers(where string) {
	u.t.Helper()
	u.photograph(where)
	for name, box := range u.ui.Controls() {
		if size := sprites.Pt(box.W, box.H).Mul(u.scale); min(size.X, size.Y) < leastTarget-0.01 {
			u.t.Errorf("%s: %q is %.0f×%.0f", where, name, size.X, size.Y)
		}
		if box.X < 0 || box.Max().X > u.ui.Bounds.W {
			u.t.Errorf("%s: %q is off the screen", where, name)
		}
	}
	if size := sprites.Caption.Size * u.scale; size < leastType-0.01 {
		u.t.Errorf("%s: the smallest type is %.1f", where, size)
	}
}

func (u *user) expectInView(names ...string) {
	u.t.Helper()
	for _, name := range names {
		if _, ok := u.Locate(name); !ok {
			u.t.Errorf("%q is out of view in %s, under %q", name, u.tab().Title, u.workbench.sheet)
		}
	}
}

func TestEverySheetOfEveryModeSuitsAFinger(t *testing.T) {
	for _, screen := range screens {
		t.Run(screen.String(), func(t *testing.T) {
			u := newPhone(t, screen)
			for _, tab := range u.space.Tabs {
				u.click("Modes")
				u.reach(tab.Title)
				u.expectInView("verdict", "Play or pause")
				u.checkForFingers(tab.Title)
				left := u.tile(0, 0).X
				right := u.tile(tab.Setup().Tiles.W-1, 0).X
				if share := (right - left) / float64(screen.W); screen.W < screen.H && share < 0.85 {
					t.Errorf("%s's map fills %.0f%% of the width", tab.Title, 100*share)
				}
				for _, s := range sheets {
					u.click(string(s))
					u.expectInView("verdict", "Play or pause", "map view")
					u.checkForFingers(tab.Title + " " + string(s))
				}
			}
		})
	}
}

func TestDialogsSuitAFinger(t *testing.T) {
	for _, screen := range screens[:2] {
		u := newPhone(t, screen)
		for _, path := range [][]string{{"More", "Help"}, {"More", "Save"}, {"speed"}, {"Settings", "beside"}} {
			u.click(path...)
			u.checkForFingers(path[len(path)-1])
			u.press(ui.Escape)
		}
		u.click("Modes")
		u.reach("Examples")
		u.checkForFingers("Examples")
		u.reach(examples.All()[3].Title)
		u.finish()
		u.checkForFingers("an example")

		u.click("Tools", "Wall")
		u.drag(u.tile(5, 0))
		u.press("n")
		u.expectInView("Replace", "Cancel")
		u.checkForFingers("a question")
	}
}

func TestAFingerScrollsOverControlsWithoutChangingThem(t *testing.T) {
	u := newPhone(t, screens[0])
	u.click("Modes", "RL Agent", "Settings")
	before := u.tab().Setup()
	for _, name := range []string{"method", "gamma slider", "episodes"} {
		u.scrollTo(name)
		from, _ := u.Locate(name)
		u.drag(from, from.Add(sprites.Pt(2, -15)), from.Add(sprites.Pt(30, -20)))
		if now, _ := u.Locate(name); now == from {
			t.Errorf("a drag on %q scrolled nothing", name)
		}
	}
	if !u.tab().Setup().Equal(before) || len(u.overlays.dialogs) > 0 || u.ui.Typing() {
		t.Error("scrolling has worked a control")
	}
	u.scrollTo("epsilon slider")
	from, _ := u.Locate("epsilon slider")
	u.drag(from.Add(sprites.Pt(-40, 0)), from)
	u.expect(u.tab().Setup().Value("epsilon"), "0.5")
}

func TestAStrayTouchDoesNotPaint(t *testing.T) {
	u := newPhone(t, screens[0])
	before := u.tab().Setup().Tiles
	u.drag(u.tile(20, 10), u.tile(20, 20))
	if u.tab().Setup().Tiles != before {
		t.Error("it painted")
	}
}
