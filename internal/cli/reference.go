package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pathlab/internal/setting"
)

// Reference is docs/settings.md: every command's flags, from their declarations.
// A flag is described under the first command that has it, and only named under later ones.
func Reference() string {
	var page strings.Builder
	page.WriteString("# Settings\n\nA setting has one name, as a flag, as a key in a setup or a study, and in a link.\n" +
		"Every command that runs on a map also takes `--config FILE`, a [setup](maps.md#setups).\n" +
		"This page is generated from the declarations, by `just reference`.\n")
	described := map[string]bool{}
	var describe func(*cobra.Command)
	describe = func(cmd *cobra.Command) {
		var rows, repeated []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if declared, ok := f.Value.(flag); ok && described[referenceRow(declared.Setting)] {
				repeated = append(repeated, "`--"+f.Name+"`")
			} else if ok {
				rows = append(rows, referenceRow(declared.Setting))
				described[rows[len(rows)-1]] = true
			}
		})
		if len(rows)+len(repeated) > 0 {
			fmt.Fprintf(&page, "\n## %s\n\n%s.\n", cmd.CommandPath(), cmd.Short)
		}
		if len(rows) > 0 {
			fmt.Fprintf(&page, "\n| Flag | Default | Values | Meaning |\n|---|---|---|---|\n%s", strings.Join(rows, ""))
		}
		if len(repeated) > 0 {
			fmt.Fprintf(&page, "\nAs above: %s.\n", strings.Join(repeated, ", "))
		}
		for _, child := range cmd.Commands() {
			describe(child)
		}
	}
	describe(newRoot())
	return page.String()
}

func referenceRow(s *setting.Setting) string {
	values := strings.ReplaceAll(s.Value.Type(), "|", ", ")
	if n, ok := s.Value.(*setting.Number); ok {
		values = n.Range()
	}
	return fmt.Sprintf("| `--%s` | %s | %s | %s |\n", s.Name, s.Default, values, s.Help)
}
