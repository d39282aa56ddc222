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

// receiveFrom opens whatever the user has brought to the page.
func (f *files) receiveFrom(page Page) {
	delivery, err := page.Next()
	if delivery.News != "" {
		f.overlays.Say(view.Success, delivery.News)
	}
	f.overlays.Report(err)
	if delivery.Files != nil {
		f.space.Open(delivery.Files...)
	}
	if delivery.Link != "" {
		f.space.OpenLink(delivery.Link)
	}
}

func (f *files) share() { f.space.Share(f.host.(Page).Share) }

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
