package setup

import (
	"os"
	"strings"

	"pathlab/internal/setup/setting"
)

// laterSettings holds, for each setting that version 1 lacked, the value that keeps an old setup's meaning,
// where a tab's preset or another setting's implication would give it a different one.
var laterSettings = map[string]setting.Values{
	"learn":  {"reviews": "true", "starts": "anywhere", "initial-value": "100"},
	"robots": {"train-further": "false", "body": "auto", "movers": "0", "resolution": "auto"},
}

// FromVersion1 migrates a layer that was stored in version 1 of a setup, a link or a training run.
func FromVersion1(layer Layer) Layer {
	mode, _, _ := strings.Cut(layer.Mode, " ")
	layer.Values = laterSettings[mode].With(layer.Values)
	if layer.Values["cell"] == "0" { // it stood for "no image"
		delete(layer.Values, "cell")
	}
	for _, name := range []string{"scen", "program", "load", "from"} {
		if layer.Values.Has(name) {
			layer.Values[name] = findMoved(layer.Values[name], layer.Folder)
		}
	}
	return layer
}

// findMoved mends the absolute paths of version 1: where one leads nowhere, the file may lie beside the setup.
func findMoved(path, folder string) string {
	// The setup may come from another operating system, whose paths this one cannot take apart.
	absolute := strings.HasPrefix(path, "/") || strings.Contains(path, `:\`)
	if _, err := os.Stat(path); err == nil || !absolute {
		return path
	}
	name := path[strings.LastIndexAny(path, `/\`)+1:]
	if _, err := os.Stat(folder + name); err != nil {
		return path
	}
	return name
}
