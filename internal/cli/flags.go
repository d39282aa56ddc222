package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"pathlab/internal/modes/catalog"
	"pathlab/internal/setting"
	"pathlab/sim/grid"
)

// flags holds what was typed until the setup has been read, since flags override a setup.
type flags struct {
	settings setting.Set
	typed    setting.Values
	config   setting.File
}

// flag is a setting as pflag sees it.
type flag struct {
	*setting.Setting
	typed setting.Values
}

func (f flag) Set(text string) error { f.typed[f.Name] = text; return nil }
func (f flag) String() string        { return f.Default }

func (f flag) Type() string {
	if _, isChoice := f.Value.(*setting.Choice); isChoice {
		return "NAME"
	}
	return f.Value.Type()
}

// declareFlags gives the command a flag for each setting.
func declareFlags(cmd *cobra.Command, settings setting.Set) *flags {
	f := &flags{settings: settings, typed: setting.Values{}}
	cmd.Args, cmd.Flags().SortFlags = cobra.NoArgs, false
	for _, s := range settings {
		help := s.Help
		if choice, ok := s.Value.(*setting.Choice); ok {
			help += " [" + choice.Type() + "]"
		}
		declared := cmd.Flags().VarPF(flag{s, f.typed}, s.Name, "", help)
		if _, isSwitch := s.Value.(setting.Switch); isSwitch {
			declared.NoOptDefVal = "true"
		}
	}
	cmd.SetUsageTemplate(strings.ReplaceAll(cmd.UsageTemplate(), ".LocalFlags.FlagUsages", ".LocalFlags.FlagUsagesWrapped 100"))
	return f
}

// withConfig adds --config.
func (f *flags) withConfig(cmd *cobra.Command) *flags {
	cmd.Flags().StringVar(&f.config.Path, "config", "", "A saved setup, as a TOML `FILE`; flags override it")
	return f
}

// apply sets the values from the setup and then the flags. It returns the setup's tiles, unless --map overrides them.
func (f *flags) apply() (*grid.Grid, error) {
	var tiles *grid.Grid
	if f.config.Given() {
		setup, err := catalog.ReadSetup(f.config)
		if err != nil {
			return nil, err
		}
		if _, overridden := f.typed["map"]; overridden {
			setup = setup.WithoutMap()
		}
		tiles = setup.Tiles
		if err := catalog.Apply(f.settings, setup, f.config.Path); err != nil {
			return nil, err
		}
	}
	return tiles, f.settings.Apply(f.typed)
}
