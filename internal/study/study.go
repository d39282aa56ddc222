// Package study runs every combination of some settings over a range of seeds, for any mode.
package study

import (
	"path/filepath"
	"slices"
	"strconv"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
)

// MaxRuns is the size of the largest study.
const MaxRuns = 1_000_000

// Study is a study file, checked.
type Study struct {
	path    string
	catalog mode.Catalog
	kind    *mode.Kind
	inputs  *inputs
	base    setup.Layer
	fixed   setting.Values
	axes    []axis
	// Seeds run from firstSeed, one after another.
	firstSeed, seeds int
	timing           bool
	figure           figure
}

// axis is a setting that varies.
type axis struct {
	name   string
	values []string
}

// figure says what the plot shows: a result against one setting, in a panel for each value of another.
type figure struct{ x, y, panels string }

// inputs reads each file once, so that a file edited during a study cannot change the study half way.
type inputs struct {
	read  setup.Reader
	paths []string
}

func newInputs() *inputs {
	in := &inputs{}
	in.read = setup.Reader(func(path string) (*setting.File, error) {
		in.paths = append(in.paths, path) // Once holds a lock around this
		return setup.ReadFile(path)
	}).Once()
	return in
}

// Runs is the number of runs: one for each combination and seed.
func (s *Study) Runs() int {
	runs := s.seeds
	for _, a := range s.axes {
		runs = min(runs, MaxRuns+1) * len(a.values) // enough to tell that it is too many, and no overflow
	}
	return runs
}

func (s *Study) varies(name string) bool {
	return slices.ContainsFunc(s.axes, func(a axis) bool { return a.name == name })
}

// values returns what sets a run apart. The seed changes fastest, and the first axis slowest.
func (s *Study) values(run int) setting.Values {
	values := setting.Values{"seed": strconv.Itoa(s.firstSeed + run%s.seeds)}
	combination := run / s.seeds
	for _, a := range slices.Backward(s.axes) {
		values[a.name] = a.values[combination%len(a.values)]
		combination /= len(a.values)
	}
	return values
}

// layers returns the base, and over it the study's fixed values and these, which count as flags do.
func (s *Study) layers(own setting.Values) []setup.Layer {
	folder, _ := filepath.Split(s.path)
	return []setup.Layer{s.base, {Folder: folder, Values: s.fixed.With(own), Typed: true}}
}
