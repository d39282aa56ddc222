package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"pathlab/internal/mode"
	"pathlab/internal/modes/robots"
	"pathlab/internal/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view/plot"
	"pathlab/learn/worlds"
)

func newPlotCommand() *cobra.Command {
	var from, out setting.File
	var asJSON bool
	cmd := &cobra.Command{
		Short:   "Draw a training run's rewards, exchanges, scores and pair distances",
		Example: indent("pathlab robots plot --from runs/slalom --out curves.png"),
	}
	flags := declareFlags(cmd, setting.Set{
		setting.Path(&from, "from", "", "A training run: its folder, or a .run file. It may still be training"),
		setting.Path(&out, "out", "", "The picture to write, as .png or .svg"),
		jsonSetting(&asJSON),
	})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if _, err := flags.apply(); err != nil {
			return err
		}
		format, err := plot.FormatOf(out.Path)
		if err != nil {
			return &setting.Error{Name: "out", Err: err}
		}
		var watch mode.Stopwatch
		stop := watch.Start()
		history, err := robots.ReadHistory(from)
		if err == nil {
			err = safefile.Write(out.Path, func(w io.Writer) error { return plot.Write(w, format, 2, trainingPanels(history)...) })
		}
		if stop(); err != nil {
			return err
		}
		return printOutcome(cmd.OutOrStdout(), asJSON, struct {
			Status     string  `json:"status"`
			Iterations int     `json:"iterations"`
			Seconds    float64 `json:"seconds"`
		}{"written", len(history.Records), watch.Seconds}, mode.Report{Headline: "Wrote " + out.Path, Detail: "It shows " + mode.Plural(len(history.Records), "iteration") + "."})
	}
	return cmd
}

func trainingPanels(h robots.History) []plot.Panel {
	const mostPoints, mostPairs = 250, 7
	// A long run is averaged over stretches of iterations.
	curve := func(name string, style plot.Style, value func(worlds.Record) plot.Point) plot.Series {
		series, stride := plot.Series{Name: name, Style: style}, 1+len(h.Records)/(mostPoints+1)
		for first := 0; first < len(h.Records); first += stride {
			stretch := h.Records[first:min(first+stride, len(h.Records))]
			mean, n := plot.Point{X: float64(first + len(stretch))}, float64(len(stretch))
			for _, record := range stretch {
				p := value(record)
				mean.Y, mean.Low, mean.High = mean.Y+p.Y/n, mean.Low+p.Low/n, mean.High+p.High/n
			}
			series.Points = append(series.Points, mean)
		}
		return series
	}
	exchanges, pairs := 0.0, []plot.Series{}
	for i, link := range h.Links[:min(len(h.Links), mostPairs)] {
		pairs = append(pairs, curve(fmt.Sprintf("robots %d and %d", link[0], link[1]), plot.Line, func(r worlds.Record) plot.Point { return plot.Point{Y: r.Distances[i]} }))
	}
	const x = "iteration"
	return []plot.Panel{
		{Title: "Reward: the worlds' mean, least and greatest", X: x, Y: "reward in an episode", Series: []plot.Series{
			curve("", plot.Band, func(r worlds.Record) plot.Point {
				return plot.Point{Y: r.MeanReward, Low: r.LeastReward, High: r.GreatestReward}
			}),
		}},
		{Title: "Exchanges between worlds", X: x, Y: "exchanges so far", Series: []plot.Series{
			curve("", plot.Line, func(r worlds.Record) plot.Point {
				exchanges += float64(worlds.Exchanges([]worlds.Record{r}))
				return plot.Point{Y: exchanges}
			}),
		}},
		{Title: "Disruption (lower is better)", X: x, Y: "score, from areas in pixels", LogY: true, Series: []plot.Series{
			curve("formation", plot.Line, func(r worlds.Record) plot.Point { return plot.Point{Y: r.Formation} }),
			curve("trajectory", plot.Line, func(r worlds.Record) plot.Point { return plot.Point{Y: r.Trajectory} }),
		}},
		{Title: "Mean distance of each pair", X: x, Y: "pixels", Series: pairs},
	}
}
