// Package study runs every combination of some settings over a range of seeds, for any mode.
package study

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setting"
	mapfiles "pathlab/maps"
)

const (
	version = 1
	// MaxRuns is the size of the largest study.
	MaxRuns = 1_000_000
)

// Study is a study file, checked.
type Study struct {
	path     string
	kind     mode.Kind
	base     mapfiles.Setup
	basePath string
	fixed    setting.Values
	axes     []axis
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

// Read reads a study, and checks every value in it. Its errors name the file.
func Read(file setting.File) (*Study, error) {
	data, err := file.Read()
	if err != nil {
		return nil, err
	}
	s := &Study{path: file.Path, fixed: setting.Values{}, firstSeed: 1, seeds: 1}
	table, err := mapfiles.ReadTable(data, version)
	if err == nil {
		err = s.decode(table)
	}
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	return s, nil
}

func (s *Study) decode(table mapfiles.Table) (err error) {
	name := ""
	for _, key := range slices.Sorted(maps.Keys(table)) {
		switch value := table[key]; key {
		case "mode":
			name = strings.ToLower(mapfiles.ValueText(value))
		case "base":
			if s.basePath = mapfiles.ValueText(value); !filepath.IsAbs(s.basePath) {
				s.basePath = filepath.Join(filepath.Dir(s.path), s.basePath)
			}
			s.base, err = catalog.ReadSetup(setting.File{Path: s.basePath})
		case "seeds":
			err = s.decodeSeeds(mapfiles.ValueText(value))
		case "timing":
			err = setting.Set{setting.Bool(&s.timing, key, false, "")}.Apply(setting.Values{key: mapfiles.ValueText(value)})
		case "vary":
			err = s.decodeAxes(value)
		case "plot":
			err = s.decodeFigure(value)
		default:
			s.fixed[key] = mapfiles.ValueText(value)
		}
		if err != nil {
			return err
		}
	}
	if name == "" {
		name = s.base.Mode
	}
	if name == "" {
		return errors.New(`name a base setup, or a mode such as mode = "robots train"`)
	}
	s.kind, err = catalog.Find(name)
	return err
}

func (s *Study) decodeSeeds(text string) error {
	ends, err := setting.ParsePair(text)
	if err != nil || ends.X < 0 || ends.Y < ends.X {
		return fmt.Errorf("seeds: give the first and the last, as [1, 30], not %.40q", text)
	}
	s.firstSeed, s.seeds = ends.X, ends.Y-ends.X+1
	return nil
}

func (s *Study) decodeAxes(value any) error {
	table, ok := value.(mapfiles.Table)
	if !ok {
		return errors.New("vary must be a table, [vary]")
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		list, _ := table[name].([]any)
		a := axis{name: name}
		for _, element := range list {
			a.values = append(a.values, mapfiles.ValueText(element))
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(a.values))); len(list) == 0 || len(distinct) < len(list) {
			return fmt.Errorf("[vary] %s: give a list of different values, such as [1, 2, 5]", name)
		}
		s.axes = append(s.axes, a)
	}
	return nil
}

func (s *Study) decodeFigure(value any) error {
	table, _ := value.(mapfiles.Table)
	for key, value := range table {
		field, known := map[string]*string{"x": &s.figure.x, "y": &s.figure.y, "panels": &s.figure.panels}[key]
		if !known {
			return fmt.Errorf("[plot] takes x, y and panels, not %.40q", key)
		}
		*field = strings.ToLower(mapfiles.ValueText(value))
	}
	return nil
}

func (s *Study) axis(name string) int {
	return slices.IndexFunc(s.axes, func(a axis) bool { return a.name == name })
}

func (s *Study) check() error {
	runs := s.seeds
	for _, a := range s.axes {
		if runs <= MaxRuns {
			runs *= len(a.values)
		}
	}
	if runs > MaxRuns {
		return fmt.Errorf("it has over the limit of %s; use fewer values or seeds", mode.Plural(MaxRuns, "run"))
	}
	if _, fixed := s.fixed["seed"]; fixed || s.axis("seed") >= 0 {
		return errors.New("seed: give the range as seeds = [1, 30]")
	}
	for _, name := range []string{s.figure.x, s.figure.panels} {
		if name != "" && (s.axis(name) < 0 || s.figure.x == s.figure.panels) {
			return fmt.Errorf("[plot]: x and panels are two of the settings in [vary], and %.40q cannot be one", name)
		}
	}
	_, err := s.session(setting.Values{})
	for _, a := range s.axes {
		for i := 0; err == nil && i < len(a.values); i++ {
			_, err = s.session(setting.Values{a.name: a.values[i]})
		}
	}
	return err
}

// Runs is the number of runs: one for each combination and seed.
func (s *Study) Runs() int {
	runs := s.seeds
	for _, a := range s.axes {
		runs *= len(a.values)
	}
	return runs
}

// values returns what sets a run apart. The seed changes fastest, and the first axis slowest.
func (s *Study) values(run int) setting.Values {
	values := setting.Values{"seed": strconv.Itoa(s.firstSeed + run%s.seeds)}
	run /= s.seeds
	for _, a := range slices.Backward(s.axes) {
		values[a.name], run = a.values[run%len(a.values)], run/len(a.values)
	}
	return values
}

// session applies the base, then the study's fixed values, then these.
func (s *Study) session(own setting.Values) (mode.Session, error) {
	session := mode.NewSession(s.kind)
	settings := session.Settings().Where(func(d *setting.Setting) bool { return d.Role != setting.Output })
	base, values := s.base, maps.Clone(s.fixed)
	maps.Copy(values, own)
	if _, otherMap := values["map"]; otherMap {
		base = base.WithoutMap()
	}
	if err := catalog.Apply(settings, base, s.basePath); err != nil {
		return session, err
	}
	settings.Rebase(values, filepath.Dir(s.path))
	return session, settings.Apply(values)
}
