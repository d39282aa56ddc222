package game

import (
	"math"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/view/spell"
	"pathlab/sprites"
)

// transport is the bottom bar: play, step, reset, the timeline and the speed.
type transport struct {
	tab      *workspace.Tab
	overlays *overlays // for the compact layout's menu of speeds
}

func (t transport) describe(u *ui.UI, bar sprites.Rect) {
	status := t.tab.Status()

	icon := sprites.IconPlay
	if t.tab.Playing && !status.Done {
		icon = sprites.IconPause
	}
	if u.IconButton(bar.CutLeft(42), icon, "Play or pause (Space)", ui.Primary) {
		t.tab.TogglePlay()
	}
	bar.CutLeft(6)
	if u.IconButton(bar.CutLeft(34), sprites.IconStep, "Step (.)", ui.StyleIf(status.Done, ui.Disabled, ui.Quiet)) {
		t.tab.Step()
	}
	if u.IconButton(bar.CutLeft(34), sprites.IconReset, "Reset (R)", ui.Quiet) {
		t.tab.Reset()
	}
	const stopTip = "Stop training, and play what it has learned (Esc)"
	if status.Cancellable && u.IconButton(bar.CutLeft(34), sprites.IconStop, stopTip, ui.Quiet) {
		t.tab.CancelTraining()
	}
	if compact(u) {
		t.describeSpeedButton(u, bar.CutRight(38))
	} else {
		t.describeSpeed(u, bar.CutRight(170))
		bar = bar.Inset(10, 0)
	}
	position, scrubs := t.tab.Position()
	if !scrubs {
		u.Bar(bar.Inset(6, (bar.H-4)/2), status.Progress, sprites.Faint)
		return
	}
	t.describeMarkButtons(u, &bar, position)
	t.describeTimeline(u, bar, position)
}

// describeTimeline lets a press beside a mark go to that mark. A drag passes over them all.
func (t transport) describeTimeline(u *ui.UI, box sprites.Rect, position float64) {
	u.Tip(box, "Timeline: drag to any moment")
	marks := timelineMarks{Marks: t.tab.Marks(), slider: box}
	marks.draw(u)
	share, touch := u.Slider("timeline", box, position)
	if !touch.Held || u.Passive {
		return
	}
	if i, near := marks.near(u.In.Pointer.X); near && touch.Pressed {
		t.tab.ShowMark(i)
	} else if marks.Shown == nil || !near {
		t.tab.Seek(share)
	}
}

func (t transport) describeSpeed(u *ui.UI, box sprites.Rect) {
	const steps = float64(workspace.Fastest - workspace.Slowest)
	u.Tip(box, "Speed, from slow motion to flat out (+ and -)")
	u.Text("Speed", box.CutLeft(42), sprites.Small, sprites.Left, sprites.Muted)
	u.Text(speedLabel(t.tab.Speed), box.CutRight(34), sprites.Strong, sprites.Right, sprites.Ink)
	if share, touch := u.Slider("speed", box, float64(t.tab.Speed-workspace.Slowest)/steps); touch.Held {
		t.tab.Speed = workspace.Slowest + workspace.Speed(math.Round(share*steps))
	}
}

func (t transport) describeSpeedButton(u *ui.UI, box sprites.Rect) {
	ink, clicked := u.Surface("speed", box, ui.Plain)
	u.Text(speedLabel(t.tab.Speed), box, sprites.Strong, sprites.Centre, ink)
	if !clicked {
		return
	}
	var items []menuItem
	for _, speed := range []workspace.Speed{workspace.Fastest, 4, 2, 0, -2, workspace.Slowest} {
		label := speedLabel(speed)
		choose := func() { t.tab.Speed = speed }
		items = append(items, menuItem{name: label, label: label, ticked: speed == t.tab.Speed, choose: choose})
	}
	t.overlays.showMenu(box, items)
}

func speedLabel(speed workspace.Speed) string {
	switch {
	case speed == workspace.Fastest:
		return "max"
	case speed.Factor() < 1:
		return "1/" + spell.Amount(1/speed.Factor())
	}
	return spell.Amount(speed.Factor()) + "×"
}
