package game

import (
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
)

// Host is where the window's files come from and go to.
type Host interface {
	// FreshName returns a name that no file has yet.
	FreshName(stem, ext string) string
	Create(path string) (safefile.Draft, error)
}

// Disk is a host with folders, in which the window's own chooser lets the user browse.
// On any other host, a file is saved under the name that the window suggests.
type Disk interface {
	// Folder is where the chooser starts.
	Folder() string
}

// Page is a host that has an address, in whose fragment a setup can travel.
type Page interface {
	// Pick lets the user choose a file, which then arrives as a delivery.
	Pick()
	// Next returns the next thing that the user has brought to the page, or what the page could not do.
	Next() (Delivery, error)
	// Share gives the user a link to the page with that fragment.
	Share(fragment string)
	// Remember keeps a stored workspace for the next load of the page, and reports whether there was room.
	Remember(stored string) bool
	// AskBeforeLeaving says whether closing or reloading the page could lose work.
	AskBeforeLeaving(ask bool)
}

// Delivery is the files that the user has chosen or dropped, or a link that they have followed, or neither.
type Delivery struct {
	Files []*setting.File
	Link  string
}
