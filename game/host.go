package game

import (
	"pathlab/internal/setting"
	"pathlab/internal/store/safefile"
)

// Host is where the window's files come from and go to.
type Host interface {
	// ChooseOpen lets the user pick a file, and gives it to [App.Open].
	ChooseOpen(a *App)
	// ChooseSave lets the user settle a file's name, starting from a suggestion.
	ChooseSave(a *App, suggestion string, then func(path string))
	// FreshName returns a name that no file has yet.
	FreshName(stem, ext string) string
	Create(path string) (safefile.Draft, error)
}

// Page is a host that has an address, in whose fragment a setup can travel.
type Page interface {
	// Share gives the user a link to the page with that fragment.
	Share(fragment string)
	// Remember keeps the fragment for the next load of the page.
	Remember(fragment string)
	// Picked returns the next file that the user has chosen or dropped, if any, or what the page could not do.
	Picked() (setting.File, error)
}
