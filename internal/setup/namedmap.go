package setup

import (
	"fmt"
	"path/filepath"

	"pathlab/internal/setup/setting"
	"pathlab/maps"
)

// Some inputs, such as a scenario, say which map they are for.

// MapNamer returns the name of the map that a file is for, or nothing. It reads only the start of the file.
type MapNamer func(data []byte) string

// ScenarioInput is the setting that takes a Moving AI scenario, in every mode that has one.
const ScenarioInput = "scen"

func (s *Schema) mapNamer(input string) MapNamer {
	if input == ScenarioInput {
		return maps.ScenarioMap
	}
	return s.MapNamers[input]
}

// NamesMaps reports whether a setting's files may say which map they are for.
func (s *Schema) NamesMaps(input string) bool { return s.mapNamer(input) != nil }

// MapNamedBy returns the name, without folders, of the map that a setting's file is for. It may be empty.
func (s *Schema) MapNamedBy(input string, file *setting.File) string {
	namer := s.mapNamer(input)
	if namer == nil || file == nil {
		return ""
	}
	return maps.FileName(namer(file.Data))
}

// MapBeside reads the Moving AI map of that name from the folder of the file that names it.
// It returns nil if none can be read there, as in a browser. The user then hears that the map is another.
func (read Reader) MapBeside(file *setting.File, name string) *setting.File {
	if maps.Stem(name) == "" {
		return nil
	}
	if maps.FormatOf(name) != maps.MovingAI {
		name = maps.Stem(name) + string(maps.MovingAI)
	}
	folder, _ := filepath.Split(file.Path)
	found, err := read(folder + name)
	if err != nil {
		return nil
	}
	return found
}

// describesMap reports whether a layer says anything of what the map should be.
func (l Layer) describesMap() bool {
	return l.Tiles != nil || l.Values.Has("map") || l.Values.Has("size") || l.Values.Has("map-seed")
}

// takeNamedMap gives the draft the map that lies beside the first input to name one.
func (d *draft) takeNamedMap() error {
	if err := d.readInputs(); err != nil {
		return err
	}
	for _, s := range d.declared {
		input, ok := s.Value.(*setting.InputValue)
		if !ok {
			continue
		}
		named := d.schema.MapNamedBy(s.Name, input.File())
		if found := d.Read.MapBeside(input.File(), named); found != nil {
			d.common.mapInput.Hold(found)
			return nil
		}
	}
	return nil
}

// OtherMaps has a sentence for each input that says it is for a map of another name than the setup's.
// That is no error, since a map may be renamed or edited.
func (s Setup) OtherMaps() (notes []string) {
	for _, input := range s.values.Names() {
		file := s.files[input]
		if named := s.Schema.MapNamedBy(input, file); named != "" && !maps.SameName(named, s.MapName()) {
			notes = append(notes, fmt.Sprintf("%s is for %.60q, but the map is %s", file.Name(), named, s.MapName()))
		}
	}
	return notes
}
