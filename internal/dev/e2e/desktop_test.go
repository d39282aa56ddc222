package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pathlab/game"
	"pathlab/internal/modes/catalog"
)

// dragSource is a GTK window from which a file can be dragged, as from a file manager.
const dragSource = `
import sys, gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, GLib, Gtk

button = Gtk.Button(label="file")
button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
button.drag_source_add_uri_targets()
button.connect("drag-data-get", lambda _, __, data, *___: data.set_uris([GLib.filename_to_uri(sys.argv[1])]))
window = Gtk.Window(title="source", default_width=100, default_height=100)
window.add(button)
window.show_all()
Gtk.main()
`

func TestAFileDraggedFromAnotherWindowOpens(t *testing.T) {
	python := need(t, "/usr/bin/python3") // the system's own, which has GTK
	need(t, "/usr/lib/python3/dist-packages/gi/")
	w := openWindow(t, program())
	path := filepath.Join(w.folder, "a field é.toml")
	writeFile(t, path, field)
	startUntilCleanup(t, w.command(python, "-c", dragSource, path))
	w.do("search --sync --onlyvisible --name ^source$ windowraise")

	w.do("mousemove 50 50 sleep 1 mousedown 1")
	for x := 100; x <= 600; x += 100 {
		w.do("sleep 0.3 mousemove %d 300", x)
	}
	w.do("sleep 1 mouseup 1")
	w.awaitTitle("A* found a path · Cost 2\n")
}

func TestTheSystemsFileDialogAndClipboardWork(t *testing.T) {
	need(t, "zenity")
	layout := locator{game.NewApp(game.Desktop{}, catalog.All)}
	defer layout.Close()
	w := openWindow(t, program())

	paste := w.command(need(t, "xclip"), "-selection", "clipboard", "-quiet")
	paste.Stdin = strings.NewReader("9x1\n")
	startUntilCleanup(t, paste)
	for _, name := range []string{"map", "open", "size"} {
		at := layout.click(t, name)
		w.drag(at, at)
	}
	w.do("keydown ctrl sleep 0.3 key v sleep 0.3 keyup ctrl sleep 0.3 key Return")
	w.awaitTitle("Cost 1.6\n")

	saved := filepath.Join(w.folder, "row.toml")
	w.do("keydown ctrl sleep 0.3 key s sleep 0.3 keyup ctrl")
	w.answerFileDialog("^Save$", saved)
	eventually(t, "the setup", func() (string, bool) {
		text, _ := os.ReadFile(saved)
		return string(text), strings.Contains(string(text), "9x1")
	})

	path := filepath.Join(w.folder, "field.toml")
	writeFile(t, path, field)
	at, _ := layout.Locate("Open")
	w.drag(at, at)
	w.answerFileDialog("^Open$", path)
	w.awaitTitle("Cost 2\n")
}
