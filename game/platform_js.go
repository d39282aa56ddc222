package game

import (
	"bytes"
	"context"
	"errors"
	"syscall/js"

	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
)

const inBrowser = true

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
func RunInBrowser(catalog mode.Catalog) {
	app := NewApp(browser{}, catalog)
	app.Touchscreen = js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
	app.OpenPage(page().Call("stored").String(), page().Call("newLink").String())
	if err := Run(context.Background(), app); err != nil {
		page().Call("fail", err.Error())
	}
}

// browser is the [Host] and the [Page] whose files are uploads and downloads.
type browser struct{}

func (browser) FreshName(stem, ext string) string          { return stem + ext }
func (browser) Create(name string) (safefile.Draft, error) { return &download{name: name}, nil }
func (browser) Pick()                                      { page().Call("pick") }
func (browser) Share(fragment string)                      { page().Call("share", fragment) }
func (browser) Remember(stored string) bool                { return page().Call("remember", stored).Bool() }
func (browser) AskBeforeLeaving(ask bool)                  { page().Set("unsaved", ask) }

func (browser) Next() (Delivery, error) {
	next := page().Get("deliveries").Call("shift")
	switch {
	case next.IsUndefined():
		return Delivery{}, nil
	case next.Get("problem").Truthy():
		return Delivery{}, errors.New(next.Get("problem").String())
	case next.Get("news").Truthy():
		return Delivery{News: next.Get("news").String()}, nil
	case !next.Get("link").IsUndefined():
		return Delivery{Link: next.Get("link").String()}, nil
	}
	var delivery Delivery
	for i := range next.Get("files").Length() {
		file := next.Get("files").Index(i)
		data := make([]byte, file.Get("bytes").Length())
		js.CopyBytesToGo(data, file.Get("bytes"))
		delivery.Files = append(delivery.Files, &setting.File{Path: file.Get("name").String(), Data: data})
	}
	return delivery, nil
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
