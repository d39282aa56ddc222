package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
	"pathlab/internal/study"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
)

type studyCommand struct {
	out, shard string
	json       bool
}

func newStudyCommand() *cobra.Command {
	var c studyCommand
	settings := setting.Set{
		setting.Path(&c.out, "out", "The folder for the results. Runs that it holds already are skipped"),
		setting.Text(&c.shard, "shard", "",
			"Do only share I/N of the runs, and write no summary. I may count from 0 or from 1"),
		jsonSetting(&c.json),
	}
	cmd := &cobra.Command{
		Use:   "STUDY.toml",
		Short: "Run every combination of some settings over instances and seeds, and sum them up",
		Example: indent(`pathlab study studies/planners.toml --out results
pathlab study studies/planners.toml --out results --shard 2/8`),
	}
	typed := declareFlags(cmd, settings)
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := settings.Apply(typed); err != nil {
			return err
		}
		return c.execute(cmd, args[0])
	}
	return cmd
}

func (c *studyCommand) execute(cmd *cobra.Command, path string) error {
	if c.out == "" {
		return setting.Errorf("out", "name a folder for the results")
	}
	shard, err := study.ParseShard(c.shard)
	if err != nil {
		return &setting.Error{Name: "shard", Err: err}
	}
	s, err := study.Read(catalog.All, path)
	if err != nil {
		return err
	}
	work := s.Begin(c.out, shard)
	defer work.Stop()
	if err := finishStudy(cmd, work); err != nil {
		return err
	}
	result := work.Result()
	var report view.Report
	made := spell.Plural(result.Ran, "run")
	report.Headline = fmt.Sprintf("Made %s, and skipped %s done before", made, spell.Count(result.Skipped))
	report.Detail = "Wrote " + spell.List(study.SummaryFiles) + " in " + c.out + "."
	if c.shard != "" {
		report.Detail = "Run it without --shard to write the summary."
	}
	if result.Refused > 0 {
		refused := spell.Plural(result.Refused, "run")
		share := refused + " of " + spell.Count(result.Runs)
		say(cmd.ErrOrStderr(), share+" refused the input, such as "+work.FirstRefusal())
	}
	for _, note := range work.Notes() {
		say(cmd.ErrOrStderr(), note)
	}
	return printOutcome(cmd.OutOrStdout(), c.json, result, report)
}

func finishStudy(cmd *cobra.Command, work *study.Work) error {
	meter := newMeter(cmd.ErrOrStderr())
	defer meter.clear()
	for !work.Done() {
		meter.show(mode.Status{Phase: "Running the study", Progress: work.Progress()})
		if err := cmp.Or(work.Advance(job.SliceOf(2*playSlice)), cmd.Context().Err()); err != nil {
			return err
		}
	}
	return nil
}
