package cli

import (
	"fmt"
	"slices"

	"pathlab/internal/modes/robots"
	"pathlab/internal/view/plot"
	"pathlab/learn/worlds"
)

// trainingPanels lays out the curves of `robots plot`.
func trainingPanels(h robots.History) []plot.Panel {
	const x = "iteration"
	line := func(name string, value func(worlds.Record) float64) plot.Series {
		points := averaged(h.Records, func(r worlds.Record) plot.Point { return plot.Point{Y: value(r)} })
		return plot.Series{Name: name, Style: plot.Line, Points: points}
	}

	reward := plot.Panel{Title: "Reward: the worlds' mean, least and greatest", X: x, Y: "reward in an episode"}
	reward.Series = []plot.Series{{Style: plot.Band, Points: averaged(h.Records, rewardRange)}}

	exchanges := plot.Panel{Title: "Exchanges between worlds", X: x, Y: "exchanges so far"}
	soFar := 0
	exchanges.Series = []plot.Series{line("", func(r worlds.Record) float64 {
		soFar += worlds.Exchanges([]worlds.Record{r})
		return float64(soFar)
	})}

	disruption := plot.Panel{Title: "Disruption (lower is better)", X: x, Y: "score, from areas in pixels", LogY: true}
	disruption.Series = []plot.Series{
		line("formation", func(r worlds.Record) float64 { return r.Formation }),
		line("trajectory", func(r worlds.Record) float64 { return r.Trajectory }),
	}

	const mostPairs = 7
	distances := plot.Panel{Title: "Mean distance of each pair", X: x, Y: "pixels"}
	if h.Resolution > 0 {
		distances.Y = "metres"
	}
	for i, link := range h.Links[:min(len(h.Links), mostPairs)] {
		name := fmt.Sprintf("robots %d and %d", link[0], link[1])
		distance := func(r worlds.Record) float64 { return h.Distance(r, i) }
		distances.Series = append(distances.Series, line(name, distance))
	}
	return []plot.Panel{reward, exchanges, disruption, distances}
}

func rewardRange(r worlds.Record) plot.Point {
	return plot.Point{Y: r.MeanReward, Low: r.LeastReward, High: r.GreatestReward}
}

// averaged returns a point for each stretch of iterations, so that a long run makes a curve that can be read.
func averaged(records []worlds.Record, value func(worlds.Record) plot.Point) []plot.Point {
	const mostPoints = 250
	var points []plot.Point
	iteration := 0
	for stretch := range slices.Chunk(records, 1+len(records)/(mostPoints+1)) {
		iteration += len(stretch)
		mean := plot.Point{X: float64(iteration)}
		n := float64(len(stretch))
		for _, record := range stretch {
			p := value(record)
			mean.Y += p.Y / n
			mean.Low += p.Low / n
			mean.High += p.High / n
		}
		points = append(points, mean)
	}
	return points
}
