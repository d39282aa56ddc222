// Package cli is the command line. It builds each mode's command from the mode's settings.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pathlab/game"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setting"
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
		fmt.Fprintln(stderr, "pathlab: interrupted")
		return exitInterrupted
	}
	if _, isSetting := err.(*setting.Error); isSetting { //nolint:errorlint // a wrapped one names its file instead
		err = fmt.Errorf("--%w", err)
	}
	fmt.Fprintln(stderr, "pathlab:", strings.Join(strings.Fields(err.Error()), " "))
	return exitBadInput
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "pathlab [FILE]",
		Short: "See and measure how agents find their way",
		Long:  "Pathlab shows and measures how agents find their way.\nWith no command it opens the window, on FILE if that names a map or a saved setup.",
		Example: indent(`pathlab
pathlab floor.png
pathlab plan --map maze --planner bfs --gif maze.gif`),
		Version: fmt.Sprintf("%s (%s, %s/%s)", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH), Args: cobra.MaximumNArgs(1), SilenceErrors: true, SilenceUsage: true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true}, SuggestionsMinimumDistance: 2,
		RunE: openWindow,
	}
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // a double click on Windows should open the window
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	for _, kind := range catalog.Kinds() {
		attach(root, kind.Command, newModeCommand(kind))
	}
	attach(root, "robots plot", newPlotCommand())
	attach(root, "study", newStudyCommand())
	return root
}

// attach adds a command under a path of one or two words.
func attach(parent *cobra.Command, path string, cmd *cobra.Command) {
	group, name, nested := strings.Cut(path, " ")
	if !nested {
		cmd.Use = strings.TrimSpace(path + " " + cmd.Use)
		parent.AddCommand(cmd)
		return
	}
	i := slices.IndexFunc(parent.Commands(), func(c *cobra.Command) bool { return c.Name() == group })
	if i < 0 {
		i = len(parent.Commands())
		parent.AddCommand(&cobra.Command{Use: group, Args: cobra.NoArgs, RunE: func(c *cobra.Command, _ []string) error { return c.Help() }})
	}
	parent = parent.Commands()[i]
	attach(parent, name, cmd)
	parent.Short = "Run, train, replay and plot a formation of " + group
	parent.Example = strings.TrimPrefix(parent.Example+"\n"+strings.Split(cmd.Example, "\n")[0], "\n")
}

func indent(lines string) string { return "  " + strings.ReplaceAll(lines, "\n", "\n  ") }

func openWindow(cmd *cobra.Command, args []string) error {
	app := game.NewApp(game.Desktop{})
	if len(args) == 1 {
		if err := app.OpenNow(setting.File{Path: args[0]}); err != nil {
			if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
				return fmt.Errorf("there is no command or file %q; did you mean %s?", args[0], similar[0])
			}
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
