// Package convert is `pathlab map`: a mode that runs nothing, and shows or writes the map.
package convert

import (
	"errors"
	"fmt"
	"io"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/internal/store/safefile"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// Kind registers the command.
func Kind() mode.Kind {
	return mode.Kind{
		Command: "map", Summary: "Generate a map, or convert one to another format", New: newMode,
		Examples: `pathlab map --map maze --size 31x31 --seed 7 --out maze.toml
pathlab map --map floor.png --cell 4 --out floor.map
pathlab map --map specials --png preview.png`,
	}
}

type converter struct {
	out      setting.File
	settings setting.Set
}

func newMode() mode.Mode {
	c := &converter{}
	c.settings = setting.Set{setting.Path(&c.out, "out", "", "Write the map as .png, .toml or .map").As(setting.Output)}
	return c
}

func (c *converter) Settings() setting.Set { return c.settings }
func (c *converter) Atlas() mode.Atlas     { return mode.Tiles() }

func (c *converter) Start(w *mode.World, _ bool) (mode.Run, error) {
	r := &run{world: w, result: result{
		Status: "loaded", Width: w.Grid.W, Height: w.Grid.H, Dropped: maps.Losses{},
		Start: [2]int{w.Start.X, w.Start.Y}, Goal: [2]int{w.Goal.X, w.Goal.Y},
	}}
	_, r.result.Free = grid.NewGraph(w.Grid, w.Moves).Ranks()
	if !c.out.Given() {
		return r, nil
	}
	format := maps.FormatOf(c.out.Path)
	if string(format) != c.out.Ext() {
		return nil, &setting.Error{Name: "out", Err: errors.New("end the name in .png, .toml or .map")}
	}
	var watch mode.Stopwatch
	stop := watch.Start()
	err := safefile.Write(c.out.Path, func(out io.Writer) error { return w.WriteMap(out, format) })
	stop()
	r.result.Status, r.result.Out, r.result.Seconds = "written", c.out.Path, watch.Seconds
	r.result.Dropped = maps.Dropped(format, w.Grid)
	return r, err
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
	world  *mode.World
	result result
}

func (r *run) Advance(float64, mode.Slice) error { return nil }
func (r *run) Step() error                       { return nil }
func (r *run) Status() mode.Status               { return mode.Status{Done: true} }
func (r *run) Result() mode.Result               { return r.result }
func (r *run) Close()                            {}

func (r *run) Draw(v *mode.View) {
	v.Map(r.world, nil)
	v.Ends(r.world.Start, r.world.Goal)
}

func (r *run) Report() mode.Report {
	report := mode.Report{Headline: fmt.Sprintf("%s, %v", r.world.Name(), r.world.Grid.Size), Tone: mode.Success}
	if r.result.Out != "" {
		report.Detail = "Wrote " + r.result.Out + ". " + r.result.Dropped.String()
	}
	report.Add("Free tiles", mode.Count(r.result.Free))
	report.Add("Start", r.world.Start.String())
	report.Add("Goal", r.world.Goal.String())
	return report
}
