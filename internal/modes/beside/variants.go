package beside

import (
	"errors"
	"slices"
	"strings"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
)

// Name is that of the setting which lists the variants.
const Name = "beside"

// Variant is the setup of one panel.
type Variant struct {
	Title string
	setup.Setup
}

// Declare returns the setting. The main setting is the choice whose options can be listed by name alone.
func Declare(variable *[]setting.Values, main *setting.Setting, example string) *setting.Setting {
	help := "Run others beside it, in step: a list of " + main.Name + "s, or of changes such as " + example
	return setting.VariantsOf(variable, Name, main, help).Labelled("Side by side")
}

// Variants returns the setup by itself, and then the setup with each of the changes.
// Each is titled by what sets it apart.
func Variants(s setup.Setup, changes []setting.Values) ([]Variant, error) {
	var varied setting.Values
	for _, change := range changes {
		varied = varied.With(change)
	}
	if err := checkVaried(s.Settings(), varied); err != nil {
		return nil, &setting.Error{Name: Name, Err: err}
	}
	var variants []Variant
	for _, change := range slices.Concat([]setting.Values{nil}, changes) {
		one, err := s.With(setup.Layer{Values: change.With(setting.Values{Name: ""})})
		if err != nil {
			return nil, setting.Errorf(Name, "%v", err)
		}
		if change == nil {
			change = varied
			if main := mainOf(s.Settings()); varied.Has(main) {
				change = setting.Values{main: s.Value(main)}
			}
		}
		variants = append(variants, Variant{Title: title(one.Settings(), change), Setup: one})
	}
	return variants, nil
}

func checkVaried(settings setting.Set, varied setting.Values) error {
	for _, name := range varied.Names() {
		s := settings.Find(name)
		if s == nil {
			return setting.Unknown(name)
		}
		if name == Name || s.Role != setting.Restart && s.Role != setting.Live {
			return errors.New(name + " cannot differ between panels, which share the map, the files and the layers")
		}
	}
	return nil
}

func mainOf(settings setting.Set) string {
	return settings.Find(Name).Value.(setting.Variants).Main.Name
}

// title spells the values of the settings that a change names, the main one first.
func title(settings setting.Set, change setting.Values) string {
	var parts []string
	for _, s := range settings.Where(func(s *setting.Setting) bool { return change.Has(s.Name) }) {
		label, _, _ := strings.Cut(s.Label, ",") // "ε, exploration"
		if s.Name == mainOf(settings) {
			parts = slices.Insert(parts, 0, s.Value.(*setting.Choice).Title())
		} else {
			parts = append(parts, label+" "+s.Value.String())
		}
	}
	return strings.Join(parts, ", ")
}
