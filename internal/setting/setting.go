// Package setting declares each setting once. Its flag, TOML key, URL parameter, validation,
// sidebar control and entry in the reference all come from that declaration.
package setting

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Value is a typed variable that reads and writes itself as text.
type Value interface {
	// Set parses and checks the text. On an error the variable keeps its value.
	Set(text string) error
	String() string
	// Type is the placeholder that help shows, such as N or X,Y.
	Type() string
	// Stored is the value as TOML holds it, or nil where it is left to be chosen automatically.
	Stored() any
}

// Role says what a change of a setting does, and so where the window shows it.
type Role int

// The roles.
const (
	Restart Role = iota // the run starts again
	Live                // the run carries on with the new value
	Layer               // only the picture changes
	Source              // the map is made or read again
	Command             // for the command line and setups; the window has no control for it
	Output              // names something to write; never saved in a setup or a link
)

// Setting is one declaration.
type Setting struct {
	Name, Label, Help string
	Default           string
	Value             Value
	Role              Role
	// Given says that a flag, a setup or a link has set it.
	Given bool
	// Relevant, if set, says whether the sidebar should show the setting now.
	Relevant func() bool
	// Outdaters names the settings whose change in the window returns this one to its default.
	Outdaters []string
}

func declare(value Value, name, help string) *Setting {
	label := strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "-", " ")
	return &Setting{Name: name, Label: label, Help: help, Default: value.String(), Value: value}
}

// As gives the setting a role other than [Restart].
func (s *Setting) As(role Role) *Setting { s.Role = role; return s }

// Labelled gives the sidebar a label other than the name.
func (s *Setting) Labelled(label string) *Setting { s.Label = label; return s }

// When shows the setting in the sidebar only while the condition holds.
func (s *Setting) When(relevant func() bool) *Setting { s.Relevant = relevant; return s }

// OutdatedBy marks a setting that makes no sense after one of those changes, as a scenario after "map".
func (s *Setting) OutdatedBy(names ...string) *Setting { s.Outdaters = names; return s }

// Changed reports whether the value differs from the default.
func (s *Setting) Changed() bool { return s.Value.String() != s.Default }

// Error is a value that a setting refuses.
type Error struct {
	Name string
	Err  error
}

func (e *Error) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Values holds settings as text, by name.
type Values map[string]string

// Only returns the values that the set declares.
func (v Values) Only(set Set) Values {
	known := maps.Clone(v)
	maps.DeleteFunc(known, func(name, _ string) bool { return set.Find(name) == nil })
	return known
}

// Set is a list of settings, in the order in which people see them.
type Set []*Setting

// Find returns the setting with that name, or nil.
func (set Set) Find(name string) *Setting {
	if i := slices.IndexFunc(set, func(s *Setting) bool { return s.Name == name }); i >= 0 {
		return set[i]
	}
	return nil
}

// Where returns the settings that pass the test.
func (set Set) Where(keep func(*Setting) bool) Set {
	return slices.DeleteFunc(slices.Clone(set), func(s *Setting) bool { return !keep(s) })
}

// Without returns the settings other than those named.
func (set Set) Without(names ...string) Set {
	return set.Where(func(s *Setting) bool { return !slices.Contains(names, s.Name) })
}

// Apply sets the values in order of name, and stops at the first unknown name or bad value.
func (set Set) Apply(values Values) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		s := set.Find(name)
		if s == nil {
			return fmt.Errorf("there is no setting %.40q; --help lists them", name)
		}
		if err := s.Value.Set(strings.TrimSpace(values[name])); err != nil {
			return &Error{name, err}
		}
		s.Given = true
	}
	return nil
}

// Values returns the current values.
func (set Set) Values() Values {
	values := Values{}
	for _, s := range set {
		values[s.Name] = s.Value.String()
	}
	return values
}

// Outdate resets the settings that a change of the named one outdates.
func (set Set) Outdate(changed string) {
	for _, s := range set {
		if slices.Contains(s.Outdaters, changed) {
			_ = s.Value.Set(s.Default) // a default is always valid
		}
	}
}

// Keep returns a function that brings back the current values.
func (set Set) Keep() (restore func()) {
	values, files := set.Values(), map[*File]File{}
	for _, s := range set {
		if v, ok := s.Value.(FileValue); ok {
			files[v.File] = *v.File
		}
	}
	return func() {
		_ = set.Apply(values) // a value's own spelling is always valid
		for variable, file := range files {
			*variable = file
		}
	}
}
