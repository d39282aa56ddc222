package cli

import (
	"fmt"
	"slices"
	"strings"

	"pathlab/internal/modes/robots"
	"pathlab/internal/view/plot"
	"pathlab/learn/navigation"
	"pathlab/learn/worlds"
)

// namedRun is a training, as `robots plot` calls it.
type namedRun struct {
	name string
	robots.History
}

// trainingPanels lays out the curves of `robots plot`. Several runs share the panels that they have in common.
func trainingPanels(runs []namedRun) (panels []plot.Panel) {
	if len(runs) == 1 {
		return panelsOf(runs[0].History, true)
	}
	for _, run := range runs {
		for _, panel := range panelsOf(run.History, false) {
			for i, series := range panel.Series {
				panel.Series[i].Name = strings.TrimSuffix(run.name+": "+series.Name, ": ")
			}
			alike := func(other plot.Panel) bool { return other.Title == panel.Title && other.Y == panel.Y }
			if i := slices.IndexFunc(panels, alike); i >= 0 {
				panels[i].Series = append(panels[i].Series, panel.Series...)
			} else {
				panels = append(panels, panel)
			}
		}
	}
	return panels
}

func panelsOf(h robots.History, alone bool) []plot.Panel {
	const mostPairs = 7
	switch {
	case h.Networks != nil:
		return networkPanels(h.Networks)
	case alone:
		return tablePanels(h.Tables, mostPairs)
	}
	return tablePanels(h.Tables, 1)
}

// networkPanels count the samples of all the worlds together, so that runs compare at equal budgets.
func networkPanels(h robots.NetworkHistory) []plot.Panel {
	var success, inRange, reward, entropy []plot.Point
	for i, first := range h[0] {
		overWorlds := func(value func(navigation.Record) float64) plot.Point {
			p := plot.Point{X: float64(h.Samples(i+1)) / 1e6, Low: value(first), High: value(first)}
			for _, records := range h {
				y := value(records[i])
				p.Y += y / float64(len(h))
				p.Low = min(p.Low, y)
				p.High = max(p.High, y)
			}
			return p
		}
		reward = append(reward, overWorlds(func(r navigation.Record) float64 { return r.Reward }))
		entropy = append(entropy, overWorlds(func(r navigation.Record) float64 { return r.Entropy }))
		if first.Validation.Episodes > 0 {
			clean := overWorlds(func(r navigation.Record) float64 { return r.Validation.CleanSuccess })
			success = append(success, clean)
			inRange = append(inRange, overWorlds(func(r navigation.Record) float64 { return r.Validation.InRange }))
		}
	}
	panel := func(title, y string, points []plot.Point) plot.Panel {
		series := []plot.Series{{Style: plot.Band, Points: averaged(points)}}
		return plot.Panel{Title: title, X: "millions of samples", Y: y, Series: series}
	}
	return []plot.Panel{
		panel("Clean success in validation", "share of episodes", success),
		panel("Every pair in range, in validation", "share of ticks", inRange),
		panel("Reward in training", "reward a step", reward),
		panel("Entropy of the actions", "nats", entropy),
	}
}

func tablePanels(h robots.TableHistory, pairs int) []plot.Panel {
	const x = "iteration"
	curve := func(value func(worlds.Record) plot.Point) []plot.Point {
		points := make([]plot.Point, len(h.Records))
		for i, record := range h.Records {
			points[i] = value(record)
			points[i].X = float64(i + 1)
		}
		return averaged(points)
	}
	line := func(name string, value func(worlds.Record) float64) plot.Series {
		points := curve(func(r worlds.Record) plot.Point { return plot.Point{Y: value(r)} })
		return plot.Series{Name: name, Style: plot.Line, Points: points}
	}

	reward := plot.Panel{Title: "Reward: the worlds' mean, least and greatest", X: x, Y: "reward in an episode"}
	reward.Series = []plot.Series{{Style: plot.Band, Points: curve(rewardRange)}}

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

	distances := plot.Panel{Title: "Mean distance of each pair", X: x, Y: "pixels"}
	if h.Resolution > 0 {
		distances.Y = "metres"
	}
	for i, link := range h.Links[:min(len(h.Links), pairs)] {
		name := fmt.Sprintf("robots %d and %d", link[0], link[1])
		distance := func(r worlds.Record) float64 { return h.Distance(r, i) }
		distances.Series = append(distances.Series, line(name, distance))
	}
	return []plot.Panel{reward, exchanges, disruption, distances}
}

func rewardRange(r worlds.Record) plot.Point {
	return plot.Point{Y: r.MeanReward, Low: r.LeastReward, High: r.GreatestReward}
}

// averaged returns a point for each stretch of a curve, at its end, so that a long run can be read.
func averaged(curve []plot.Point) (points []plot.Point) {
	const mostPoints = 250
	for stretch := range slices.Chunk(curve, 1+len(curve)/(mostPoints+1)) {
		mean := plot.Point{X: stretch[len(stretch)-1].X}
		n := float64(len(stretch))
		for _, p := range stretch {
			mean.Y += p.Y / n
			mean.Low += p.Low / n
			mean.High += p.High / n
		}
		points = append(points, mean)
	}
	return points
}
