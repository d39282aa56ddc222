package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pathlab/internal/setup/setting"
)

const referenceHeader = "# Settings\n\n" +
	"A setting has one name, as a flag, as a key in a setup or a study, and in a link.\n" +
	"Every command that runs on a map also takes `--config FILE`, a [setup](maps.md#setups).\n" +
	"This page is generated from the declarations, by `just reference`.\n"

// Reference is docs/settings.md: every command's flags, from their declarations.
// A flag is described under the first command that has it, and only named under later ones.
func Reference() string {
	page := reference{described: map[string]bool{}}
	page.WriteString(referenceHeader)
	page.addCommand(newRoot())
	return page.String()
}

type reference struct {
	strings.Builder
	described map[string]bool // by row
}

func (page *reference) addCommand(cmd *cobra.Command) {
	var rows, repeated []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		declared, ok := f.Value.(flag)
		if !ok {
			return
		}
		row := referenceRow(declared.Setting)
		if page.described[row] {
			repeated = append(repeated, "`--"+f.Name+"`")
		} else {
			rows = append(rows, row)
		}
		page.described[row] = true
	})
	if len(rows)+len(repeated) > 0 {
		fmt.Fprintf(page, "\n## %s\n\n%s.\n", cmd.CommandPath(), cmd.Short)
	}
	if len(rows) > 0 {
		fmt.Fprintf(page, "\n| Flag | Default | Values | Meaning |\n|---|---|---|---|\n%s", strings.Join(rows, ""))
	}
	if len(repeated) > 0 {
		fmt.Fprintf(page, "\nAs above: %s.\n", strings.Join(repeated, ", "))
	}
	for _, child := range cmd.Commands() {
		page.addCommand(child)
	}
}

func referenceRow(s *setting.Setting) string {
	values := strings.ReplaceAll(s.Value.Type(), "|", ", ")
	if n, ok := s.Value.(*setting.Number); ok {
		values = n.Range()
	}
	return fmt.Sprintf("| `--%s` | %s | %s | %s |\n", s.Name, s.Default, values, s.Help)
}
