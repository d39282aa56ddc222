package robots

import (
	"fmt"

	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/learn/navigation"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

// networkShow is what the picture of networks in training needs.
type networkShow struct {
	episodes []liveEpisode
	begun    uint64  // episodes, which seeds the next
	owed     float64 // ticks

	recorded         int          // iterations in the curves
	success, inRange []view.Curve // by world, in percent
	reward           view.Curve
	exchanges        exchangeMarks
}

// liveEpisode is played by a world's newest weights. Training's own episodes go by too quickly to watch.
type liveEpisode struct {
	*navigation.Live
	world    int
	scenario scenario
	trail    trail
}

func (n *networks) beginLiveEpisodes() error {
	const fewestShown = 6
	if n.show == nil || n.training == nil {
		return nil
	}
	count := n.training.Worlds()
	n.show.episodes = make([]liveEpisode, min(max(count, fewestShown/count*count), mostShown))
	for i := range n.show.episodes {
		if err := n.beginLive(&n.show.episodes[i], i%count); err != nil {
			return err
		}
	}
	return nil
}

func (n *networks) beginLive(e *liveEpisode, world int) error {
	n.show.begun++
	live, err := n.training.Live(world, n.show.begun)
	if err != nil {
		return err
	}
	task := live.Episode.Task
	*e = liveEpisode{Live: live, world: world, scenario: scenarioOf(task, rememberTiles(task.Field, nil))}
	return nil
}

func (n *networks) playLiveEpisodes(seconds float64) error {
	const timesRealTime, mostAtOnce = 3, 60
	s := n.show
	if s == nil || len(s.episodes) == 0 {
		return nil
	}
	s.owed = min(s.owed+seconds*timesRealTime/s.episodes[0].Episode.Tick, mostAtOnce)
	for ; s.owed >= 1; s.owed-- {
		for i := range s.episodes {
			e := &s.episodes[i]
			if e.Episode.Done() {
				if err := n.beginLive(e, e.world); err != nil {
					return err
				}
			}
			e.Tick()
			e.trail.extend(e.Episode)
		}
	}
	return nil
}

// record brings the curves up to date with the history.
func (s *networkShow) record(n *networks) {
	if s.success == nil {
		s.success = make([]view.Curve, min(len(n.history), mostCurves))
		s.inRange = make([]view.Curve, len(s.success))
	}
	for ; s.recorded < n.history.Iterations(); s.recorded++ {
		x := float64(s.recorded + 1)
		reward := 0.0
		for world, records := range n.history {
			r := records[s.recorded]
			reward += r.Reward / float64(len(n.history))
			if world < len(s.success) && r.Validation.Episodes > 0 {
				s.success[world].Add(x, 100*r.Validation.CleanSuccess)
				s.inRange[world].Add(x, 100*r.Validation.InRange)
			}
		}
		s.reward.Add(x, reward)
		if donor := n.history[0][s.recorded].Donor; donor != worlds.NoDonor {
			s.exchanges.note(x, donor, n.seconds)
		}
	}
}

func (n *networks) doing() string {
	if n.onCourses {
		return "The robots drive fresh courses by their newest weights."
	}
	return "The robots drive this map by their newest weights."
}

func (n *networks) scenes(scenario) (scenes []scene) {
	if n.show == nil {
		return nil
	}
	for _, e := range n.show.episodes {
		s := scene{
			scenario: e.scenario,
			label:    contactsLabel(e.Episode.Score()),
			poses:    e.Episode.Poses,
			movers:   e.Episode.MoverPoses,
			trail:    e.trail.now,
		}
		if len(n.history) > 1 {
			s.label = fmt.Sprint("World ", e.world, " · ", s.label)
		}
		if n.show.exchanges.justShared(e.world, n.seconds) {
			s.glow = sprites.Caution
		}
		scenes = append(scenes, s)
	}
	return scenes
}

func contactsLabel(score robot.Score) string {
	if score.Contacts == 0 {
		return "No contact"
	}
	return spell.Plural(score.Contacts, "contact")
}

func (n *networks) charts(o *options) []view.Chart {
	s := n.show
	if s == nil {
		return nil
	}
	title := "Clean success in validation, in %"
	if !n.onCourses {
		title = "Clean success on new episodes, in %"
	}
	charts := []view.Chart{percentChart(title, s.success)}
	charts[0].Marks = s.exchanges.iterations
	if o.robots > 1 {
		charts = append(charts, percentChart("Every pair in range, in %", s.inRange))
	}
	reward := []view.Series{s.reward.Series(sprites.Accent)}
	return append(charts, view.Chart{Title: "Reward a step", XUnit: "iterations", Series: reward})
}

func percentChart(title string, byWorld []view.Curve) view.Chart {
	chart := view.Chart{Title: title, XUnit: "iterations"}
	chart.Rules = []view.Rule{{At: 0, Color: sprites.Faint}, {At: 100, Color: sprites.Faint}}
	for world := range byWorld {
		colour := sprites.Good
		if len(byWorld) > 1 {
			colour = sprites.Series(world + 3)
		}
		chart.Series = append(chart.Series, byWorld[world].Series(colour))
	}
	return chart
}
