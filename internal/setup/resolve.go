package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pathlab/internal/setup/setting"
	"pathlab/sim/work"
)

// Resolver makes setups from layers.
type Resolver struct {
	// Schemas lists every command. A setup file may hold the keys of several, and each takes its own.
	Schemas []*Schema
	Read    Reader
	// Outputs are the caller's own settings, such as --png, which layers may set too.
	// Without any, the caller writes no files, and layers may not set a mode's outputs either.
	Outputs setting.Set
	Yield   work.Yield
}

// Resolution is a setup, with what the user should hear of its making.
type Resolution struct {
	Setup
	// Notes say which typed settings have no effect, what they replaced, and which inputs are for another map.
	Notes []string
	// PassedOver says that some layer was written for another mode, or held settings of one.
	PassedOver bool
}

// Resolve lays the layers over the defaults, in order. Presets go beneath the saved run that the layers may name.
// If no layer describes a map, it takes the one that a scenario names, provided that it lies beside the scenario.
func (r Resolver) Resolve(schema *Schema, presets setting.Values, layers ...Layer) (Resolution, error) {
	r.Read = r.Read.Once()
	beneath := []Layer{{Values: presets}}
	d, err := r.stack(schema, slices.Concat(beneath, layers))
	if err != nil {
		return Resolution{}, err
	}
	saved, err := d.savedRun()
	if err != nil {
		return Resolution{}, err
	}
	if schema.Suited != nil {
		beneath[0].Values = schema.Suited(d.settings).With(presets)
	}
	if saved != nil {
		beneath = append(beneath, *saved)
	}
	d = r.newDraft(schema)
	for _, layer := range beneath {
		if err := d.apply(layer); err != nil {
			return Resolution{}, err
		}
	}
	if err := d.applyAll(layers); err != nil {
		return Resolution{}, err
	}
	if !slices.ContainsFunc(slices.Concat(beneath, layers), Layer.describesMap) {
		if err := d.takeNamedMap(); err != nil {
			return Resolution{}, err
		}
	}
	s, err := d.finish()
	if err != nil {
		return Resolution{}, err
	}
	return Resolution{Setup: s, Notes: append(d.notes(), s.OtherMaps()...), PassedOver: d.passedOver}, nil
}

// Check finds the unknown names and bad values in some layers, and reads no file.
func (r Resolver) Check(schema *Schema, layers ...Layer) error {
	_, err := r.stack(schema, layers)
	return err
}

// Paths lists the files that some layers name, and reads none of them.
func (r Resolver) Paths(schema *Schema, layers ...Layer) []string {
	d, _ := r.stack(schema, layers) // what was applied before an error still counts
	var paths []string
	for _, s := range d.declared {
		if input, ok := s.Value.(*setting.InputValue); ok && input.NamesFile() && input.File() == nil {
			paths = append(paths, input.Paths()...)
		}
	}
	return paths
}

func (r Resolver) stack(schema *Schema, layers []Layer) (*draft, error) {
	d := r.newDraft(schema)
	return d, d.applyAll(layers)
}

// Change lays one more layer over a setup. If it brings a saved run, that run's settings and map come with it.
func (r Resolver) Change(s Setup, change Layer) (Setup, error) {
	d := r.draftOf(s)
	if err := d.apply(change); err != nil {
		return Setup{}, err
	}
	if len(change.Files) == 0 || change.Files["map"] != nil {
		return d.finish()
	}
	saved, err := d.savedRun()
	if err != nil {
		return Setup{}, err
	}
	if saved != nil {
		if err := cmp.Or(d.apply(*saved), d.apply(change)); err != nil {
			return Setup{}, err
		}
	}
	return d.finish()
}

// applyAll applies layers that come from outside, and then what the command fixes.
func (d *draft) applyAll(layers []Layer) error {
	for _, layer := range layers {
		own, err := d.ownPart(layer)
		if err != nil {
			return layer.blame(err)
		}
		if err := d.apply(own); err != nil {
			return err
		}
	}
	return d.settings.Apply(d.schema.Fixed)
}

// ownPart returns the layer with only the values that this command takes, and those that they imply.
func (d *draft) ownPart(layer Layer) (Layer, error) {
	written, _, _ := strings.Cut(layer.Mode, " ")
	otherMode := written != "" && written != d.schema.Mode()
	d.passedOver = d.passedOver || otherMode
	offered := d.settings.Without(d.schema.Omits...)

	own, implied := setting.Values{}, setting.Values{}
	for _, name := range layer.Values.Names() {
		s := offered.Find(name)
		usable := s != nil && (s.Role != setting.Output || d.Outputs != nil)
		switch {
		case usable && otherMode && !d.accepts(name, layer.Values[name]):
			// Two modes use the name for different things.
		case usable:
			own[name] = layer.Values[name]
			implied = implied.With(s.Implied)
		case layer.Typed || !d.anyDeclares(name):
			return layer, setting.Unknown(name)
		default:
			d.passedOver = true
		}
	}
	layer.Values = own
	if !layer.Complete && !otherMode {
		layer.Values = implied.With(own)
	}
	if layer.Typed {
		d.typed = append(d.typed, own.Names()...)
	}
	return layer, nil
}

func (d *draft) accepts(name, text string) bool {
	s := d.schema.Offered().Find(name)
	return s == nil || s.Value.Set(text) == nil
}

func (d *draft) anyDeclares(name string) bool {
	return slices.ContainsFunc(d.Schemas, func(s *Schema) bool { return s.Offered().Find(name) != nil })
}

func (d *draft) savedRun() (*Layer, error) {
	if d.schema.Saved == nil {
		return nil, nil
	}
	if err := d.readInputs(); err != nil {
		return nil, err
	}
	return d.schema.Saved(d.settings, d.Read)
}

func (d *draft) notes() []string {
	notes := d.replaced
	for _, name := range d.typed {
		if needs := d.settings.Find(name).Lacks(); needs != "" {
			notes = append(notes, NoEffect(name, needs))
		}
	}
	return notes
}

// NoEffect words the note for a flag that needs something else.
func NoEffect(flag, needs string) string {
	return fmt.Sprintf("--%s has no effect here; it needs %s", flag, needs)
}
