// Package catalog lists the modes. A new mode needs one line here, and nothing elsewhere.
package catalog

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/modes/convert"
	"pathlab/internal/modes/plan"
	"pathlab/internal/modes/rl"
	"pathlab/internal/modes/robots"
	"pathlab/internal/modes/swarm"
	"pathlab/internal/setting"
	mapfiles "pathlab/maps"
)

// Kinds returns every mode, in the order of the sidebar.
func Kinds() []mode.Kind {
	return []mode.Kind{
		plan.Kind(),
		swarm.Kind(),
		rl.Kind(),
		robots.RunKind(), robots.TrainKind(), robots.DemoKind(),
		convert.Kind(),
	}
}

// Find returns the mode that a setup names: by its command, or else the first whose command begins with that word.
func Find(name string) (mode.Kind, error) {
	var names []string
	for _, kind := range Kinds() {
		if name == "" || name == kind.Command || name == kind.Name() {
			return kind, nil
		}
		names = append(names, kind.Name())
	}
	return mode.Kind{}, fmt.Errorf("mode: use one of %s, not %.40q", strings.Join(slices.Compact(names), ", "), name)
}

// ReadSetup reads a setup file. Its errors name the file.
func ReadSetup(file setting.File) (mapfiles.Setup, error) {
	data, err := file.Read()
	if err != nil {
		return mapfiles.Setup{}, err
	}
	setup, err := mapfiles.ReadSetup(data)
	if err == nil {
		_, err = Find(setup.Mode)
	}
	if err != nil {
		return setup, fmt.Errorf("%s: %w", file.Path, err)
	}
	return setup, nil
}

// Apply gives a setup's values to the settings, with paths taken from the folder of the file.
// It passes over the keys that belong to other modes, so that one setup can serve several.
func Apply(settings setting.Set, setup mapfiles.Setup, path string) error {
	values := maps.Clone(setup.Values)
	for _, kind := range Kinds() {
		theirs := mode.NewSession(kind).Settings()
		maps.DeleteFunc(values, func(name, _ string) bool { return settings.Find(name) == nil && theirs.Find(name) != nil })
	}
	settings.Rebase(values, filepath.Dir(path))
	if err := settings.Apply(values); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
