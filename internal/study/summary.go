package study

import (
	"cmp"
	"encoding/csv"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view/plot"
)

const (
	runsFile    = "runs.csv"
	summaryFile = "summary.csv"
	pngFile     = "plot.png"
	svgFile     = "plot.svg"
)

// SummaryFiles names what a whole study writes in its folder.
var SummaryFiles = []string{runsFile, summaryFile, pngFile, svgFile}

func (w *Work) summarise() error {
	write := func(name string, fill func(io.Writer) error) error {
		return safefile.Write(filepath.Join(w.out, name), fill)
	}
	fields := w.fields()
	figure := w.draw()
	return cmp.Or(
		write(runsFile, func(out io.Writer) error { return writeCSV(out, w.runsTable(fields)) }),
		write(summaryFile, func(out io.Writer) error { return writeCSV(out, w.summaryTable(fields)) }),
		write(pngFile, func(out io.Writer) error { return figure.Write(out, plot.PNG) }),
		write(svgFile, func(out io.Writer) error { return figure.Write(out, plot.SVG) }),
	)
}

// fields lists the results, apart from the time, which differs between machines, unless that was asked for.
func (w *Work) fields() []string {
	names := map[string]bool{}
	for _, t := range w.trials {
		for name := range t.row {
			names[name] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(names)), func(name string) bool {
		isTime := strings.HasSuffix(name, "seconds")
		return isTime && !w.timing || w.varies(name) || indexOf(w.over, name) >= 0
	})
}

func namesOf(axes []axis) (names []string) {
	for _, a := range axes {
		names = append(names, a.name)
	}
	return names
}

// pick returns some of the values, in the order of their names.
func pick(values setting.Values, names []string) (picked []string) {
	for _, name := range names {
		picked = append(picked, values[name])
	}
	return picked
}

// pool returns the runs of a combination. The work must be of the whole study.
func (w *Work) pool(n int) []trial { return w.trials[w.firstRuns[n]:w.firstRuns[n+1]] }

// unit says what an estimate's N counts.
func (s *Study) unit() string {
	if len(s.over) > 0 {
		return "instance"
	}
	return "seed"
}

func (w *Work) runsTable(fields []string) [][]string {
	settings := slices.Concat(namesOf(w.axes), namesOf(w.over), []string{"seed"})
	table := [][]string{slices.Concat(settings, fields)}
	for run, t := range w.trials {
		record := pick(w.values(run), settings)
		for _, name := range fields {
			record = append(record, t.text(name))
		}
		table = append(table, record)
	}
	return table
}

var summaryColumns = []string{
	"result", "n", "mean", "ci_low", "ci_high", "interval",
	"unit", "of", "runs", "failed", "refused",
}

// summaryTable has a row for each combination and number. Where no run measured the number, n is 0.
func (w *Work) summaryTable(fields []string) [][]string {
	settings := namesOf(w.axes)
	table := [][]string{slices.Concat(settings, summaryColumns)}
	numbers := averagingOf(w.kind)
	for pool := range w.pools() {
		for _, name := range fields {
			how, isNumber := numbers[name]
			if !isNumber {
				continue
			}
			of := "all"
			if how == overSuccesses {
				of = "successes"
			}
			e := estimateOf(w.pool(pool), name, how)
			record := append(pick(combination(w.axes, pool), settings),
				name, strconv.Itoa(e.N), number(e.Mean), number(e.Low), number(e.High), string(e.Method),
				w.unit(), of, strconv.Itoa(e.runs), strconv.Itoa(e.failed), strconv.Itoa(e.refused))
			table = append(table, record)
		}
	}
	return table
}

func number(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	return strconv.FormatFloat(x, 'g', 8, 64)
}

// writeCSV keeps a spreadsheet from running a user's text, such as a file's name, as a formula.
func writeCSV(out io.Writer, records [][]string) error {
	for _, record := range records {
		for i, field := range record {
			if _, err := strconv.ParseFloat(field, 64); err != nil && strings.IndexAny(field, "=+-@\t\r") == 0 {
				record[i] = "'" + field
			}
		}
	}
	return csv.NewWriter(out).WriteAll(records)
}
