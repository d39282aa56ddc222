package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"pathlab/game"
	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view/record"
)

// modeCommand runs one mode.
type modeCommand struct {
	mode.Session
	flags        *flags
	json, window bool
	gifSpeed     float64
	gif          output
	files        []*output // written once the run has ended
}

// output is a file that the user asked for.
type output struct {
	file  setting.File
	draft safefile.Draft
	mode.Export
}

func newModeCommand(kind mode.Kind) *cobra.Command {
	c := &modeCommand{Session: mode.NewSession(kind)}
	cmd := &cobra.Command{Short: kind.Summary, Example: indent(kind.Examples), RunE: c.execute}
	settings := c.Settings()
	png := mode.Export{Flag: "png", Ext: ".png", Help: "Save the last frame as a PNG", Write: func(run mode.Run, w io.Writer) error {
		return mode.WritePNG(w, run, c.World, nil)
	}}
	for _, export := range append([]mode.Export{png}, mode.ExportsOf(c.Mode)...) {
		out := &output{Export: export}
		c.files = append(c.files, out)
		settings = append(settings, setting.Path(&out.file, export.Flag, export.Ext, export.Help).As(setting.Output))
	}
	settings = append(settings,
		setting.Path(&c.gif.file, "gif", ".gif", "Record the run as a GIF").As(setting.Output),
		setting.Float(&c.gifSpeed, "gif-speed", 1, 0.05, 1000, "How many times faster than normal the GIF plays").As(setting.Output),
		jsonSetting(&c.json),
		setting.Bool(&c.window, "window", false, "Show this run live").As(setting.Output),
	)
	c.flags = declareFlags(cmd, settings).withConfig(cmd)
	return cmd
}

func jsonSetting(on *bool) *setting.Setting {
	return setting.Bool(on, "json", false, "Print the result as one JSON object").As(setting.Output)
}

func (c *modeCommand) execute(cmd *cobra.Command, _ []string) error {
	tiles, err := c.flags.apply()
	if err != nil {
		return err
	}
	if printer, ok := c.Mode.(mode.Printer); ok && printer.Printout() != "" {
		_, err := io.WriteString(cmd.OutOrStdout(), printer.Printout())
		return err
	}
	if err := c.Load(tiles, func() {}); err != nil {
		return err
	}
	wanted := slices.DeleteFunc(append([]*output{&c.gif}, c.files...), func(o *output) bool { return !o.file.Given() })
	if c.window && len(wanted) == 0 && !c.json {
		return c.showWindow(cmd.Context())
	}
	// Files are opened first, so that one that cannot be written fails before a long run and not after it.
	for _, out := range wanted {
		if out.draft, err = safefile.Create(out.file.Path); err != nil {
			return err
		}
		defer out.draft.Discard()
	}
	run, err := c.Mode.Start(c.World, c.gif.file.Given() || c.files[0].file.Given())
	if err != nil {
		return err
	}
	defer run.Close()
	for _, out := range wanted {
		if out.Suits != nil && !out.Suits(run) {
			return &setting.Error{Name: out.Flag, Err: errors.New("this kind of run has no such file; see --help")}
		}
	}
	// The engine pins this goroutine to its thread, where each switch to another costs a system call.
	played := make(chan error)
	go func() { played <- c.play(cmd.Context(), run, cmd.ErrOrStderr()) }()
	if err := <-played; err != nil {
		return err
	}
	result := run.Result()
	err = printOutcome(cmd.OutOrStdout(), c.json, result, run.Report())
	for _, out := range c.files {
		if out.draft != nil {
			err = errors.Join(err, safefile.Complete(out.draft, func(w io.Writer) error { return out.Write(run, w) }))
		}
	}
	if err == nil && c.window { // the seed fixes the run, so the window shows the same one
		run.Close() // it may hold a folder's lock, and much memory
		err = c.showWindow(cmd.Context())
	}
	if err == nil && !result.Succeeded() {
		return errMissedGoal
	}
	return err
}

func (c *modeCommand) showWindow(ctx context.Context) error {
	app := game.NewApp(game.Desktop{})
	if err := app.Show(c.Session); err != nil {
		return err
	}
	return game.Run(ctx, app)
}

// play drives the run to its end. If it is interrupted, the GIF so far is kept.
func (c *modeCommand) play(ctx context.Context, run mode.Run, stderr io.Writer) error {
	const slice = 100 * time.Millisecond
	meter := newMeter(stderr)
	defer meter.clear()
	var gif *record.GIF
	var picture *mode.Picture
	if c.gif.draft != nil {
		gif, picture = record.NewGIF(c.gif.draft), mode.NewPicture()
	}
	var film mode.Film
	for status := run.Status(); ; status = run.Status() {
		if gif != nil && (!status.Busy || ctx.Err() != nil) {
			if err := gif.Add(picture.Draw(run, c.World, nil)); err != nil {
				return err
			}
		}
		if status.Done && !status.Busy || ctx.Err() != nil {
			break
		}
		meter.show(status)
		seconds := float64(mode.FlatOut)
		if gif != nil && status.Busy {
			seconds = 0
		} else if gif != nil {
			seconds = min(c.gifSpeed*film.Next(status), mode.FlatOut)
		}
		if err := run.Advance(seconds, mode.SliceOf(slice)); err != nil {
			return err
		}
	}
	if r, ok := run.(mode.Interruptible); ok && ctx.Err() != nil {
		note, err := r.Interrupt()
		if meter.clear(); err != nil {
			return err
		} else if note != "" {
			fmt.Fprintln(stderr, "pathlab:", note)
		}
	}
	if gif != nil {
		if err := safefile.Complete(c.gif.draft, func(io.Writer) error { return gif.Close() }); err != nil {
			return err
		}
	}
	return ctx.Err()
}
