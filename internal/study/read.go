package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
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
	if err := s.arrange(); err != nil {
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

func (s *Study) decodeKey(key string, value any) (err error) {
	text := textfile.ValueText(value)
	switch key {
	case "base":
		return s.readBase(text)
	case "seeds":
		return s.decodeSeeds(text)
	case "timing":
		return setting.Set{setting.Bool(&s.timing, key, false, "")}.Apply(setting.Values{key: text})
	case "vary":
		s.axes, err = decodeAxes(key, value)
		return err
	case "over":
		s.over, err = decodeAxes(key, value)
		return err
	case "plot":
		return s.decodeFigure(value)
	}
	s.fixed[key] = text
	return nil
}

func (s *Study) readBase(path string) error {
	file, err := s.inputs.read(s.locate(path))
	if err != nil {
		return err
	}
	s.base, err = s.catalog.ReadSetup(file)
	return err
}

// decodeRange reads a first and a last seed. Its count stops just past [MaxRuns].
func decodeRange(text string) (first, count int, err error) {
	ends, err := textfile.ParsePair(text)
	first, last := ends.X, ends.Y
	if err != nil || first < 0 || last < first {
		return 0, 0, fmt.Errorf("give the first and the last, as [1, 30], not %.40q", text)
	}
	return first, min(last-first, MaxRuns) + 1, nil
}

func (s *Study) decodeSeeds(text string) (err error) {
	s.firstSeed, s.seeds, err = decodeRange(text)
	if err != nil {
		return fmt.Errorf("seeds: %w", err)
	}
	return nil
}

// decodeAxes reads [vary] or [over].
func decodeAxes(key string, value any) (axes []axis, err error) {
	table, ok := value.(textfile.Table)
	if !ok {
		return nil, fmt.Errorf("%s must be a table, [%[1]s]", key)
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		a := axis{name: name, values: textsOf(table[name])}
		_, isList := table[name].([]any)
		_, isText := table[name].(string) // which may be a pattern
		if len(a.values) == 0 || !isList && !isText {
			return nil, fmt.Errorf("[%s] %.40s: %w", key, name, errNotAList)
		}
		if key == "over" && name == "map-seed" && len(a.values) == 2 {
			a.values, err = expandRange(textfile.ValueText(table[name]))
			if err != nil {
				return nil, fmt.Errorf("[over] map-seed: %w", err)
			}
		}
		axes = append(axes, a)
	}
	return axes, nil
}

var errNotAList = errors.New(`give a list of different values, such as [1, 2, 5], or files, such as "maps/*.png"`)

// textsOf returns the elements of a list, or else the one value.
func textsOf(value any) (texts []string) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, element := range list {
		texts = append(texts, textfile.ValueText(element))
	}
	return texts
}

func expandRange(text string) (values []string, err error) {
	first, count, err := decodeRange(text)
	for i := range count {
		values = append(values, strconv.Itoa(first+i))
	}
	return values, err
}

func (s *Study) decodeFigure(value any) error {
	table, _ := value.(textfile.Table)
	for key, value := range table {
		switch key {
		case "x":
			s.figure.x = strings.ToLower(textfile.ValueText(value))
		case "panels":
			s.figure.panels = strings.ToLower(textfile.ValueText(value))
		case "y":
			for _, name := range textsOf(value) {
				s.figure.results = append(s.figure.results, strings.ToLower(name))
			}
		default:
			return fmt.Errorf("[plot] takes x, y and panels, not %.40q", key)
		}
	}
	return nil
}

// arrange works out the runs from what was decoded, and checks them.
func (s *Study) arrange() error {
	if s.fixed.Has("seed") || s.varies("seed") || indexOf(s.over, "seed") >= 0 {
		return errors.New("seed: give the range as seeds = [1, 30]")
	}
	for _, a := range s.over {
		if s.varies(a.name) {
			return fmt.Errorf("%.40s is in both [vary] and [over]; choose one", a.name)
		}
	}
	if err := cmp.Or(s.expand("vary", s.axes), s.expand("over", s.over)); err != nil {
		return err
	}
	if err := s.findInstances(); err != nil {
		return err
	}
	if err := s.numberRuns(); err != nil {
		return err
	}
	return cmp.Or(s.checkFigure(), s.checkValues())
}

// expand turns the patterns of a table into files. It refuses a value that comes twice, which would count twice.
func (s *Study) expand(key string, axes []axis) error {
	for i, a := range axes {
		values, err := s.expandGlobs(a)
		if err != nil {
			return fmt.Errorf("[%s] %.40s: %w", key, a.name, err)
		}
		seen := map[string]bool{}
		for _, value := range values {
			if seen[value] {
				return fmt.Errorf("[%s] %s: %.200q comes twice; give a list of different values", key, a.name, value)
			}
			seen[value] = true
		}
		axes[i].values = values
	}
	return nil
}

func (s *Study) checkFigure() error {
	for _, name := range []string{s.figure.x, s.figure.panels} {
		if name != "" && (!s.varies(name) || s.figure.x == s.figure.panels) {
			return fmt.Errorf("[plot]: x and panels are two of the settings in [vary], and %.40q cannot be one", name)
		}
	}
	if len(s.figure.results) > mostResults {
		return fmt.Errorf("[plot] y: give at most %d results", mostResults)
	}
	results := averagingOf(s.kind)
	for _, name := range s.figure.results {
		if _, known := results[name]; !known {
			names := strings.Join(slices.Sorted(maps.Keys(results)), ", ")
			return fmt.Errorf("[plot] y: use one of %s, not %.40q", names, name)
		}
	}
	return nil
}

func (s *Study) checkValues() error {
	resolver := s.catalog.Resolver(s.inputs.read)
	if err := resolver.Check(s.kind.Schema, s.layers(nil)...); err != nil {
		return err
	}
	for _, values := range s.variants() {
		if err := resolver.Check(s.kind.Schema, s.layers(values)...); err != nil {
			return err
		}
	}
	return nil
}
