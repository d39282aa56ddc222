package study

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"pathlab/internal/store/safefile"
	"pathlab/internal/view/plot"
)

// text spells a field for a CSV: true is 1, and null is empty.
func (r row) text(name string) string {
	var word string
	if json.Unmarshal(r[name], &word) == nil {
		return word
	}
	return strings.NewReplacer("true", "1", "false", "0").Replace(string(r[name]))
}

// estimate is a mean over seeds, with its 95% confidence interval by Student's t.
type estimate struct {
	n               int
	mean, low, high float64
}

func estimateOf(rows []row, name string) estimate {
	var sample []float64
	for _, r := range rows {
		if x, err := strconv.ParseFloat(r.text(name), 64); err == nil {
			sample = append(sample, x)
		}
	}
	e := estimate{len(sample), math.NaN(), math.NaN(), math.NaN()}
	if e.n > 0 {
		e.mean = stat.Mean(sample, nil)
	}
	if e.n > 1 {
		half := distuv.StudentsT{Sigma: 1, Nu: float64(e.n - 1)}.Quantile(0.975) * stat.StdErr(stat.StdDev(sample, nil), float64(e.n))
		e.low, e.high = e.mean-half, e.mean+half
	}
	return e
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
		return !w.timing && strings.HasSuffix(name, "seconds") || w.axis(name) >= 0
	})
}

// labels returns the varied settings of a run, or their names for run -1.
func (w *Work) labels(run int) (labels []string) {
	values := w.values(max(run, 0))
	for _, a := range w.axes {
		if run < 0 {
			values[a.name] = a.name
		}
		labels = append(labels, values[a.name])
	}
	return labels
}

func (w *Work) summarise() error {
	fields := w.fields()
	runs := [][]string{slices.Concat(w.labels(-1), []string{"seed"}, fields)}
	summary := [][]string{append(w.labels(-1), "result", "n", "mean", "ci_low", "ci_high")}
	for run, r := range w.rows {
		record := append(w.labels(run), w.values(run)["seed"])
		for _, name := range fields {
			if record = append(record, r.text(name)); run%w.seeds != 0 {
				continue
			}
			if e := estimateOf(w.rows[run:run+w.seeds], name); e.n > 0 {
				summary = append(summary, append(w.labels(run), name, strconv.Itoa(e.n), number(e.mean), number(e.low), number(e.high)))
			}
		}
		runs = append(runs, record)
	}
	panels := w.panels()
	for name, write := range map[string]func(io.Writer) error{
		"runs.csv":    func(out io.Writer) error { return writeCSV(out, runs) },
		"summary.csv": func(out io.Writer) error { return writeCSV(out, summary) },
		"plot.png":    func(out io.Writer) error { return plot.Write(out, plot.PNG, min(2, len(panels)), panels...) },
		"plot.svg":    func(out io.Writer) error { return plot.Write(out, plot.SVG, min(2, len(panels)), panels...) },
	} {
		if err := safefile.Write(filepath.Join(w.folder, name), write); err != nil {
			return err
		}
	}
	return nil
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
