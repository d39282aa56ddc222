// Package convert is `pathlab map`: a mode that runs nothing, and shows or writes the map.
package convert

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// Kind registers the command.
var Kind = &mode.Kind{
	Schema: &setup.Schema{
		Command: "map",
		Atlas:   setup.Tiles,
		Declare: func(c *setup.Common) setting.Set { return new(options).declare(c) },
	},
	Summary: "Generate a map, or convert one to another format",
	Examples: `pathlab map --map maze --size 31x31 --seed 7 --out maze.toml
pathlab map --map floor.png --cell 4 --out floor.map
pathlab map --map specials --png preview.png`,
	NewRun:  newRun,
	Results: []mode.Result{result{}},
}

type options struct{ out string }

func (o *options) declare(common *setup.Common) setting.Set {
	common.SeedOnlyMakesMaps()
	return setting.Set{setting.Path(&o.out, "out", "Write the map as .png, .toml or .map")}
}

type result struct {
	Status  string      `json:"status"`
	Width   int         `json:"width"`
	Height  int         `json:"height"`
	Free    int         `json:"free"`
	Start   [2]int      `json:"start"`
	Goal    [2]int      `json:"goal"`
	Out     string      `json:"out,omitempty"`
	Dropped maps.Losses `json:"dropped"`
	Seconds float64     `json:"seconds"`
}

func (result) Succeeded() bool { return true }

type run struct {
	setup  setup.Setup
	result result
}

func newRun(request mode.Request) (mode.Run, error) {
	s := request.Setup
	var o options
	s.Bind(o.declare)
	r := &run{setup: s, result: result{
		Status:  "loaded",
		Width:   s.Tiles.W,
		Height:  s.Tiles.H,
		Start:   [2]int{s.Start.X, s.Start.Y},
		Goal:    [2]int{s.Goal.X, s.Goal.Y},
		Dropped: maps.Losses{},
	}}
	_, r.result.Free = grid.NewGraph(s.Tiles, s.Moves).SharedRanks()
	if o.out == "" {
		return r, nil
	}
	err := r.write(o.out)
	if request.PassedOver {
		r.result.Dropped = append(r.result.Dropped, "the setup's mode and settings")
	}
	return r, err
}

func (r *run) write(path string) error {
	format := maps.FormatOf(path)
	if format == maps.YAML || !strings.EqualFold(string(format), filepath.Ext(path)) {
		return setting.Errorf("out", "end the name in .png, .toml or .map")
	}
	var watch job.Stopwatch
	stop := watch.Start()
	err := safefile.Write(path, func(w io.Writer) error { return r.setup.WriteMap(w, format) })
	stop()
	r.result.Status = "written"
	r.result.Out = path
	r.result.Seconds = watch.Seconds
	r.result.Dropped = r.setup.DroppedBy(format)
	return err
}

func (r *run) Advance(float64, job.Slice) error { return nil }
func (r *run) Step() error                      { return nil }
func (r *run) Status() mode.Status              { return mode.Status{Done: true} }
func (r *run) Result() mode.Result              { return r.result }
func (r *run) Close()                           {}

func (r *run) Update(next setup.Setup) error {
	r.setup = next
	return nil
}

func (r *run) Draw(v *view.View) {
	v.Terrain(r.setup.Tiles, nil)
	v.Ends(r.setup.Start, r.setup.Goal)
}

func (r *run) Report() view.Report {
	s := r.setup
	report := view.Report{Verdict: view.Success.Says(fmt.Sprintf("%s, %v", s.MapName(), s.Tiles.Size), "")}
	if r.result.Out != "" {
		report.Detail = "Wrote " + r.result.Out + ". " + r.result.Dropped.String()
	}
	report.Add("Free tiles", spell.Count(r.result.Free))
	report.Add("Start", s.Start.String())
	report.Add("Goal", s.Goal.String())
	return report
}
