package game

import (
	"context"

	"pathlab/game/ui"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
)

// Host is where the window's files come from and go to.
type Host interface {
	// FreshName returns a name that no file has yet.
	FreshName(stem, ext string) string
	Create(path string) (safefile.Draft, error)
}

// Disk is a host with folders, in which the user can browse.
// On any other host, a file is saved under the name that the window suggests.
type Disk interface {
	// Folder is where the chooser starts.
	Folder() string
	// Dialog shows the system's own dialog, and returns when the user has chosen, or nil if they cancel.
	// The suggestion is a path to save under, or a folder to open from. Where there is none, it returns an error.
	Dialog(ctx context.Context, suggestion string, saves bool) (paths []string, err error)
	// Clipboard returns the system's, which tells report of any failure.
	Clipboard(report func(error)) ui.Clipboard
}

// Page is a host that has an address, in whose fragment a setup can travel.
type Page interface {
	// Pick lets the user choose a file, which then arrives as a delivery.
	Pick()
	// Next returns the next thing that the user has brought to the page, or what the page could not do.
	Next() (Delivery, error)
	// Share gives the user a link to the page with that fragment. If it is copied, that arrives as news.
	Share(fragment string)
	// Remember keeps a stored workspace for the next load of the page, and reports whether there was room.
	Remember(stored string) bool
	// AskBeforeLeaving says whether closing or reloading the page could lose work.
	AskBeforeLeaving(ask bool)
}

// Delivery is the files that the user has chosen or dropped, a link that they have followed, good news, or nothing.
type Delivery struct {
	Files      []*setting.File
	Link, News string
}
