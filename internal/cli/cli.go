// Package cli is the command line. It builds each mode's command from the mode's settings.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"pathlab/game"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
)

// The exit statuses.
const (
	exitSuccess     = 0
	exitMissedGoal  = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// errMissedGoal ends a run whose result, already printed, is not a success.
var errMissedGoal = errors.New("the run did not reach its goal")

// Main runs one command line and returns its exit status. Cancelling ctx interrupts a run.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitSuccess
	case errors.Is(err, errMissedGoal):
		return exitMissedGoal
	case errors.Is(err, context.Canceled):
		say(stderr, "interrupted")
		return exitInterrupted
	}
	say(stderr, explain(err))
	fmt.Fprint(stderr, printable(sectionsText(mode.SectionsOf(err))))
	return exitBadInput
}

// explain words an error, with a refused setting named as its flag.
func explain(err error) string {
	text := err.Error()
	if refusal, ok := errors.AsType[*setting.Error](err); ok && text == refusal.Error() { // no file is to blame
		return "--" + text
	}
	return text
}

// say prints a message on one line.
func say(stderr io.Writer, text string) {
	fmt.Fprintln(stderr, "pathlab:", printable(strings.Join(strings.Fields(text), " ")))
}

func init() {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // a double click on Windows should open the window
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "pathlab [FILE]",
		Short: "See and measure how agents find their way",
		Long: "Pathlab shows and measures how agents find their way.\n" +
			"With no command it opens the window, on FILE if that names a map or a saved setup.",
		Example: indent(`pathlab
pathlab floor.png
pathlab plan --map maze --planner bfs --gif maze.gif`),
		Version: fmt.Sprintf("%s (%s, %s/%s)", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH),
		Args:    cobra.MaximumNArgs(1),
		RunE:    openWindow,

		SilenceErrors:              true,
		SilenceUsage:               true,
		CompletionOptions:          cobra.CompletionOptions{HiddenDefaultCmd: true},
		SuggestionsMinimumDistance: 2,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	for _, kind := range catalog.All {
		attach(root, kind.Command, newModeCommand(kind))
	}
	attach(root, "robots plot", newPlotCommand())
	attach(root, "study", newStudyCommand())
	attach(root, "serve", newServeCommand())
	return root
}

// attach adds a command under a path of one or two words.
func attach(parent *cobra.Command, path string, cmd *cobra.Command) {
	groupName, name, nested := strings.Cut(path, " ")
	if !nested {
		cmd.Use = strings.TrimSpace(path + " " + cmd.Use)
		parent.AddCommand(cmd)
		return
	}
	group := commandGroup(parent, groupName)
	attach(group, name, cmd)
	firstExample, _, _ := strings.Cut(cmd.Example, "\n")
	group.Example = strings.TrimPrefix(group.Example+"\n"+firstExample, "\n")
}

func commandGroup(parent *cobra.Command, name string) *cobra.Command {
	for _, group := range parent.Commands() {
		if group.Name() == name {
			return group
		}
	}
	group := &cobra.Command{
		Use:   name,
		Short: "Run, train, replay and plot a formation of " + name,
		Args:  cobra.NoArgs,
		RunE:  func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	parent.AddCommand(group)
	return group
}

func indent(lines string) string { return "  " + strings.ReplaceAll(lines, "\n", "\n  ") }

func openWindow(cmd *cobra.Command, args []string) error {
	app := game.NewApp(game.Desktop{}, catalog.All)
	for _, path := range args {
		err := app.OpenNow(&setting.File{Path: path})
		if similar := cmd.SuggestionsFor(path); err != nil && len(similar) > 0 {
			return fmt.Errorf("there is no command or file %q; did you mean %s?", path, similar[0])
		}
		if err != nil {
			return err
		}
	}
	return game.Run(cmd.Context(), app)
}

// release is set by the build of a release archive.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return "development build"
}
