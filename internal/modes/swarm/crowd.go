package swarm

import (
	"image"
	"math"

	"pathlab/internal/mode"
	"pathlab/sim/grid"
	"pathlab/sprites"
)

// In simulated time, a jump is instant. It is shown as a glide, and its trail then fades.
const (
	glideTime = 0.14
	trailTime = 2.0
	trailSize = 12
	// Beyond this many agents on screen, only the selected one has a trail and a goal.
	mostDecorated = 250
)

// crowd is the agents as they are drawn.
type crowd struct {
	*task
	leaves  bool
	glide   float64
	members []member
	trails  [][trailSize]footstep
}

type member struct {
	move  grid.Move
	since float64
	lag   sprites.Point // how far it was from the move's start when the move came
	moves int
	gone  bool
	still bool // shown at the end of its move, whatever the time
}

type footstep struct {
	from, to grid.Cell
	time     float64
}

func newCrowd(t *task, leaves bool) *crowd {
	c := &crowd{task: t, leaves: leaves, glide: glideTime, members: make([]member, len(t.trips)), trails: make([][trailSize]footstep, len(t.trips))}
	for i := range c.members {
		start, goal := t.ends(i)
		c.members[i] = member{move: grid.Move{From: start, Via: start, To: start, Dir: grid.South}, still: true, gone: leaves && start == goal}
	}
	return c
}

func (c *crowd) move(agent int, m grid.Move, time float64) {
	who := &c.members[agent]
	var lag sprites.Point
	if c.share(who, time) < 1 && who.move.Via == who.move.To {
		lag = c.position(who, time).Sub(mode.Middle(c.graph.Pos(m.From)))
	}
	_, goal := c.ends(agent)
	c.trails[agent][who.moves%trailSize] = footstep{m.From, m.Via, time}
	*who = member{move: m, since: time, lag: lag, moves: who.moves + 1, gone: c.leaves && m.To == goal}
}

// land ends every glide, for a single step.
func (c *crowd) land() {
	for i := range c.members {
		c.members[i].still = true
	}
}

func (c *crowd) share(m *member, now float64) float64 {
	if m.still {
		return 1
	}
	return (now - m.since) / c.glide
}

func (c *crowd) position(m *member, now float64) sprites.Point {
	share := c.share(m, now)
	if share >= 1 {
		return mode.Middle(c.graph.Pos(m.move.To))
	}
	return mode.Along(c.graph.Size, m.move, share).Add(m.lag.Mul(1 - share))
}

func (c *crowd) draw(v *mode.View, now float64) {
	seen, size := v.Visible(c.graph.Size), max(v.Zoom*0.98, 3)
	if len(c.members) <= mostDecorated/4 {
		size = max(size, 13)
	}
	decorated := len(c.members)*seen.Dx()*seen.Dy()/c.graph.Cells() <= mostDecorated
	for i := range c.members {
		if m := &c.members[i]; decorated || i == c.selected {
			if c.showTrails && image.Point(c.graph.Pos(m.move.To)).In(seen.Inset(-trailSize)) {
				c.drawTrail(v, i, now, size)
			}
			if c.showGoals && !m.gone {
				v.Goal(c.trips[i].goal, max(size*1.15, 15), sprites.Series(i))
			}
		}
	}
	for i := range c.members {
		m, scale := &c.members[i], 1.0
		if m.gone { // it shrinks away once it is there
			if scale = math.Ceil(4*min(1, 3-c.share(m, now))) / 4; m.still || scale <= 0 {
				continue
			}
		}
		at := c.position(m, now)
		if i == c.selected && len(c.members) > 1 && !m.gone {
			v.Sprite(sprites.Ring, v.Screen(at), max(size*1.55, 14), sprites.White)
		}
		v.Agent(at, m.move.Dir, size*scale, sprites.Series(i))
	}
}

func (c *crowd) drawTrail(v *mode.View, agent int, now, size float64) {
	m := &c.members[agent]
	for age := range min(m.moves, trailSize) {
		step := c.trails[agent][(m.moves-1-age)%trailSize]
		fade := min(1-(now-step.time)/(trailTime/glideTime*c.glide), 1-float64(age)/trailSize)
		if fade <= 0 {
			return
		}
		from, to := v.Centre(c.graph.Pos(step.from)), v.Centre(c.graph.Pos(step.to))
		if age == 0 {
			to = from.Toward(to, min(1, c.share(m, now)))
		}
		v.Line(from, to, max(1.5, size*0.3), sprites.Series(agent).Mix(sprites.Outline, 0.15).Fade(0.85*min(fade, 1)))
	}
}
