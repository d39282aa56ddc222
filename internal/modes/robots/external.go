package robots

import (
	"cmp"
	"fmt"
	"slices"

	"pathlab/internal/job"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// ExternalSchema has the settings of `robots run` that still matter when another program drives the robots:
// those of the map, the team, the scoring and the picture. Only a trial has a number of episodes.
func ExternalSchema(isTrial bool) *setup.Schema {
	o := new(options)
	kept := slices.Concat(o.teamSettings(), o.scoringSettings(), o.layerSettings()).Without("side-by-side")
	if !isTrial {
		kept = kept.Without("episodes")
	}
	common := (&setup.Schema{Atlas: atlas, Declare: func(*setup.Common) setting.Set { return nil }}).Offered()
	omitted := RunKind.Offered().Without(slices.Concat(common, kept).Values().Names()...)
	drawsTheRoute := setting.Values{"controller": string(follow)}
	return newSchema(RunKind.Command, drawsTheRoute, RunKind.Omits, omitted.Values().Names())
}

// External is the mode's tasks, trial and pictures, for a controller in another program.
type External struct {
	run   *run
	drawn map[int]scenario // by map
}

// NewExternal prepares the first map of a setup that was made with [ExternalSchema].
func NewExternal(s setup.Setup) (*External, error) {
	r := &run{options: optionsOf(s), setup: s}
	if err := r.settleMaps(); err != nil {
		return nil, err
	}
	r.episodes = cmp.Or(r.episodes, max(r.maps, learnerEpisodes))
	own, err := newScenario(s, nil)
	if err != nil {
		return nil, err
	}
	r.scenarios = []scenario{own}
	return &External{run: r, drawn: map[int]scenario{0: own}}, nil
}

// Maps is how many maps there are.
func (x *External) Maps() int { return x.run.maps }

// MapSeed is the seed of map i.
func (x *External) MapSeed(i int) int { return x.run.mapSeed(i) }

// Episodes is how many episodes the trial has, over all its maps.
func (x *External) Episodes() int { return x.run.episodes }

// Evaluation returns the episodes that `robots run` scores on map i.
func (x *External) Evaluation(i int) (robot.Evaluation, error) { return x.run.evaluationOn(i, nil) }

// Tasks prepares every map, on all cores.
func (x *External) Tasks() ([]*robot.Task, error) {
	const bytesPerPixel = 12 // of a field and its route
	r := x.run
	bytes := int64(r.maps) * int64(r.setup.Tiles.Cells()) * bytesPerPixel
	if err := job.CheckMemory(bytes, fmt.Sprintf("keeping %d maps", r.maps), "use fewer --maps"); err != nil {
		return nil, err
	}
	tasks := make([]*robot.Task, r.maps)
	r.job = job.New(func(work.Yield) error {
		return r.job.Parallel(r.maps, func(yield work.Yield) job.Worker {
			return func(i int) error {
				evaluation, err := r.evaluationOn(i, yield)
				tasks[i] = evaluation.Task
				return err
			}
		})
	})
	return tasks, r.job.Advance(job.Slice{})
}

// Figures is what `robots run --json` says of a trial.
type Figures struct {
	Episodes int    `json:"episodes"`
	Unit     string `json:"unit"`
	trialResult
}

// Figures sums up the scores of each map's episodes.
func (x *External) Figures(scores [][]robot.Score) Figures {
	t := trialOf(scores)
	return Figures{Episodes: t.Episodes, Unit: x.Units().Symbol(), trialResult: *x.run.resultOf(t)}
}

// Units converts from pixels to the user's units. All the maps have the same.
func (x *External) Units() ExternalUnits { return ExternalUnits{unitsOf(x.run.setup)} }

// ExternalUnits is [setup.Units] for robots.
type ExternalUnits struct{ units }

// Pose converts a pose from pixels.
func (u ExternalUnits) Pose(p robot.Pose) robot.Pose { return u.pose(p) }
