package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/internal/study"
)

func newStudyCommand() *cobra.Command {
	var out setting.File
	var shard string
	var asJSON bool
	cmd := &cobra.Command{
		Use: "STUDY.toml", Short: "Run every combination of some settings over a range of seeds, and sum them up",
		Example: indent("pathlab study studies/planners.toml --out results\npathlab study studies/planners.toml --out results --shard 2/8"),
	}
	flags := declareFlags(cmd, setting.Set{
		setting.Path(&out, "out", "", "The folder for the results. Runs that it holds already are skipped"),
		setting.Text(&shard, "shard", "", "Do only share I/N of the runs, and write no summary. I may count from 0 or from 1"),
		jsonSetting(&asJSON),
	})
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := flags.apply(); err != nil {
			return err
		} else if !out.Given() {
			return &setting.Error{Name: "out", Err: errors.New("name a folder for the results")}
		}
		share, err := study.ParseShard(shard)
		if err != nil {
			return &setting.Error{Name: "shard", Err: err}
		}
		s, err := study.Read(setting.File{Path: args[0]})
		if err != nil {
			return err
		}
		work, meter := s.Begin(out.Path, share), newMeter(cmd.ErrOrStderr())
		defer work.Stop()
		for !work.Done() && err == nil {
			meter.show(mode.Status{Phase: "Running the study", Progress: work.Progress()})
			err = errors.Join(cmd.Context().Err(), work.Advance(mode.SliceOf(200*time.Millisecond)))
		}
		if meter.clear(); err != nil {
			return err
		}
		result := work.Result()
		report := mode.Report{Headline: fmt.Sprintf("Made %s, and skipped %s done before", mode.Plural(result.Ran, "run"), mode.Count(result.Skipped))}
		if report.Detail = "Run it without --shard to write the summary."; shard == "" {
			report.Detail = "Wrote runs.csv, summary.csv, plot.png and plot.svg in " + out.Path + "."
		}
		return printOutcome(cmd.OutOrStdout(), asJSON, result, report)
	}
	return cmd
}
