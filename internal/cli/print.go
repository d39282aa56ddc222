package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"pathlab/internal/view"
)

// printOutcome prints a result for scripts, or a report for people.
func printOutcome[R any](w io.Writer, asJSON bool, result R, report view.Report) error {
	if asJSON {
		return json.NewEncoder(w).Encode(result)
	}
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, strings.TrimSpace(report.Headline+". "+report.Detail))
	for _, f := range report.Figures {
		fmt.Fprintf(out, "  %s\t%s\n", f.Label, f.Value)
	}
	if len(report.Table.Rows) > 0 {
		fmt.Fprintln(out)
	}
	for _, row := range report.Table.Rows {
		fmt.Fprintln(out, "  "+strings.Join(row, "\t"))
	}
	if report.Table.Note != "" {
		fmt.Fprintln(out, "  "+report.Table.Note)
	}
	return out.Flush()
}
