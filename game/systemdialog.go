package game

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// systemDialog is the scene that waits while the system's file dialog is open.
type systemDialog struct {
	overlays *overlays
	verb     string
	cancel   context.CancelFunc
	outcome  chan func()
}

// choose lets the user choose files, in the system's dialog if there is one and else in the window's own.
// With a name, it is a file to save.
func (f *files) choose(disk Disk, verb, name string, then func(paths ...string)) {
	folder := cmp.Or(f.folder, disk.Folder())
	ctx, cancel := context.WithCancel(context.Background())
	d := &systemDialog{overlays: f.overlays, verb: verb, cancel: cancel, outcome: make(chan func(), 1)}
	f.dialog = d
	f.overlays.push(d)
	go func() {
		paths, err := disk.Dialog(ctx, folder+string(filepath.Separator)+name, name != "")
		d.outcome <- func() {
			switch {
			case ctx.Err() != nil:
			case err != nil:
				f.showChooser(folder, verb, name, then)
			case len(paths) > 0:
				f.folder = filepath.Dir(paths[0])
				then(paths...)
			}
		}
	}()
}

// receive acts on what has come from the system's dialog or from the page.
func (f *files) receive() {
	if page, ok := f.host.(Page); ok {
		f.receiveFrom(page)
	}
	d := f.dialog
	if d == nil {
		return
	}
	if !slices.Contains(f.overlays.dialogs, scene(d)) { // the user has closed the scene
		f.closeDialog()
		return
	}
	select {
	case act := <-d.outcome:
		f.overlays.dismiss(d)
		f.overlays.wake()
		act()
		f.closeDialog()
	default:
	}
}

func (f *files) closeDialog() {
	if f.dialog != nil {
		f.dialog.cancel()
		f.dialog = nil
	}
}

func (d *systemDialog) describe(u *ui.UI) {
	body := d.overlays.dialog(u, d, d.verb, 360, 104)
	u.Paragraph("Choose in the file dialog that has opened.", &body, sprites.Body, sprites.Muted)
}
