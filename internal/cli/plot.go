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
	from []string
	out  string
	json bool
}

type plotResult struct {
	Status     string  `json:"status"`
	Iterations int     `json:"iterations"` // of the longest run
	Seconds    float64 `json:"seconds"`
}

func newPlotCommand() *cobra.Command {
	var c plotCommand
	settings := setting.Set{
		setting.Path(&c.out, "out", "The picture to write, as .png or .svg"),
		jsonSetting(&c.json),
	}
	cmd := &cobra.Command{
		Short: "Draw the learning curves of one training run, or of several together",
		Example: indent(`pathlab robots plot --from runs/slalom --out curves.png
pathlab robots plot --from runs/slalom --from runs/neural --out both.svg`),
	}
	cmd.Flags().StringArrayVar(&c.from, "from", nil,
		"A training run: its folder, or a .run `FILE`. It may still be training. Give several to overlay them")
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
	const mostRuns = 7 // that colours tell apart
	format, err := plot.FormatOf(c.out)
	switch {
	case err != nil:
		return &setting.Error{Name: "out", Err: err}
	case len(c.from) == 0:
		return robots.ErrNoRun
	case len(c.from) > mostRuns:
		return setting.Errorf("from", "give at most %d runs, not %d; a study compares more", mostRuns, len(c.from))
	}
	var watch job.Stopwatch
	stop := watch.Start()
	result := plotResult{Status: "written"}
	runs := make([]namedRun, len(c.from))
	for i, path := range c.from {
		history, err := c.readHistory(path)
		if err != nil {
			return err
		}
		runs[i] = namedRun{name: path, History: history}
		result.Iterations = max(result.Iterations, history.Iterations())
	}
	safefile.SweepBeside(c.out)
	err = safefile.Write(c.out, func(w io.Writer) error { return plot.Write(w, format, 2, trainingPanels(runs)...) })
	if err != nil {
		return err
	}
	stop()
	result.Seconds = watch.Seconds
	verdict := view.Success.Says("Wrote "+c.out, "It shows "+spell.Plural(result.Iterations, "iteration")+".")
	return printOutcome(cmd.OutOrStdout(), c.json, result, view.Report{Verdict: verdict})
}

func (c *plotCommand) readHistory(path string) (robots.History, error) {
	from := setting.Input(new(*setting.File), "from", "", "").OrFolder(robots.CheckpointName)
	input := from.Value.(*setting.InputValue)
	if err := input.Set(path); err != nil || !input.NamesFile() {
		return robots.History{}, robots.ErrNoRun
	}
	file, err := setup.Reader(setup.ReadFile).Input(input)
	if err != nil {
		return robots.History{}, err
	}
	if err := safefile.CheckDistinct([]string{file.Path}, []safefile.Output{{Flag: "out", Path: c.out}}); err != nil {
		return robots.History{}, err
	}
	return robots.ReadHistory(file)
}
