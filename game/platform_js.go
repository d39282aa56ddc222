package game

import (
	"bytes"
	"context"
	"errors"
	"syscall/js"

	"pathlab/internal/setting"
	"pathlab/internal/store/safefile"
)

const (
	inBrowser  = true
	wheelNotch = 100
)

// page is the object through which the page's own script offers what only a browser can do.
func page() js.Value { return js.Global().Get("pathlab") }

var announced [2]string

// announce tells the page's title and its screen readers how things stand.
func announce(title, message string) {
	if now := [2]string{title, message}; now != announced {
		announced = now
		page().Call("announce", title, message)
	}
}

// RunInBrowser runs the game in the page that loaded it.
func RunInBrowser() {
	app := NewApp(browser{})
	if fragment := page().Call("fragment").String(); fragment != "" {
		app.OpenLink(fragment)
	}
	if err := Run(context.Background(), app); err != nil {
		page().Call("fail", err.Error())
	}
}

// browser is the [Host] and the [Page] whose files are uploads and downloads.
type browser struct{}

func (browser) ChooseOpen(*App)                                        { page().Call("pick") }
func (browser) ChooseSave(_ *App, name string, then func(path string)) { then(name) }
func (browser) FreshName(stem, ext string) string                      { return stem + ext }
func (browser) Create(name string) (safefile.Draft, error)             { return &download{name: name}, nil }
func (browser) Share(fragment string)                                  { page().Call("share", fragment) }
func (browser) Remember(fragment string)                               { page().Call("remember", fragment) }

func (browser) Picked() (setting.File, error) {
	picked := page().Get("picked").Call("shift")
	if picked.IsUndefined() {
		return setting.File{}, nil
	} else if problem := picked.Get("problem"); !problem.IsUndefined() {
		return setting.File{}, errors.New(problem.String())
	}
	data := make([]byte, picked.Get("bytes").Length())
	js.CopyBytesToGo(data, picked.Get("bytes"))
	return setting.File{Path: picked.Get("name").String(), Data: data}, nil
}

type download struct {
	bytes.Buffer
	name string
}

func (d *download) Commit() error {
	array := js.Global().Get("Uint8Array").New(d.Len())
	js.CopyBytesToJS(array, d.Bytes())
	page().Call("download", d.name, array)
	return nil
}

func (d *download) Discard() {}
