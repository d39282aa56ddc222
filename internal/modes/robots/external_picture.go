package robots

import (
	"slices"
	"strconv"

	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

// Frame is one moment of an [External] episode. Later steps do not change it, so another goroutine may draw it.
type Frame struct {
	run   *run
	scene scene
	score robot.Score
	ended bool
}

// Frame returns an episode on map i as it stands. The trail has its poses so far, and may only be appended to.
func (x *External) Frame(i int, e *robot.Episode, trail []robot.Pose) (*Frame, error) {
	drawn, err := x.drawable(i, e.Task)
	if err != nil {
		return nil, err
	}
	now := scene{scenario: drawn, poses: slices.Clone(e.Poses), movers: slices.Clone(e.MoverPoses), trail: trail}
	return &Frame{run: x.run, scene: now, score: e.Score(), ended: e.Done()}, nil
}

// drawable makes a map's tiles again, since a task does not keep them, and most tasks are never drawn.
func (x *External) drawable(i int, task *robot.Task) (scenario, error) {
	const mostKept = 64
	if known, ok := x.drawn[i]; ok {
		return known, nil
	}
	other, err := onOtherMap(x.run.setup, setting.Values{"map-seed": strconv.Itoa(x.MapSeed(i))}, nil)
	if err != nil {
		return scenario{}, err
	}
	if len(x.drawn) == mostKept {
		x.drawn = map[int]scenario{0: x.drawn[0]}
	}
	x.drawn[i] = scenarioOf(task, other.Tiles)
	return x.drawn[i], nil
}

// Tiles is the map.
func (f *Frame) Tiles() *grid.Grid { return f.scene.tiles }

// Draw paints the moment as the mode paints its own.
func (f *Frame) Draw(v *view.View) {
	f.run.drawScene(v, f.scene)
	v.ScaleBar(f.scene.tiles.Size, f.run.setup.Resolution)
}

// Report says how the episode stands.
func (f *Frame) Report() view.Report {
	report := view.Report{Verdict: f.verdict(), Legend: f.run.legend()}
	report.Add("Ticks", spell.Count(f.score.Ticks))
	report.Add("Contacts", spell.Count(f.score.Contacts))
	f.run.reportSpacing(&report, f.score.InRange, f.score.SpacingError)
	return report
}

func (f *Frame) verdict() view.Verdict {
	switch {
	case f.score.Clean():
		return view.Success.Says("Arrived", "")
	case f.score.Arrived:
		return view.Warning.Says("Arrived", "")
	case f.ended:
		return view.Failure.Says("Timed out", "")
	}
	return view.Neutral.Says("On the way", "")
}
