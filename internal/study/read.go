package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
	"pathlab/maps/textfile"
)

const version = 1

// Read reads a study, and checks every value in it. Its errors name the file.
func Read(catalog mode.Catalog, path string) (*Study, error) {
	s := &Study{path: path, catalog: catalog, inputs: newInputs(), fixed: setting.Values{}, firstSeed: 1, seeds: 1}
	file, err := s.inputs.read(path)
	if err != nil {
		return nil, err
	}
	if err := s.decode(file.Data); err != nil {
		return nil, file.Blame(err)
	}
	if err := s.check(); err != nil {
		return nil, file.Blame(err)
	}
	return s, nil
}

func (s *Study) decode(data []byte) error {
	table, _, err := textfile.ReadTOML(data, version)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if err := s.decodeKey(key, table[key]); err != nil {
			return err
		}
	}
	name := cmp.Or(strings.ToLower(s.fixed["mode"]), s.base.Mode)
	delete(s.fixed, "mode")
	if name == "" {
		return errors.New(`name a base setup, or a mode such as mode = "robots train"`)
	}
	s.kind, err = s.catalog.Find(name)
	return err
}

func (s *Study) decodeKey(key string, value any) error {
	text := textfile.ValueText(value)
	switch key {
	case "base":
		return s.readBase(text)
	case "seeds":
		return s.decodeSeeds(text)
	case "timing":
		return setting.Set{setting.Bool(&s.timing, key, false, "")}.Apply(setting.Values{key: text})
	case "vary":
		return s.decodeAxes(value)
	case "plot":
		return s.decodeFigure(value)
	}
	s.fixed[key] = text
	return nil
}

func (s *Study) readBase(path string) error {
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(s.path), path)
	}
	file, err := s.inputs.read(path)
	if err != nil {
		return err
	}
	s.base, err = s.catalog.ReadSetup(file)
	return err
}

func (s *Study) decodeSeeds(text string) error {
	ends, err := textfile.ParsePair(text)
	first, last := ends.X, ends.Y
	if err != nil || first < 0 || last < first {
		return fmt.Errorf("seeds: give the first and the last, as [1, 30], not %.40q", text)
	}
	s.firstSeed = first
	s.seeds = min(last-first, MaxRuns) + 1
	return nil
}

func (s *Study) decodeAxes(value any) error {
	table, ok := value.(textfile.Table)
	if !ok {
		return errors.New("vary must be a table, [vary]")
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		list, _ := table[name].([]any)
		a := axis{name: name}
		for _, element := range list {
			a.values = append(a.values, textfile.ValueText(element))
		}
		distinct := slices.Compact(slices.Sorted(slices.Values(a.values)))
		if len(list) == 0 || len(distinct) < len(list) {
			return fmt.Errorf("[vary] %s: give a list of different values, such as [1, 2, 5]", name)
		}
		s.axes = append(s.axes, a)
	}
	return nil
}

func (s *Study) decodeFigure(value any) error {
	table, _ := value.(textfile.Table)
	fields := map[string]*string{"x": &s.figure.x, "y": &s.figure.y, "panels": &s.figure.panels}
	for key, value := range table {
		if fields[key] == nil {
			return fmt.Errorf("[plot] takes x, y and panels, not %.40q", key)
		}
		*fields[key] = strings.ToLower(textfile.ValueText(value))
	}
	return nil
}

func (s *Study) check() error {
	if s.Runs() > MaxRuns {
		return fmt.Errorf("it has over the limit of %s; use fewer values or seeds", spell.Plural(MaxRuns, "run"))
	}
	if s.fixed.Has("seed") || s.varies("seed") {
		return errors.New("seed: give the range as seeds = [1, 30]")
	}
	return cmp.Or(s.checkFigure(), s.checkValues())
}

func (s *Study) checkFigure() error {
	for _, name := range []string{s.figure.x, s.figure.panels} {
		if name != "" && (!s.varies(name) || s.figure.x == s.figure.panels) {
			return fmt.Errorf("[plot]: x and panels are two of the settings in [vary], and %.40q cannot be one", name)
		}
	}
	results := averagingOf(s.kind)
	if _, known := results[s.figure.y]; s.figure.y != "" && !known {
		names := strings.Join(slices.Sorted(maps.Keys(results)), ", ")
		return fmt.Errorf("[plot] y: use one of %s, not %.40q", names, s.figure.y)
	}
	return nil
}

func (s *Study) checkValues() error {
	resolver := s.catalog.Resolver(s.inputs.read)
	if err := resolver.Check(s.kind.Schema, s.layers(nil)...); err != nil {
		return err
	}
	for _, a := range s.axes {
		for _, value := range a.values {
			if err := resolver.Check(s.kind.Schema, s.layers(setting.Values{a.name: value})...); err != nil {
				return err
			}
		}
	}
	return nil
}
