package game

import (
	"math"

	"pathlab/game/ui"
	"pathlab/internal/mode"
	"pathlab/sprites"
)

var speeds = []float64{1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1, 2, 4, 8, 16, 64, math.Inf(1)}

const normalSpeed = 4

// describeTransport is the bottom bar: play, step, reset, the timeline and the speed.
func (b *workbench) describeTransport(u *ui.UI, bar sprites.Rect) {
	status := b.status()
	bar = bar.Inset(margin, 8)
	icon := sprites.IconPlay
	if b.playing && !status.Done {
		icon = sprites.IconPause
	}
	if u.IconButton(bar.CutLeft(42), icon, "Play or pause (Space)", ui.Primary) {
		b.togglePlay()
	}
	bar.CutLeft(6)
	if u.IconButton(bar.CutLeft(34), sprites.IconStep, "Step (.)", ui.StyleIf(status.Done, ui.Disabled, ui.Quiet)) {
		b.step()
	}
	if u.IconButton(bar.CutLeft(34), sprites.IconReset, "Reset (R)", ui.Quiet) {
		b.reset()
	}
	if status.Cancellable && u.IconButton(bar.CutLeft(34), sprites.IconStop, "Stop training, and play what it has learned (Esc)", ui.Quiet) {
		b.cancel()
	}
	b.describeSpeed(u, bar.CutRight(170))
	bar = bar.Inset(10, 0)
	if timeline, ok := b.run.(mode.Timeline); ok {
		if position, ready := timeline.Position(); ready {
			u.Tip(bar, "Timeline: drag to any moment")
			if share, touch := u.Slider("timeline", bar, position); touch.Held && !u.Passive {
				timeline.Seek(share)
				b.playing = false
			}
			return
		}
	}
	u.Bar(bar.Inset(6, (bar.H-4)/2), status.Progress, sprites.Faint)
}

func (b *workbench) describeSpeed(u *ui.UI, box sprites.Rect) {
	u.Tip(box, "Speed, from slow motion to flat out (+ and -)")
	label := mode.Amount(speeds[b.speed]) + "×"
	if b.speed == len(speeds)-1 {
		label = "max"
	} else if b.speed < normalSpeed {
		label = "1/" + mode.Amount(1/speeds[b.speed])
	}
	u.Text("Speed", box.CutLeft(42), sprites.Small, sprites.Left, sprites.Muted)
	u.Text(label, box.CutRight(34), sprites.Strong, sprites.Right, sprites.Ink)
	last := float64(len(speeds) - 1)
	if share, touch := u.Slider("speed", box, float64(b.speed)/last); touch.Held {
		b.speed = int(math.Round(share * last))
	}
}

func (b *workbench) changeSpeed(by int) { b.speed = max(0, min(b.speed+by, len(speeds)-1)) }

// togglePlay plays a finished run again.
func (b *workbench) togglePlay() {
	b.held = false
	if !b.status().Done {
		b.playing = !b.playing
		return
	}
	if timeline, ok := b.run.(mode.Timeline); ok {
		if _, ready := timeline.Position(); ready {
			timeline.Seek(0)
			b.playing = true
			return
		}
	}
	b.startOver(true)
}

func (b *workbench) step() {
	if b.playing = false; !b.status().Done {
		b.check(b.run.Step())
	}
}

func (b *workbench) reset() { b.startOver(false) }

func (b *workbench) startOver(playing bool) {
	b.app.guard("Start again?", "Start again", atStake([]*workbench{b}, false), func() {
		b.check(b.restart())
		b.playing, b.held = playing, false
	})
}

func (b *workbench) cancel() {
	if canceller, ok := b.run.(mode.Canceller); ok && b.status().Cancellable {
		canceller.Cancel()
	}
}

// back is what Escape does when no dialog is open: it undoes the most recent thing under way.
func (b *workbench) back() {
	switch e := &b.board.editor; {
	case e.anchor != nil:
		e.anchor = nil
	case !b.app.loading.Done():
		b.app.loading.Stop()
	case b.app.Message() != "":
		b.app.toast = toast{}
	default:
		b.cancel()
	}
}
