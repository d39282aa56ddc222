package robots

import (
	"errors"
	"fmt"
	"math"

	"pathlab/internal/view"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

const (
	mostShown  = 12 // worlds side by side
	mostCurves = 6  // in a chart
)

// scene is one world at one moment.
type scene struct {
	scenario
	label     string
	poses     []robot.Pose
	movers    []robot.Pose
	trail     []robot.Pose // by moment, then by robot
	earlier   []robot.Pose // the trail of the episode before
	glow      sprites.Color
	selection *selection // or nil
}

func (r *run) SideBySide() bool {
	if r.phase == inTraining {
		return r.showWorlds && len(r.trainingScenes()) > 1
	}
	return r.phase == playing && len(r.player.replays) > 1
}

func (r *run) Draw(v *view.View) {
	scenes := r.scenes()
	var misplaced *misplaced
	switch {
	case errors.As(r.blocked, &misplaced):
		misplaced.Draw(v)
	case len(scenes) == 0:
		drawMapAlone(v, r.setup)
	case r.SideBySide():
		r.drawSideBySide(v, scenes)
	default:
		r.drawScene(v, scenes[0])
		v.ScaleBar(r.setup.Tiles.Size, r.setup.Resolution)
	}
}

func (r *run) scenes() []scene {
	switch {
	case r.scenarios == nil || r.blocked != nil:
		return nil
	case r.phase != playing && r.edited && !r.Trains() && !r.player.fitsIn(r.setup.Tiles):
		return nil // what is on show would run through the new wall
	case r.phase == inTraining && r.Trains() || len(r.player.replays) == 0:
		return r.trainingScenes()
	}
	return r.replayScenes()
}

// ownScenario is the run's first, on the tiles as they are now, even while an edit is still being prepared.
func (r *run) ownScenario() scenario {
	own := r.scenarios[0]
	own.tiles = r.setup.Tiles
	return own
}

// trainingScenes are the run's own map until training has begun.
func (r *run) trainingScenes() []scene {
	if r.learning == nil || r.learning.trainer == nil {
		return nil
	}
	if r.learning.ticks() == 0 {
		return []scene{{scenario: r.ownScenario()}}
	}
	return r.learning.trainer.scenes(r.ownScenario())
}

func (r *run) replayScenes() (scenes []scene) {
	whole, part := math.Modf(r.player.clock)
	tick := int(whole)
	for _, one := range r.player.replays[:min(len(r.player.replays), mostShown)] {
		s := scene{scenario: r.ownScenario(), label: fmt.Sprint("World ", one.world)}
		s.poses = between(one.robots.at(tick), one.robots.at(tick+1), part)
		s.movers = between(one.movers.at(tick), one.movers.at(tick+1), part)
		s.trail = one.robots.until(tick)
		s.selection = r.selection()
		if one.world == r.best {
			s.label += " · the best"
		}
		scenes = append(scenes, s)
	}
	return scenes
}

// between returns the poses that share of the way from one tick to the next.
func between(from, to []robot.Pose, share float64) []robot.Pose {
	poses := make([]robot.Pose, len(from))
	for i, a := range from {
		poses[i].Vec = a.Add(to[i].Sub(a.Vec).Mul(share))
		poses[i].Heading = a.Heading + share*robot.Wrap(to[i].Heading-a.Heading)
	}
	return poses
}

func (r *run) drawSideBySide(v *view.View, scenes []scene) {
	own := v.Camera
	defer func() { v.Camera = own }()
	panels := view.Panels(v.Clip().Inset(12, 6), view.Area(scenes[0].tiles), len(scenes))
	for i, s := range scenes {
		v.Camera = view.Fit(view.Area(s.tiles), panels[i])
		box := v.Box(view.Area(s.tiles))
		ink := sprites.Muted
		if s.glow != 0 {
			ink = s.glow
			v.Round(box.Inset(-4.5, -4.5), 6, s.glow)
		}
		v.Caption(s.label, box, ink)
		v.Within(box.Inset(-3, -3), func() { r.drawScene(v, s) })
	}
}
