package workspace

import (
	"pathlab/examples"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
)

// OpenExample starts to load an example. It runs as it does on the command line, without the tab's presets.
func (w *Workspace) OpenExample(example *examples.Example) {
	w.resolve(w.Current, func(resolver setup.Resolver, base setup.Setup) (proposal, error) {
		layer, err := w.catalog.ReadSetup(&setting.File{Path: example.File, Data: example.Data})
		if err != nil {
			return proposal{}, err
		}
		layer.Complete = true
		p, err := w.openSetup(resolver, base, layer)
		p.then = func() {
			p.tab.Example = example
			p.tab.Speed = 0
		}
		return p, err
	})
}
