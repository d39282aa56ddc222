package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"pathlab/internal/view"
)

// printOutcome prints a result for scripts, or a report for people.
func printOutcome[R any](w io.Writer, asJSON bool, result R, report view.Report) error {
	if asJSON {
		return json.NewEncoder(w).Encode(result)
	}
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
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
	_ = out.Flush() // memory takes any write
	_, err := io.WriteString(w, printable(text.String()+sectionsText(report.Sections)))
	return err
}

func sectionsText(sections []view.Section) string {
	var text strings.Builder
	for _, section := range sections {
		fmt.Fprintf(&text, "\n%s:\n%s\n", section.Title, indent(strings.TrimRight(section.Text, "\n")))
	}
	return text.String()
}

// printable replaces control characters. A text may come from a stranger's file, and must not steer a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
