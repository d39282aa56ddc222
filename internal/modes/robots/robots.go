// Package robots is the Robots mode: a formation that a script or a learner takes across a map of pixels.
package robots

import (
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/sprites"
)

type command int

const (
	running command = iota
	training
	replaying
)

// RunKind registers `robots run`, and the window's scene.
func RunKind() mode.Kind {
	return mode.Kind{
		Command: "robots run", Summary: "Drive a formation of robots with a controller", New: func() mode.Mode { return newMode(running) },
		Examples: `pathlab robots run --gif robots.gif
pathlab robots run --controller follow --map floor.png --start 80,450 --goal 720,250
pathlab robots run --controller follow --map gap --drift 0.2 --episodes 100 --json`,
		Tabs: []mode.Tab{{
			Title: "Robots", Icon: sprites.IconFormation, Help: "Robots that keep a formation, scripted or learned",
			Preset: setting.Values{"controller": string(follow)},
		}},
	}
}

// TrainKind registers `robots train`.
func TrainKind() mode.Kind {
	return mode.Kind{
		Command: "robots train", Summary: "Train a formation in parallel worlds", New: func() mode.Mode { return newMode(training) },
		Examples: `pathlab robots train --map slalom --out runs/slalom
pathlab robots train --out runs/slalom --resume --iterations 2000
pathlab robots train --worlds 8 --exchange merge --gif worlds.gif`,
	}
}

// DemoKind registers `robots demo`.
func DemoKind() mode.Kind {
	return mode.Kind{
		Command: "robots demo", Summary: "Replay a trained formation", New: func() mode.Mode { return newMode(replaying) },
		Examples: `pathlab robots demo --from runs/slalom --gif best.gif
pathlab robots demo --from runs/slalom --world all --png worlds.png
pathlab robots demo --from runs/slalom --map blocks --map-seed 9 --episodes 100`,
	}
}

type robots struct {
	options
	settings setting.Set
	fields   fieldCache
	// opened is the checkpoint that --from or --resume names.
	opened *checkpoint
}

func newMode(c command) *robots {
	m := &robots{options: options{command: c}}
	control, body, learning, layers := m.controlSettings(), m.bodySettings(), m.learningSettings(), m.layerSettings()
	files := m.fileSettings()
	switch c {
	case running:
		m.settings = slices.Concat(control, learning, body, files.Without("out", "resume", "checkpoint-every"), layers)
	case training:
		m.controller = learner
		m.settings = slices.Concat(files.Without("from", "world"), learning, body, layers)
	case replaying:
		m.controller = learner
		m.settings = slices.Concat(files.Without("out", "resume", "checkpoint-every"), body, layers)
	}
	m.learning = learning
	return m
}

func (m *robots) Settings() setting.Set { return m.settings }

func (m *robots) Start(w *mode.World, watched bool) (mode.Run, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	return newRun(m, w, watched)
}

func (m *robots) Exports() []mode.Export {
	exports := []mode.Export{mode.ExportOf("trace", ".csv", "Write every pose as CSV: tick,robot,x,y,heading", (*run).writeTrace)}
	if m.command == running {
		save := mode.ExportOf("save", checkpointExt, "With --controller learner, keep the training as a file that --from opens", (*run).writeCheckpoint).Offered("Training run")
		save.Suits = func(mode.Run) bool { return m.controller == learner }
		exports = append(exports, save)
	}
	return exports
}
