package mode

import (
	"fmt"
	"slices"
	"strings"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
)

// Catalog is every command that runs on a map, in the order of the sidebar.
type Catalog []*Kind

// Find returns the kind with that command, or else the first whose command begins with that word.
func (c Catalog) Find(name string) (*Kind, error) {
	var modes []string
	for _, kind := range c {
		if name == kind.Command || name == kind.Mode() {
			return kind, nil
		}
		modes = append(modes, kind.Mode())
	}
	return nil, fmt.Errorf("mode: use one of %s, not %.40q", strings.Join(slices.Compact(modes), ", "), name)
}

// Resolver returns a resolver that knows every command's settings.
func (c Catalog) Resolver(read setup.Reader) setup.Resolver {
	resolver := setup.Resolver{Read: read}
	for _, kind := range c {
		resolver.Schemas = append(resolver.Schemas, kind.Schema)
	}
	return resolver
}

// ReadSetup reads a setup file as a layer, and checks that it is for a mode that exists.
func (c Catalog) ReadSetup(file *setting.File) (setup.Layer, error) {
	layer, err := setup.ReadTOML(file)
	if err != nil || layer.Mode == "" {
		return layer, err
	}
	_, err = c.Find(layer.Mode)
	return layer, file.Blame(err)
}
