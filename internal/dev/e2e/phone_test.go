package e2e

import (
	"fmt"
	"math"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pathlab/game/ui"
	"pathlab/internal/dev/gridtest"
	"pathlab/sprites"
)

// phone is a tab that is used by touch alone.
type phone struct {
	*tab
	layout locator
	name   string
}

func newPhone(t *testing.T, width, height int) phone {
	p := phone{tab: openTab(t), name: fmt.Sprint(width, "x", height)}
	p.do(chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.visit("mode=plan&map=open&size=11x7&start=0,3&goal=10,3")
	p.layout = newLocator(t, "map = 'open'\nsize = '11x7'\nstart = [0, 3]\ngoal = [10, 3]")
	p.layout.Touchscreen = true
	p.layout.Resize(width, height, 1)
	return p
}

// swipe moves a finger, and holds it still before it lifts, so that nothing coasts on.
func (p phone) swipe(from, to sprites.Point) {
	type fingers = []sprites.Point
	p.touch(fingers{from}, fingers{to})
	p.layout.Swipe(from, to)
}

// tap scrolls to each control in turn, and taps it.
func (p phone) tap(names ...string) {
	p.t.Helper()
	for _, name := range names {
		for at, by := p.layout.WayTo(name); math.Abs(by) > 1; at, by = p.layout.WayTo(name) {
			p.swipe(at, at.Sub(sprites.Pt(0, math.Copysign(80, by))))
		}
		p.touch([]sprites.Point{p.layout.click(p.t, name)})
	}
}

// enter taps a field, and types on the keyboard that this must bring up.
func (p phone) enter(name, text string) {
	p.t.Helper()
	p.tap(name)
	focused := p.text(`document.activeElement.matches("input:not([hidden])") ? document.activeElement.ariaLabel : ""`)
	if focused != name {
		p.t.Fatalf("a tap on %s gives the keyboard to %q", name, focused)
	}
	gridtest.Must(chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}))
	p.screenshot(p.name + " typing")
	p.keys(kb.Enter)
	p.layout.Update(ui.Input{Text: &text, Keys: []ui.Key{ui.Enter}})
	p.layout.Tap(ui.Nowhere)
}

func (p phone) finish(mode, result string) {
	p.t.Helper()
	p.tap("speed", "max")
	p.await(mode + " · " + result)
	p.frames()
	p.screenshot(p.name + " " + mode)
}

func TestAWholeJobByTouchInEveryMode(t *testing.T) {
	for _, size := range [][2]int{{390, 844}, {820, 1180}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			p := newPhone(t, size[0], size[1])
			p.tap("Tools", "Wall")
			p.swipe(p.layout.tile(5, 2), p.layout.tile(5, 4))
			p.tap("Settings", "planner", "bfs")
			p.finish("Single", "BFS found a path · Cost 2.8")
			p.tap("More", "GIF")
			p.download("pathlab-plan.gif")

			p.tap("Modes", "Swarm", "Settings")
			p.enter("agents", "3")
			p.tap("coordinator", "lacam")
			p.finish("Swarm", "Planned for 3 agents")

			p.tap("Modes", "RL Agent", "Settings")
			p.enter("epsilon", "0.5")
			p.finish("RL Agent", "Learned the cheapest path · Path cost 2.8")

			p.tap("Modes", "RL Stochastic", "Settings")
			p.enter("beta", "0")
			p.finish("RL Stochastic", "Learned a policy")
			p.tap("More", "Share")
			p.await("link")

			p.tap("Modes", "Robots", "Settings", "controller", "follow")
			p.enter("robots", "1")
			p.finish("Robots", "The robot arrived")
		})
	}
}
