package workspace

import (
	"math"

	"pathlab/internal/mode"
)

// Speed counts the steps from normal speed, which is 0.
type Speed int

// The slowest speed, and the one that goes flat out.
const (
	Slowest Speed = -4
	Fastest Speed = 6
)

var speedFactors = [...]float64{1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1, 2, 4, 8, 16, 64, math.Inf(1)}

// Factor is how many times faster than normal the speed is.
func (s Speed) Factor() float64 { return speedFactors[s-Slowest] }

// Playback is the state of a tab's bottom bar.
type Playback struct {
	Playing bool
	Speed   Speed
	// held marks a pause that the run asked for. It ends by itself when an edit gives the run more to do.
	held  bool
	phase string
}

// ChangeSpeed goes that many steps faster.
func (p *Playback) ChangeSpeed(by Speed) { p.Speed = max(Slowest, min(p.Speed+by, Fastest)) }

func (t *Tab) enterPhase(status mode.Status) {
	t.phase = status.Phase
	t.Playing = t.Playing || t.held
	t.held = status.Hold && t.Playing
	if t.held {
		t.Playing = false

	}
	if learner, ok := t.run.(mode.Learner); ok && !learner.Trains() {
		t.adoptPolicy()
	}
}

// Position is the place on the timeline, if the run has one to scrub.
func (t *Tab) Position() (share float64, ok bool) {
	if timeline, has := t.run.(mode.Timeline); has {
		return timeline.Position()
	}
	return 0, false
}

// Seek pauses at a place on the timeline.
func (t *Tab) Seek(share float64) {
	if timeline, has := t.run.(mode.Timeline); has {
		timeline.Seek(share)
		t.Playing = false
	}
}

// TogglePlay plays or pauses. It plays a finished run again.
func (t *Tab) TogglePlay() {
	t.held = false
	if t.Status().Done {
		t.Replay(func() {})
	} else {
		t.Playing = !t.Playing
	}
}

// Replay plays the run from its start, and then calls begun. If that would lose work, it asks first.
func (t *Tab) Replay(begun func()) {
	play := func() {
		t.Playing = true
		begun()
	}
	if _, scrubs := t.Position(); scrubs {
		t.Seek(0)
		play()
		return
	}
	t.startAgain(play)
}

// Step pauses, and plays one visible step.
func (t *Tab) Step() {
	t.Playing = false
	if !t.Status().Done {
		t.check(t.run.Step())
	}
}

// Reset starts the run again, paused.
func (t *Tab) Reset() { t.startAgain(func() { t.Playing = false }) }

func (t *Tab) startAgain(then func()) {
	t.adoptPolicy()
	guard(t.user, "Start again?", "Start again", t.workInRun(), func() {
		t.start()
		then()
	})
}

// CancelTraining cuts training short, to see what it has learned so far.
func (t *Tab) CancelTraining() {
	if canceller, ok := t.run.(mode.Canceller); ok && t.Status().Cancellable {
		canceller.Cancel()
	}
}
