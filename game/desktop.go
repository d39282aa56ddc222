package game

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pathlab/game/ui"
	"pathlab/internal/setting"
	"pathlab/internal/store/safefile"
	"pathlab/sprites"
)

// Desktop is the [Host] with a file system. Its file chooser is a scene, so it needs nothing installed.
type Desktop struct{}

// ChooseOpen implements [Host].
func (Desktop) ChooseOpen(a *App) {
	a.push(newChooser(a, "Open", "", func(path string) { a.Open(setting.File{Path: path}) }))
}

// ChooseSave implements [Host].
func (d Desktop) ChooseSave(a *App, suggestion string, then func(string)) {
	ext := filepath.Ext(suggestion)
	name := filepath.Base(d.FreshName(strings.TrimSuffix(suggestion, ext), ext))
	a.push(newChooser(a, "Save", name, func(path string) {
		if !strings.EqualFold(filepath.Ext(path), ext) {
			path += ext
		}
		if _, err := os.Stat(path); err != nil {
			then(path)
			return
		}
		a.push(&confirmation{a, "Replace the file?", path + " exists already.", "Replace", func() { then(path) }})
	}))
}

// FreshName implements [Host]. The name is in the working folder.
func (Desktop) FreshName(stem, ext string) string {
	folder, _ := os.Getwd() // without it, the name is relative
	path := filepath.Join(folder, stem+ext)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = filepath.Join(folder, fmt.Sprintf("%s-%d%s", stem, n, ext))
	}
}

// Create implements [Host].
func (Desktop) Create(path string) (safefile.Draft, error) { return safefile.Create(path) }

// chooser browses folders. A path can also be typed.
type chooser struct {
	app          *App
	verb         string
	folder, name string
	entries      []string // a folder's name ends in a slash
	choose       func(path string)
}

func newChooser(a *App, verb, name string, choose func(string)) *chooser {
	c := &chooser{app: a, verb: verb, name: name, choose: choose}
	if a.folder == "" {
		a.folder, _ = os.Getwd() // enter reports it if there is none
	}
	c.enter(a.folder)
	return c
}

func (c *chooser) enter(folder string) {
	defer c.app.ui.Focus("file name", c.name)
	listed, err := os.ReadDir(folder)
	if err != nil {
		c.app.report(err)
		return
	}
	var folders, files []string
	for _, entry := range listed {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			folders = append(folders, name+"/")
		case c.app.opens(setting.File{Path: name}):
			files = append(files, name)
		}
	}
	c.folder, c.app.folder, c.entries = folder, folder, slices.Concat([]string{"../"}, folders, files)
}

func (c *chooser) accept(name string) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.folder, name)
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		c.enter(name)
		return
	}
	c.app.dismiss(c)
	c.choose(name)
}

func (c *chooser) describe(u *ui.UI) {
	body := c.app.dialog(u, c, c.verb, 600, 480)
	u.Text(c.folder, body.CutTop(22), sprites.Small, sprites.Left, sprites.Muted)
	footer := body.CutBottom(34)
	body.CutBottom(12)
	button := footer.CutRight(96)
	footer.CutRight(8)
	suggestion := c.name
	c.name, _ = u.Field("file name", footer, c.name, sprites.Left, ui.Plain)
	if typed := c.name; (u.Button(button, c.verb, ui.Primary) || u.In.Typed(ui.Enter)) && typed != "" {
		c.name = suggestion
		c.accept(typed)
	}
	u.Round(body, 8, sprites.Backdrop)
	u.Scroll("folder "+c.folder, body.Inset(0, 6), func(column *sprites.Rect) {
		for _, name := range c.entries {
			if row := column.CutTop(27).Inset(8, 0); row.Intersect(body).H > 0 {
				c.describeEntry(u, row, name)
			}
		}
	})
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
