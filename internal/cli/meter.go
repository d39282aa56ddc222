package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"pathlab/internal/mode"
	"pathlab/internal/view/spell"
)

// meter shows progress: as a bar on a terminal, and as an occasional line elsewhere.
// A short run shows nothing.
type meter struct {
	out      io.Writer
	terminal bool
	due      time.Time
	bar      *progressbar.ProgressBar
	phase    string
}

const lineInterval = 5 * time.Second

func newMeter(out io.Writer) *meter {
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &meter{out: out, terminal: true, due: time.Now().Add(300 * time.Millisecond)}
	}
	return &meter{out: out, due: time.Now().Add(lineInterval)}
}

func (m *meter) show(status mode.Status) {
	if time.Now().Before(m.due) {
		return
	}
	if m.terminal {
		m.showBar(status)
		return
	}
	if status.Progress == mode.Unknown {
		fmt.Fprintln(m.out, status.Phase+"…")
	} else {
		fmt.Fprintf(m.out, "%s: %s\n", status.Phase, spell.Percent(status.Progress))
	}
	m.due = time.Now().Add(lineInterval)
}

func (m *meter) showBar(status mode.Status) {
	const steps = 1000
	if m.bar == nil || status.Phase != m.phase {
		m.clear()
		length := steps
		if status.Progress == mode.Unknown {
			length = -1 // a spinner
		}
		m.phase = status.Phase
		m.bar = progressbar.NewOptions(length,
			progressbar.OptionSetWriter(m.out),
			progressbar.OptionSetDescription(status.Phase),
			progressbar.OptionThrottle(80*time.Millisecond),
			progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = m.bar.Set(max(0, min(steps-1, int(status.Progress*steps)))) // a lost bar must not end a run
}

func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}
