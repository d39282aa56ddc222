package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
	"pathlab/maps"
)

// A scenario makes sense only on its own map. So where [over] lists files that name their maps, it is not crossed
// with the maps: each map gets a pool of the files that are for it.

// mapFiles is the files of one setting in [over], with the name of the map that each is for.
type mapFiles struct {
	setting string
	mapOf   map[string]string // by the setting's value; a file that names no map is not in it
}

// findInstances lists the instances of each map.
func (s *Study) findInstances() error {
	files, err := s.readMapNames()
	if err != nil {
		return err
	}
	if i := indexOf(s.over, "map"); i >= 0 && files != nil {
		s.addAxis(s.over[i])
		s.over = slices.Delete(s.over, i, i+1)
	}
	count := countCombinations(s.over)
	if count > MaxRuns {
		return errTooManyRuns
	}
	all := make([]setting.Values, count)
	for n := range all {
		all[n] = combination(s.over, n)
	}
	s.instances = map[string][]setting.Values{"": all}
	if files != nil {
		s.pairWithMaps(*files, all)
	}
	return nil
}

// readMapNames returns the first setting in [over] whose files name their maps, or nil.
func (s *Study) readMapNames() (*mapFiles, error) {
	for _, a := range s.over {
		if !s.kind.NamesMaps(a.name) {
			continue
		}
		files := &mapFiles{setting: a.name, mapOf: map[string]string{}}
		for _, value := range a.values {
			file, err := s.inputs.read(s.locate(value))
			if err != nil {
				return nil, err
			}
			if name := s.kind.MapNamedBy(a.name, file); name != "" {
				files.mapOf[value] = name
			}
		}
		if len(files.mapOf) > 0 {
			return files, nil
		}
	}
	return nil, nil
}

func (s *Study) addAxis(a axis) {
	s.axes = append(s.axes, a)
	slices.SortFunc(s.axes, func(a, b axis) int { return strings.Compare(a.name, b.name) })
}

func (s *Study) pairWithMaps(files mapFiles, all []setting.Values) {
	switch {
	case s.varies("map"):
		s.pairWithVariedMaps(files, all)
	case s.fixed.Has("map") || s.base.Values.Has("map") || s.base.Tiles != nil:
		name := s.base.Values.With(s.fixed)["map"]
		if files.anyIsFor(name) {
			s.instances[""] = files.on(name, all)
			s.noteLeftOut(files, []string{name})
		}
	default:
		s.implyMaps(files, all)
	}
}

// pairWithVariedMaps crosses maps and files after all if no file names any of the maps, as after a renaming.
func (s *Study) pairWithVariedMaps(files mapFiles, all []setting.Values) {
	a := &s.axes[indexOf(s.axes, "map")]
	if !slices.ContainsFunc(a.values, files.anyIsFor) {
		return
	}
	var kept []string
	for _, name := range a.values {
		if !files.anyIsFor(name) {
			s.notes = append(
				s.notes,
				fmt.Sprintf("%s is left out, since no %s in [over] is for it", name, files.setting),
			)
			continue
		}
		kept = append(kept, name)
		s.instances[name] = files.on(name, all)
	}
	a.values = kept
	s.noteLeftOut(files, kept)
}

// implyMaps is for a study with no map, in which each file brings the one beside it.
func (s *Study) implyMaps(files mapFiles, all []setting.Values) {
	a := axis{name: "map", implied: true}
	s.instances = map[string][]setting.Values{}
	for _, instance := range all {
		name := cmp.Or(files.mapOf[instance[files.setting]], "unknown")
		i := slices.IndexFunc(a.values, func(known string) bool { return maps.SameName(known, name) })
		if i < 0 {
			a.values = append(a.values, name)
		} else {
			name = a.values[i]
		}
		s.instances[name] = append(s.instances[name], instance)
	}
	slices.SortFunc(a.values, compareNames)
	s.addAxis(a)
}

func (f mapFiles) anyIsFor(mapName string) bool {
	for _, named := range f.mapOf {
		if maps.SameName(named, mapName) {
			return true
		}
	}
	return false
}

// on returns the instances that are not for another map. One whose file names none stays, and its run says why.
func (f mapFiles) on(mapName string, all []setting.Values) []setting.Values {
	return slices.DeleteFunc(slices.Clone(all), func(instance setting.Values) bool {
		named, has := f.mapOf[instance[f.setting]]
		return has && !maps.SameName(named, mapName)
	})
}

func (s *Study) noteLeftOut(files mapFiles, mapNames []string) {
	leftOut := 0
	for _, named := range files.mapOf {
		if !slices.ContainsFunc(mapNames, func(name string) bool { return maps.SameName(named, name) }) {
			leftOut++
		}
	}
	if leftOut > 0 {
		const note = "[over] %s: left out %s for maps that the study does not have"
		s.notes = append(s.notes, fmt.Sprintf(note, files.setting, spell.Plural(leftOut, "file")))
	}
}
