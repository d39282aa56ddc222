package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"pathlab/internal/setup/setting"
)

// flag is a setting as pflag sees it. It only notes what was typed, since flags are one layer among several.
type flag struct {
	*setting.Setting
	typed setting.Values
}

func (f flag) Set(text string) error {
	if list, ok := f.Value.(setting.List); ok && list.Separator() != "" && f.typed.Has(f.Name) {
		text = f.typed[f.Name] + list.Separator() + text
	}
	f.typed[f.Name] = text
	return nil
}

func (f flag) String() string { return f.Default }

func (f flag) Type() string {
	if _, isChoice := f.Value.(*setting.Choice); isChoice {
		return "NAME"
	}
	return f.Value.Type()
}

// declareFlags gives the command a flag for each setting. It returns the values that parsing will fill.
func declareFlags(cmd *cobra.Command, settings setting.Set) (typed setting.Values) {
	typed = setting.Values{}
	cmd.Args = cobra.NoArgs
	cmd.Flags().SortFlags = false
	for _, s := range settings {
		help := s.Help
		if choice, ok := s.Value.(*setting.Choice); ok {
			help += " [" + choice.Type() + "]"
		}
		declared := cmd.Flags().VarPF(flag{Setting: s, typed: typed}, s.Name, "", help)
		if _, isSwitch := s.Value.(setting.Switch); isSwitch {
			declared.NoOptDefVal = "true"
		}
	}
	wrapped := strings.ReplaceAll(cmd.UsageTemplate(), ".LocalFlags.FlagUsages", ".LocalFlags.FlagUsagesWrapped 100")
	cmd.SetUsageTemplate(wrapped)
	return typed
}

func jsonSetting(on *bool) *setting.Setting {
	return setting.Bool(on, "json", false, "Print the result as one JSON object").As(setting.Output)
}
