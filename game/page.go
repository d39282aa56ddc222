package game

import "pathlab/internal/view"

// OpenPage restores what a page stored before a reload, and then opens the link in its address. Either may be empty.
func (a *App) OpenPage(stored, link string) {
	if stored != "" {
		a.overlays.Report(a.space.Restore(stored))
	}
	if link != "" {
		a.space.OpenLink(link)
	}
}

// receive opens whatever the user has brought to the page.
func (f *files) receive() {
	page, ok := f.host.(Page)
	if !ok {
		return
	}
	delivery, err := page.Next()
	f.overlays.Report(err)
	if delivery.Files != nil {
		f.space.Open(delivery.Files...)
	}
	if delivery.Link != "" {
		f.space.OpenLink(delivery.Link)
	}
}

func (f *files) share() {
	f.space.Share(func(fragment string) {
		f.host.(Page).Share(fragment)
		f.overlays.Say(view.Success, "Copied a link to this setup. It is in the address bar too.")
	})
}

// remember lets a page keep every tab across a reload.
func (f *files) remember() {
	page, ok := f.host.(Page)
	if !ok || f.space.Loading() {
		return
	}
	page.AskBeforeLeaving(len(f.space.Unsaved()) > 0)
	if now := f.space.Snapshot(); !now.Equal(f.remembered) {
		f.remembered = now
		now.Store(page.Remember)
	}
}
