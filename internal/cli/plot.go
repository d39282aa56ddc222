package cli

import (
	"io"

	"github.com/spf13/cobra"

	"pathlab/internal/job"
	"pathlab/internal/modes/robots"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view"
	"pathlab/internal/view/plot"
	"pathlab/internal/view/spell"
)

type plotCommand struct {
	from *setting.InputValue
	out  string
	json bool
}

type plotResult struct {
	Status     string  `json:"status"`
	Iterations int     `json:"iterations"`
	Seconds    float64 `json:"seconds"`
}

func newPlotCommand() *cobra.Command {
	var c plotCommand
	from := setting.Input(new(*setting.File), "from", "",
		"A training run: its folder, or a .run file. It may still be training").OrFolder(robots.CheckpointName)
	c.from = from.Value.(*setting.InputValue)
	settings := setting.Set{
		from,
		setting.Path(&c.out, "out", "The picture to write, as .png or .svg"),
		jsonSetting(&c.json),
	}
	cmd := &cobra.Command{
		Short:   "Draw a training run's rewards, exchanges, scores and pair distances",
		Example: indent("pathlab robots plot --from runs/slalom --out curves.png"),
	}
	typed := declareFlags(cmd, settings)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := settings.Apply(typed); err != nil {
			return err
		}
		return c.execute(cmd)
	}
	return cmd
}

func (c *plotCommand) execute(cmd *cobra.Command) error {
	format, err := plot.FormatOf(c.out)
	if err != nil {
		return &setting.Error{Name: "out", Err: err}
	}
	if !c.from.NamesFile() {
		return robots.ErrNoRun
	}
	var watch job.Stopwatch
	stop := watch.Start()
	history, err := c.readHistory()
	if err != nil {
		return err
	}
	safefile.SweepBeside(c.out)
	err = safefile.Write(c.out, func(w io.Writer) error { return plot.Write(w, format, 2, trainingPanels(history)...) })
	if err != nil {
		return err
	}
	stop()
	result := plotResult{Status: "written", Iterations: len(history.Records), Seconds: watch.Seconds}
	verdict := view.Success.Says("Wrote "+c.out, "It shows "+spell.Plural(result.Iterations, "iteration")+".")
	return printOutcome(cmd.OutOrStdout(), c.json, result, view.Report{Verdict: verdict})
}

func (c *plotCommand) readHistory() (robots.History, error) {
	file, err := setup.Reader(setup.ReadFile).Input(c.from)
	if err != nil {
		return robots.History{}, err
	}
	if err := safefile.CheckDistinct([]string{file.Path}, []safefile.Output{{Flag: "out", Path: c.out}}); err != nil {
		return robots.History{}, err
	}
	return robots.ReadHistory(file)
}
