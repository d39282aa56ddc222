// Package study runs every combination of some settings, for any mode, and sums up each over instances and seeds.
//
// A combination has one value of each setting in [vary]. An instance has one of each in [over], such as a scenario.
// A pool is the runs of one combination: each of its instances, with each seed.
package study

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sort"
	"strconv"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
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
	axes    []axis // from [vary]
	over    []axis
	// instances lists them by the value of the map's axis. If all maps have the same, they are under "".
	instances map[string][]setting.Values
	// firstRuns holds the number of each pool's first run, and then the number of runs.
	firstRuns []int
	notes     []string
	// Seeds run from firstSeed, one after another.
	firstSeed, seeds int
	timing           bool
	figure           figure
}

// axis is a setting that varies.
type axis struct {
	name   string
	values []string
	// implied marks a map that the study does not set, since each instance brings its own.
	implied bool
}

// figure says what the plot shows: some results against one setting, in a panel for each value of another.
type figure struct {
	x, panels string
	results   []string
}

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

// Runs is the number of runs: one for each combination, instance and seed.
func (s *Study) Runs() int { return s.firstRuns[s.pools()] }

func (s *Study) pools() int { return len(s.firstRuns) - 1 }

// indexOf returns the place of a setting among some axes, or -1.
func indexOf(axes []axis, name string) int {
	return slices.IndexFunc(axes, func(a axis) bool { return a.name == name })
}

func (s *Study) varies(name string) bool { return indexOf(s.axes, name) >= 0 }

// countCombinations stops just past [MaxRuns], which is enough to tell that there are too many, and cannot overflow.
func countCombinations(axes []axis) int {
	count := 1
	for _, a := range axes {
		count = min(count*len(a.values), MaxRuns+1)
	}
	return count
}

// combination returns the n-th choice of one value from each axis. The first axis changes slowest.
func combination(axes []axis, n int) setting.Values {
	values := setting.Values{}
	for _, a := range slices.Backward(axes) {
		values[a.name] = a.values[n%len(a.values)]
		n /= len(a.values)
	}
	return values
}

// instancesOf returns the instances that go with a combination. Without [over] there is one, which sets nothing.
func (s *Study) instancesOf(combination setting.Values) []setting.Values {
	if own, paired := s.instances[combination["map"]]; paired {
		return own
	}
	return s.instances[""]
}

var errTooManyRuns = fmt.Errorf("it has over the limit of %s; use fewer values or seeds", spell.Plural(MaxRuns, "run"))

// numberRuns gives each pool its range of runs.
func (s *Study) numberRuns() error {
	s.firstRuns = []int{0}
	for pool := range countCombinations(s.axes) {
		runs := s.Runs() + s.seeds*len(s.instancesOf(combination(s.axes, pool)))
		if runs > MaxRuns {
			return errTooManyRuns
		}
		s.firstRuns = append(s.firstRuns, runs)
	}
	return nil
}

// values returns what sets a run apart. The seed changes fastest, then the instance, and then the combination.
func (s *Study) values(run int) setting.Values {
	pool := sort.SearchInts(s.firstRuns, run+1) - 1
	inPool := run - s.firstRuns[pool]
	values := combination(s.axes, pool)
	maps.Copy(values, s.instancesOf(values)[inPool/s.seeds])
	values["seed"] = strconv.Itoa(s.firstSeed + inPool%s.seeds)
	return values
}

// variants lists each value of each axis on its own.
func (s *Study) variants() (variants []setting.Values) {
	for _, a := range slices.Concat(s.axes, s.over) {
		for _, value := range a.values {
			variants = append(variants, setting.Values{a.name: value})
		}
	}
	return variants
}

// locate returns the path of a file that the study names.
func (s *Study) locate(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return s.folder() + path
}

func (s *Study) folder() string {
	folder, _ := filepath.Split(s.path)
	return folder
}

// layers returns the base, and over it the study's fixed values and these, which count as flags do.
func (s *Study) layers(own setting.Values) []setup.Layer {
	if i := indexOf(s.axes, "map"); i >= 0 && s.axes[i].implied {
		own = own.Without("map")
	}
	return []setup.Layer{s.base, {Folder: s.folder(), Values: s.fixed.With(own), Typed: true}}
}
