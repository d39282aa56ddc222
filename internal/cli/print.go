package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"pathlab/internal/mode"
)

// printOutcome prints a result for scripts, or a report for people.
func printOutcome[R any](w io.Writer, asJSON bool, result R, report mode.Report) error {
	if asJSON {
		return json.NewEncoder(w).Encode(result)
	}
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, strings.TrimSpace(report.Headline+". "+report.Detail))
	for _, f := range report.Figures {
		fmt.Fprintf(out, "  %s\t%s\n", f.Label, f.Value)
	}
	for i, row := range report.Table.Rows {
		if i == 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out, "  "+strings.Join(row, "\t"))
	}
	return out.Flush()
}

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
	const steps = 1000
	switch {
	case time.Now().Before(m.due):
	case m.terminal:
		if m.bar == nil || status.Phase != m.phase {
			m.clear()
			length := steps
			if status.Progress == mode.Unknown {
				length = -1
			}
			m.phase, m.bar = status.Phase, progressbar.NewOptions(length, progressbar.OptionSetWriter(m.out),
				progressbar.OptionSetDescription(status.Phase), progressbar.OptionThrottle(80*time.Millisecond),
				progressbar.OptionSetSpinnerChangeInterval(0))
		}
		_ = m.bar.Set(max(0, min(steps-1, int(status.Progress*steps)))) // a lost bar must not end a run
	case status.Progress == mode.Unknown:
		fmt.Fprintln(m.out, status.Phase+"…")
		m.due = time.Now().Add(lineInterval)
	default:
		fmt.Fprintf(m.out, "%s: %s\n", status.Phase, mode.Percent(status.Progress))
		m.due = time.Now().Add(lineInterval)
	}
}

func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}
