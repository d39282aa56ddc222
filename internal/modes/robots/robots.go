// Package robots is the Robots mode: a formation that a script or a learner takes across a map of pixels.
package robots

import (
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

// command is one of the mode's three. They share their settings, and each offers some of them.
type command int

const (
	running command = iota
	training
	replaying
)

// RunKind registers `robots run`, and the window's tab.
var RunKind = &mode.Kind{
	Schema:  newSchema("robots run", nil, folderSettings),
	Summary: "Drive a formation of robots with a controller",
	Examples: `pathlab robots run --gif robots.gif
pathlab robots run --controller neural --maps 20
pathlab robots run --controller follow --map floor.png --start 80,450 --goal 720,250
pathlab robots run --controller follow --map gap --drift 0.2 --episodes 100 --json
pathlab robots run --controller follow --map course --movers 8 --maps 20 --log episodes.csv`,
	Tabs: []mode.Tab{{
		Title:  "Robots",
		Icon:   sprites.IconFormation,
		Help:   "Robots that keep a formation, scripted or learned",
		Preset: setting.Values{"controller": string(neural)},
	}},
	NewRun:  running.start,
	Results: []mode.Result{runResult{}},
	Exports: []mode.Export{traceExport, logExport, checkpointExport()},
}

// TrainKind registers `robots train`.
var TrainKind = &mode.Kind{
	Schema:  newSchema("robots train", onlyTheLearner, controlSettings, []string{"from", "world", "train-further"}),
	Summary: "Train a formation in parallel worlds",
	Examples: `pathlab robots train --learner neural --iterations 30 --maps 20 --out runs/neural
pathlab robots train --map slalom --out runs/slalom
pathlab robots train --out runs/slalom --resume --iterations 2000
pathlab robots train --worlds 8 --exchange merge --gif worlds.gif`,
	NewRun:      training.start,
	Results:     []mode.Result{trainResult{}},
	Exports:     []mode.Export{traceExport, weightsExport()},
	FolderFiles: []string{CheckpointName, historyName, lockName},
}

// DemoKind registers `robots demo`.
var DemoKind = &mode.Kind{
	Schema: newSchema("robots demo", onlyTheLearner, controlSettings, folderSettings, []string{"train-further"},
		new(options).learningSettings().Values().Names()),
	Summary: "Replay a trained formation",
	Examples: `pathlab robots demo --from runs/slalom --gif best.gif
pathlab robots demo --from runs/slalom --world all --png worlds.png
pathlab robots demo --from runs/slalom --map blocks --map-seed 9 --episodes 100`,
	NewRun:  replaying.start,
	Results: []mode.Result{runResult{}},
	Exports: []mode.Export{traceExport, logExport},
}

var (
	controlSettings = []string{"controller", "gain"}
	folderSettings  = []string{"out", "resume", "checkpoint-every"}
	onlyTheLearner  = setting.Values{"controller": string(learner), "train-further": "false"}
)

func newSchema(command string, fixed setting.Values, omits ...[]string) *setup.Schema {
	return &setup.Schema{
		Command: command,
		Atlas:   atlas,
		Declare: func(c *setup.Common) setting.Set { return new(options).declare(c) },
		Omits:   slices.Concat(omits...),
		Fixed:   fixed,
		Suited:  suitedDefaults,
		Saved:   savedSetup,
	}
}

var traceExport = mode.ExportOf("trace", ".csv", "Write every pose as CSV: tick,robot,x,y,heading", (*run).writeTrace)

var logExport = mode.ExportOf("log", ".csv",
	"Write every episode as CSV: for each tick and robot, its pose, action, reward and ranges", (*run).writeLog)

func checkpointExport() mode.Export {
	const help = "With --controller learner, keep the training as a file that --from opens"
	export := mode.ExportOf("save", checkpointExt, help, (*run).writeCheckpoint).Offered("Training run")
	export.Saves = "from"
	export.Suits = func(r mode.Run) bool { return r.(*run).learns() }
	return export
}

// ErrNoRun is the error of a command that needs --from and lacks it.
var ErrNoRun = setting.Errorf("from", "name the folder that `pathlab robots train --out` wrote")

func (c command) start(request mode.Request) (mode.Run, error) {
	r := &run{options: optionsOf(request.Setup), command: c, setup: request.Setup, watched: request.Watched}
	if r.resume && r.out == "" {
		return nil, setting.Errorf("resume", "add --out with the run's folder")
	}
	if c == replaying && r.from == nil {
		return nil, ErrNoRun
	}
	if err := r.settleMaps(); err != nil {
		return nil, err
	}
	var err error
	if r.learns() {
		r.learning, err = newLearning(request, r.options)
	} else if r.playsShipped() {
		err = r.checkShipped()
	}
	if err != nil {
		return nil, err
	}
	r.begin()
	return r, nil
}
