package cli

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"pathlab/game"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view"
	"pathlab/internal/view/picture"
)

// modeCommand runs one mode.
type modeCommand struct {
	kind    *mode.Kind
	outputs *outputs
	typed   setting.Values
	config  string
	inputs  []string // every path that has been read
}

func newModeCommand(kind *mode.Kind) *cobra.Command {
	c := &modeCommand{kind: kind, outputs: newOutputs(kind)}
	cmd := &cobra.Command{Short: kind.Summary, Example: indent(kind.Examples), RunE: c.execute}
	c.typed = declareFlags(cmd, slices.Concat(kind.Offered(), c.outputs.settings))
	cmd.Flags().StringVar(&c.config, "config", "", "A saved setup, as a TOML `FILE`; flags override it")
	return cmd
}

func (c *modeCommand) read(path string) (*setting.File, error) {
	c.inputs = append(c.inputs, path)
	return setup.ReadFile(path)
}

// resolve makes the setup from --config and the flags, and gives the outputs their values.
func (c *modeCommand) resolve() (setup.Resolution, error) {
	var layers []setup.Layer
	if c.config != "" {
		file, err := c.read(c.config)
		if err != nil {
			return setup.Resolution{}, err
		}
		layer, err := catalog.All.ReadSetup(file)
		if err != nil {
			return setup.Resolution{}, err
		}
		layers = append(layers, layer)
	}
	layers = append(layers, setup.Layer{Values: c.typed, Typed: true})
	resolver := catalog.All.Resolver(c.read)
	resolver.Outputs = c.outputs.settings
	return resolver.Resolve(c.kind.Schema, nil, layers...)
}

// notes says which typed flags have no effect.
func (c *modeCommand) notes(resolved setup.Resolution) []string {
	notes := resolved.Notes
	if c.outputs.draws() || c.outputs.window {
		return notes
	}
	for _, layer := range c.kind.Offered().InRoles(setting.Layer) {
		if c.typed.Has(layer.Name) {
			notes = append(notes, setup.NoEffect(layer.Name, "--png, --gif or --window"))
		}
	}
	return notes
}

func (c *modeCommand) execute(cmd *cobra.Command, _ []string) error {
	resolved, err := c.resolve()
	if err != nil {
		return err
	}
	if c.kind.Printout != nil && c.kind.Printout(resolved.Setup) != "" {
		_, err := io.WriteString(cmd.OutOrStdout(), c.kind.Printout(resolved.Setup))
		return err
	}
	paths := c.outputs.paths(c.kind, resolved.Setup)
	if err := safefile.CheckDistinct(c.inputs, paths); err != nil {
		return err
	}
	for _, out := range paths {
		safefile.SweepBeside(out.Path)
	}
	if c.onlyShows() {
		c.sayNotes(cmd, resolved)
		return showWindow(cmd.Context(), resolved.Setup)
	}
	succeeded, err := c.runToEnd(cmd, resolved)
	if err != nil {
		return err
	}
	if c.outputs.window { // the seed fixes the run, so the window shows the same one
		if err := showWindow(cmd.Context(), resolved.Storable()); err != nil {
			return err
		}
	}
	if !succeeded {
		return errMissedGoal
	}
	return nil
}

// onlyShows reports whether the window can make the run itself, with nothing to print or write first.
func (c *modeCommand) onlyShows() bool {
	scene, _ := catalog.All.Find(c.kind.Mode()) // it finds this kind at the least
	return c.outputs.window && !c.outputs.json && len(c.outputs.wanted()) == 0 && len(scene.Tabs) > 0
}

func (c *modeCommand) sayNotes(cmd *cobra.Command, resolved setup.Resolution) {
	for _, note := range c.notes(resolved) {
		say(cmd.ErrOrStderr(), note)
	}
}

func showWindow(ctx context.Context, s setup.Setup) error {
	app := game.NewApp(game.Desktop{}, catalog.All)
	if err := app.Show(s); err != nil {
		return err
	}
	return game.Run(ctx, app)
}

// runToEnd makes the run, prints its outcome and writes its files.
func (c *modeCommand) runToEnd(cmd *cobra.Command, resolved setup.Resolution) (succeeded bool, err error) {
	defer c.outputs.discard()
	if err := c.outputs.open(); err != nil {
		return false, err
	}
	request := mode.Request{Setup: resolved.Setup, Watched: c.outputs.draws(), PassedOver: resolved.PassedOver}
	run, err := c.kind.Start(request)
	if err != nil {
		return false, err
	}
	defer run.Close()
	if err := c.outputs.checkSuit(run); err != nil {
		return false, err
	}
	c.sayNotes(cmd, resolved)

	subject := picture.Subject{Run: run, Area: view.Area(resolved.Tiles)}
	// The engine pins this goroutine to its thread, where each switch to another costs a system call.
	played := make(chan error)
	go func() { played <- c.play(cmd.Context(), subject, cmd.ErrOrStderr()) }()
	if err := <-played; err != nil {
		return false, err
	}
	if noted, ok := run.(mode.Noted); ok {
		for _, note := range noted.Notes() {
			say(cmd.ErrOrStderr(), note)
		}
	}
	result := run.Result()
	printed := printOutcome(cmd.OutOrStdout(), c.outputs.json, result, run.Report())
	return result.Succeeded(), errors.Join(printed, c.outputs.complete(subject, cmd.ErrOrStderr()))
}
