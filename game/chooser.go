package game

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pathlab/game/ui"
	"pathlab/sprites"
)

// chooser browses folders where the system has no dialog for that. A path can also be typed.
type chooser struct {
	files   *files
	verb    string
	name    string
	entries []string // a folder's name ends in a slash
	choose  func(paths ...string)
}

const nameField = "file name"

func (f *files) showChooser(folder, verb, name string, choose func(paths ...string)) {
	c := &chooser{files: f, verb: verb, name: name, choose: choose}
	c.enter(folder)
	f.overlays.push(c)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c *chooser) enter(folder string) {
	c.files.overlays.ui.Focus(nameField, c.name)
	listed, err := os.ReadDir(folder)
	if err != nil {
		c.files.overlays.Report(err)
		return
	}
	var folders, files []string
	for _, entry := range listed {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir() || !entry.Type().IsRegular() && isFolder(filepath.Join(folder, name)): // or a link to one
			folders = append(folders, name+"/")
		case c.files.space.Opens(name):
			files = append(files, name)
		}
	}
	c.files.folder = folder
	c.entries = slices.Concat([]string{"../"}, folders, files)
}

func (c *chooser) accept(path string) {
	path = strings.Trim(path, `"`) // Windows copies a path with quotes around it
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.files.folder, path)
	}
	if isFolder(path) {
		c.enter(path)
		return
	}
	c.files.overlays.dismiss(c)
	c.choose(path)
}

func (c *chooser) describe(u *ui.UI) {
	body := c.files.overlays.dialog(u, c, c.verb, 600, 480)
	u.Text(c.files.folder, body.CutTop(22), sprites.Small, sprites.Left, sprites.Muted)
	c.describeName(u, body.CutBottom(34))
	body.CutBottom(12)
	u.Round(body, 8, sprites.Backdrop)
	u.Scroll("folder "+c.files.folder, body.Inset(0, 6), func(column *sprites.Rect) {
		for _, name := range c.entries {
			row := column.CutTop(27).Inset(8, 0)
			if row.Intersect(body).H > 0 {
				c.describeEntry(u, row, name)
			}
		}
	})
}

func (c *chooser) describeName(u *ui.UI, row sprites.Rect) {
	button := row.CutRight(96)
	row.CutRight(8)
	typed, _ := u.Field(nameField, row, c.name, sprites.Left, ui.Plain)
	pressed := u.Button(button, c.verb, ui.Primary) || u.In.Typed(ui.Enter)
	if pressed && typed != "" {
		c.accept(typed)
		return
	}
	c.name = typed
}

func (c *chooser) describeEntry(u *ui.UI, row sprites.Rect, name string) {
	if _, clicked := u.Surface(name, row, ui.Quiet); clicked {
		c.accept(name)
	}
	icon, colour := sprites.IconTable, sprites.Faint
	if strings.HasSuffix(name, "/") {
		icon, colour = sprites.IconOpen, sprites.Accent
	}
	u.Sprite(icon, row.CutLeft(32).Centre(), 15, colour)
	u.Text(strings.TrimSuffix(name, "/"), row, sprites.Body, sprites.Left, sprites.Ink)
}
