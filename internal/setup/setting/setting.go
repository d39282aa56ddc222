// Package setting declares each setting once. Its flag, TOML key, URL parameter, check, sidebar control
// and entry in the reference all come from that declaration.
//
// A declaration is bound to a typed variable. Whoever needs a setup's values declares the settings on
// variables of their own and applies the values, so no two readers share any state.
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
}

// Role says what a change of a setting does, and so where the window shows it.
type Role int

// The roles.
const (
	Restart   Role = iota // the run starts again
	Live                  // the run carries on with the new value
	Layer                 // only the picture changes
	Source                // the map is made or read again
	NoControl             // as Restart, but the sidebar has no control for it
	Output                // says what to write and where; never stored in a setup or a link
)

// The changes that are not of one setting, for [Setting.OutdatedBy].
const (
	NewMap   = "a new map"
	Edit     = "an edit"
	NewUnits = "a change between pixels and metres"
)

// Setting is one declaration.
type Setting struct {
	Name, Label, Help string
	Default           string
	Value             Value
	Role              Role
	// Outdaters names the changes that return this setting to its default.
	Outdaters []string
	// Implied holds the values that typing this setting brings, unless they are typed beside it.
	Implied Values
	// Work names what the user loses with the value, such as "the training". Most settings have none.
	Work string

	conditions []Condition
}

// Condition is what must hold for a setting to have an effect.
type Condition struct {
	// Needs completes the sentence "it needs …".
	Needs string
	Holds func() bool
	// StillShown keeps the control in the sidebar, for a setting whose change makes the condition hold.
	StillShown bool
}

// Needs returns a condition.
func Needs(what string, holds func() bool) Condition { return Condition{Needs: what, Holds: holds} }

// Unless returns the condition that another setting does not override this one. The control stays in the sidebar.
func Unless(flag string, overrides func() bool) Condition {
	return Condition{Needs: "a run without " + flag, Holds: func() bool { return !overrides() }, StillShown: true}
}

func declare(value Value, name, help string) *Setting {
	return &Setting{Name: name, Label: inWords(name), Help: help, Default: value.String(), Value: value}
}

// inWords turns a name such as map-seed into Map seed.
func inWords(name string) string {
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "-", " ")
}

// As gives the setting a role other than [Restart].
func (s *Setting) As(role Role) *Setting {
	s.Role = role
	return s
}

// Labelled gives the sidebar a label other than the name.
func (s *Setting) Labelled(label string) *Setting {
	s.Label = label
	return s
}

// When adds conditions. Unless they all hold, the sidebar hides the setting, and typing it brings a note.
func (s *Setting) When(conditions ...Condition) *Setting {
	s.conditions = append(s.conditions, conditions...)
	return s
}

// OrWhen gives the setting an effect in one more case, whatever its conditions so far say.
func (s *Setting) OrWhen(holds func() bool) *Setting {
	for i, c := range s.conditions {
		s.conditions[i].Holds = func() bool { return c.Holds() || holds() }
	}
	return s
}

// OutdatedBy marks a setting that makes no sense after one of those changes, as a scenario after a [NewMap].
func (s *Setting) OutdatedBy(changes ...string) *Setting {
	s.Outdaters = changes
	return s
}

// Implies gives another setting a value whenever this one is typed without it.
func (s *Setting) Implies(name, value string) *Setting {
	s.Implied = s.Implied.With(Values{name: value})
	return s
}

// Holding says that the value is work of the user's, which is never discarded unasked.
func (s *Setting) Holding(work string) *Setting {
	s.Work = work
	return s
}

// Lacks says what the setting needs in order to have an effect, or is empty if it has one.
func (s *Setting) Lacks() string {
	for _, c := range s.conditions {
		if !c.Holds() {
			return c.Needs
		}
	}
	return ""
}

// Shown reports whether the sidebar should offer the setting.
func (s *Setting) Shown() bool {
	return !slices.ContainsFunc(s.conditions, func(c Condition) bool { return !c.StillShown && !c.Holds() })
}

// Reset returns the setting to its default.
func (s *Setting) Reset() {
	_ = s.Value.Set(s.Default) // a default is always valid
}

// Error is a value that a setting refuses, or that cannot run with the others.
type Error struct {
	Name string
	Err  error
}

// Errorf returns an [Error] about the named setting.
func Errorf(name, format string, args ...any) error {
	return &Error{Name: name, Err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Values holds settings as text, by name.
type Values map[string]string

// Has reports whether there is a value of that name.
func (v Values) Has(name string) bool {
	_, has := v[name]
	return has
}

// Names lists the names in alphabetical order.
func (v Values) Names() []string { return slices.Sorted(maps.Keys(v)) }

// With returns a copy in which the changes replace or add to the values.
func (v Values) With(changes Values) Values {
	merged := make(Values, len(v)+len(changes))
	maps.Copy(merged, v)
	maps.Copy(merged, changes)
	return merged
}

// Without returns a copy that lacks the named values.
func (v Values) Without(names ...string) Values {
	kept := v.With(nil)
	for _, name := range names {
		delete(kept, name)
	}
	return kept
}

// Set is a list of settings, in the order in which people see them.
type Set []*Setting

// Find returns the setting with that name, or nil.
func (set Set) Find(name string) *Setting {
	for _, s := range set {
		if s.Name == name {
			return s
		}
	}
	return nil
}

// Where returns the settings that pass the test.
func (set Set) Where(keep func(*Setting) bool) Set {
	return slices.DeleteFunc(slices.Clone(set), func(s *Setting) bool { return !keep(s) })
}

// InRoles returns the settings that have one of the roles.
func (set Set) InRoles(roles ...Role) Set {
	return set.Where(func(s *Setting) bool { return slices.Contains(roles, s.Role) })
}

// Without returns the settings other than those named.
func (set Set) Without(names ...string) Set {
	return set.Where(func(s *Setting) bool { return !slices.Contains(names, s.Name) })
}

// As gives every setting of the set a role.
func (set Set) As(role Role) Set {
	for _, s := range set {
		s.As(role)
	}
	return set
}

// When adds conditions to every setting of the set.
func (set Set) When(conditions ...Condition) Set {
	for _, s := range set {
		s.When(conditions...)
	}
	return set
}

// Apply sets the values in order of name, and stops at the first unknown name or bad value.
func (set Set) Apply(values Values) error {
	for _, name := range values.Names() {
		s := set.Find(name)
		if s == nil {
			return Unknown(name)
		}
		if err := s.Value.Set(strings.TrimSpace(values[name])); err != nil {
			return &Error{Name: name, Err: err}
		}
	}
	return nil
}

// Unknown is the error for a name that no setting has.
func Unknown(name string) error {
	return fmt.Errorf("there is no setting %.40q; --help lists them", name)
}

// Values returns the current values.
func (set Set) Values() Values {
	values := make(Values, len(set))
	for _, s := range set {
		values[s.Name] = s.Value.String()
	}
	return values
}
