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
		return safefile.Write(filepath.Join(w.folder, name), fill)
	}
	fields := w.fields()
	panels := w.panels()
	columns := min(2, len(panels))
	return cmp.Or(
		write(runsFile, func(out io.Writer) error { return writeCSV(out, w.runsTable(fields)) }),
		write(summaryFile, func(out io.Writer) error { return writeCSV(out, w.summaryTable(fields)) }),
		write(pngFile, func(out io.Writer) error { return plot.Write(out, plot.PNG, columns, panels...) }),
		write(svgFile, func(out io.Writer) error { return plot.Write(out, plot.SVG, columns, panels...) }),
	)
}

// fields lists the results, apart from the time, which differs between machines, unless that was asked for.
func (w *Work) fields() []string {
	names := map[string]bool{}
	for _, r := range w.rows {
		for name := range r {
			names[name] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(names)), func(name string) bool {
		isTime := strings.HasSuffix(name, "seconds")
		return isTime && !w.timing || w.varies(name)
	})
}

func (w *Work) axisNames() (names []string) {
	for _, a := range w.axes {
		names = append(names, a.name)
	}
	return names
}

// axisValues returns the varied settings of a run.
func (w *Work) axisValues(run int) (labels []string) {
	values := w.values(run)
	for _, a := range w.axes {
		labels = append(labels, values[a.name])
	}
	return labels
}

func (w *Work) runsTable(fields []string) [][]string {
	table := [][]string{slices.Concat(w.axisNames(), []string{"seed"}, fields)}
	for run, r := range w.rows {
		record := append(w.axisValues(run), w.values(run)["seed"])
		for _, name := range fields {
			record = append(record, r.text(name))
		}
		table = append(table, record)
	}
	return table
}

// summaryTable has a row for each combination and number. Where no run measured the number, n is 0.
func (w *Work) summaryTable(fields []string) [][]string {
	table := [][]string{append(w.axisNames(), "result", "n", "mean", "ci_low", "ci_high", "interval")}
	numbers := averagingOf(w.kind)
	for first := 0; first < len(w.rows); first += w.seeds {
		for _, name := range fields {
			how, isNumber := numbers[name]
			if !isNumber {
				continue
			}
			e := estimateOf(w.rows[first:first+w.seeds], name, how)
			figures := []string{strconv.Itoa(e.N), number(e.Mean), number(e.Low), number(e.High), string(e.Method)}
			table = append(table, slices.Concat(w.axisValues(first), []string{name}, figures))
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
