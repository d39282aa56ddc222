package game

import (
	"slices"

	"pathlab/game/ui"
	"pathlab/game/workspace"
	"pathlab/internal/view"
)

// scene is one screen. Only the top of the stack gets input, and those under it still show.
type scene interface{ describe(u *ui.UI) }

// overlays is what lies over the workbench: the stack of dialogs, and a message. It is the [workspace.User].
type overlays struct {
	ui       *ui.UI
	dialogs  []scene
	toast    toast
	sentence func(error) string
	awake    float64 // the time until which the picture may still change
}

func (o *overlays) wake() { o.awake = max(o.awake, o.ui.Now+ui.TipDelay+0.1) }

func (o *overlays) push(s scene) {
	o.dialogs = append(o.dialogs, s)
	o.wake()
}

func (o *overlays) dismiss(s scene) {
	o.dialogs = slices.DeleteFunc(o.dialogs, func(other scene) bool { return other == s })
}

func (o *overlays) describeOver(bottom scene) {
	stack := append([]scene{bottom}, o.dialogs...)
	top := len(stack) - 1
	for _, s := range stack[:top] {
		o.ui.Beneath(func() { s.describe(o.ui) })
	}
	stack[top].describe(o.ui)
}

func (o *overlays) Ask(question workspace.Question, proceed func()) {
	o.push(&confirmation{overlays: o, Question: question, proceed: proceed})
}

func (o *overlays) Say(tone view.Tone, text string) {
	readingTime := min(4+float64(len(text))/20, 15)
	o.toast = toast{text: text, tone: tone, since: o.ui.Now, until: o.ui.Now + readingTime}
	o.awake = max(o.awake, o.toast.until+0.1)
}

func (o *overlays) Report(err error) {
	if err != nil {
		o.Say(view.Failure, o.sentence(err))
	}
}

func (o *overlays) message() string {
	if o.ui.Now > o.toast.until {
		return ""
	}
	return o.toast.text
}

// clearOldMessage removes a message, unless it has only just been said.
func (o *overlays) clearOldMessage() {
	if o.toast.since < o.ui.Now {
		o.toast = toast{}
	}
}
