package mode

import (
	"errors"

	"pathlab/internal/view"
)

// WithSections returns the error with more for the user to read, such as what a program wrote before it failed.
func WithSections(err error, sections []view.Section) error {
	if err == nil {
		return nil
	}
	return withSections{error: err, sections: sections}
}

type withSections struct {
	error
	sections []view.Section
}

func (e withSections) Unwrap() error { return e.error }

// SectionsOf returns what [WithSections] has added to an error.
func SectionsOf(err error) []view.Section {
	e, _ := errors.AsType[withSections](err)
	return e.sections
}
