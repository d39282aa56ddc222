//go:build !js

package game

import (
	"context"
	"errors"
	"fmt"

	"github.com/atotto/clipboard"
	"github.com/ncruces/zenity"

	"pathlab/game/ui"
)

// Dialog implements [Disk]. Linux has one only if zenity, qarma or matedialog is installed.
// It does not ask before replacing a file, since the window does that once it has added the extension.
func (Desktop) Dialog(ctx context.Context, suggestion string, saves bool) (paths []string, err error) {
	options := []zenity.Option{zenity.Context(ctx), zenity.Filename(suggestion)}
	if saves {
		var path string
		path, err = zenity.SelectFileSave(append(options, zenity.Title("Save"))...)
		paths = []string{path}
	} else {
		paths, err = zenity.SelectFileMultiple(append(options, zenity.Title("Open"))...)
	}
	if errors.Is(err, zenity.ErrCanceled) {
		return nil, nil
	}
	return paths, err
}

// Clipboard implements [Disk].
func (Desktop) Clipboard(report func(error)) ui.Clipboard { return systemClipboard{report: report} }

type systemClipboard struct{ report func(error) }

func (c systemClipboard) Copy(text string) { c.check(clipboard.WriteAll(text)) }

func (c systemClipboard) Paste() string {
	text, err := clipboard.ReadAll()
	c.check(err)
	return text
}

func (c systemClipboard) check(err error) {
	switch {
	case err != nil && clipboard.Unsupported:
		c.report(errors.New("to copy and paste here, install xclip, xsel or wl-clipboard"))
	case err != nil:
		c.report(fmt.Errorf("the clipboard cannot be used, or holds no text (%w)", err))
	}
}
