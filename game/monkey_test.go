package game

import (
	"flag"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"pathlab/game/ui"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

var (
	monkeyEvents = flag.Int("monkey", 4000, "how many random events the monkey sends")
	monkeySeed   = flag.Uint64("monkey-seed", 1, "the monkey's seed")
)

// monkey uses the real scenes at random.
type monkey struct {
	*user
	*rand.Rand
	canvas *sprites.CPU
	drops  []setting.File
}

func pick[T any](m *monkey, options ...T) T { return options[m.IntN(len(options))] }

func (m *monkey) anywhere() sprites.Point {
	if names := slices.Sorted(maps.Keys(m.ui.Places)); len(names) > 0 && m.IntN(3) > 0 {
		r := m.ui.Places[pick(m, append(names, "map view", "map view", "map view")...)]
		return sprites.Pt(r.X+r.W*m.Float64(), r.Y+r.H*m.Float64())
	}
	return sprites.Pt(m.Float64()*1500-100, m.Float64()*1000-100)
}

func (m *monkey) act() {
	switch n := m.IntN(100); {
	case n < 35:
		m.pointer = m.anywhere()
		m.tick(ui.Input{Pressed: true, Down: true})
		m.tick(ui.Input{Released: true})
	case n < 50: // a drag, with a key in the middle of it
		m.pointer = m.anywhere()
		m.tick(ui.Input{Pressed: true, Down: true})
		m.pointer = m.anywhere()
		m.tick(ui.Input{Down: true, Keys: pick(m, nil, nil, []ui.Key{m.key()})})
		m.tick(ui.Input{Down: true})
		m.tick(ui.Input{Released: true})
	case n < 82:
		key := m.key()
		arrows := sprites.Pt(float64(m.IntN(3)-1), float64(m.IntN(3)-1))
		m.tick(ui.Input{Keys: []ui.Key{key}, Arrows: arrows})
	case n < 92:
		wheel := float64(m.IntN(11) - 5)
		pan := sprites.Pt(m.NormFloat64()*200, m.NormFloat64()*200)
		m.tick(ui.Input{Wheel: wheel, Pan: pan})
	case n < 93:
		m.reloadAndCompare()
	case n < 94:
		m.shareAndCompare()
	case n < 96:
		m.Resize(64+m.IntN(1500), 40+m.IntN(900), pick(m, 1, 1.25, 2))
	default:
		m.drop()
	}
	if m.ui.Typing() { // a typed size or count could be a job of minutes
		for _, char := range pick(m, "", "0", "3", "-1", "NaN", "7x5", "1x1", "auto", "é") {
			m.tick(ui.Input{Keys: []ui.Key{ui.Key(char)}})
		}
		m.tick(ui.Input{Keys: []ui.Key{pick(m, ui.Enter, ui.Escape)}})
	}
	if m.IntN(8) == 0 {
		m.Draw(m.canvas)
	}
}

// monkeyKeys lists a key twice to have it pressed twice as often.
var monkeyKeys = []ui.Key{
	"1", "2", "3", "4", "5", " ", ".", "r", "n", "h", "f", "g", "+", "+", "-", "[", "]", "?",
	"ctrl+z", "ctrl+y", "ctrl+s", ui.Enter, ui.Enter, ui.Escape, ui.Escape,
}

func (m *monkey) key() ui.Key { return pick(m, monkeyKeys...) }

// monkeyFiles holds the contents of the prepared files, by name.
var monkeyFiles = map[string]string{
	"field.toml": field,
	"tiny.toml":  "tiles.rows = ['.']",
	"empty.png":  "",
	"a.scen":     "0 a 11 7 0 0 5 5 7.07",
	"plan.txt":   "0:(0,0),(2,0),\n1:(1,0),(1,0),\n2:(2,0),(99,3),",
	"a.map":      "height 2\nwidth 3\nmap\n...\n.@.",
	"bad.pl":     "plan(S, G, [S, G]).",
	"jps.toml":   "mode = 'plan'\nplanner = 'jps'\nmoves = 8\nmap = 'maze'",
	"lacam.toml": "mode = 'swarm'\ncoordinator = 'lacam'\nrefine = 0.01\nsize = '12x9'",
	"one.toml":   "mode = 'swarm'\nagents = 1\nmap = 'specials'\nsize = '16x9'",
	"learn.toml": "mode = 'learn'\nmethod = 'sweeping'\nsize = '9x7'",
	"slips.toml": "mode = 'learn'\nstochastic = true\nsize = '6x5'\nepisodes = 50",
	"robots.toml": "mode = 'robots'\ncontroller = 'learner'\niterations = 2\n" +
		"map = 'empty'\nsize = '260x140'\nmax-ticks = 60",
}

// drop opens a prepared file or one that was saved, and sometimes damages it first.
func (m *monkey) drop() {
	file := pick(m, m.drops...)
	if names := slices.Sorted(maps.Keys(m.saved)); len(names) > 0 && m.IntN(2) == 0 {
		file.Path = pick(m, names...)
		file.Data = m.saved[file.Path]
	}
	if len(file.Data) > 0 && m.IntN(5) == 0 {
		file.Data = slices.Clone(file.Data)
		file.Data[m.IntN(len(file.Data))] ^= 1 << m.IntN(8)
	}
	m.Open(&file)
	m.tick(ui.Input{})
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

func TestAMonkeyCannotBreakTheWindow(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	m := &monkey{user: newUser(t), Rand: rand.New(rand.NewPCG(*monkeySeed, 0)), canvas: sprites.NewCPU(1600, 1000)}
	m.slice = time.Millisecond
	for _, name := range slices.Sorted(maps.Keys(monkeyFiles)) {
		m.drops = append(m.drops, setting.File{Path: name, Data: []byte(monkeyFiles[name])})
	}
	// Memory is compared with no run, history or recording, which are the user's to fill.
	baseMegabytes := func() float64 {
		_ = m.Close() // a recording may have had no frames
		m.overlays.dialogs = nil
		clear(m.saved)
		for _, tab := range m.space.Tabs {
			tab.Board.ForgetHistory()
		}
		megabytes := liveMegabytes()
		m.reload()
		return megabytes
	}
	var early float64
	for event := range *monkeyEvents {
		m.act()
		if event == *monkeyEvents/4 {
			early = baseMegabytes()
		}
	}
	late := baseMegabytes()
	m.space.Close()
	for wait := 0; runtime.NumGoroutine() > goroutines && wait < 500; wait++ {
		time.Sleep(10 * time.Millisecond)
	}
	t.Logf("%.0f MB after a quarter of the events, and %.0f MB after all", early, late)
	if late > early+60 {
		t.Error("memory grew by more than the painters' caches can hold")
	}
	if runtime.NumGoroutine() > goroutines {
		t.Errorf("%d goroutines became %d", goroutines, runtime.NumGoroutine())
	}
}

// awaitStored lets go of the button, and waits until the page has stored what it shows.
func (m *monkey) awaitStored() {
	m.overlays.wake()
	m.until("the loading end", func() bool { return !m.space.Loading() })
	m.files.remember()
}

func (m *monkey) reloadAndCompare() {
	m.awaitStored()
	before := m.space.Snapshot()
	m.reload()
	if !m.space.Snapshot().Equal(before) || m.Message() != "" {
		m.t.Fatalf("a reload changed a tab: %s\n%s", m.Message(), m.page.stored)
	}
}

func (m *monkey) shareAndCompare() {
	m.awaitStored()
	m.page.shared = ""
	m.files.share()
	if m.page.shared == "" {
		return // it is too large, and the user has been told
	}
	friend := NewApp(memoryHost{}, catalog.All)
	defer friend.space.Close()
	friend.OpenPage("", m.page.shared)
	err := friend.space.FinishLoading()
	sent, got := m.tab().Setup().WithoutImage(), friend.space.Current.Setup()
	if err != nil || !got.Equal(sent) {
		m.t.Fatalf("a link changed the setup (%v) from\n%v %v %v to\n%v %v %v",
			err, sent.Start, sent.Goal, sent.Values(), got.Start, got.Goal, got.Values())
	}
}
