package swarm

import (
	"image"
	"math"

	"pathlab/internal/view"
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
	leaves  bool    // an agent vanishes at its goal
	glide   float64 // the time that a move is shown to take
	members []member
	trails  [][trailSize]footstep
}

// member is one agent's latest move.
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

func standingAt(c grid.Cell) member {
	return member{move: grid.Move{From: c, Via: c, To: c, Dir: grid.South}, still: true}
}

func newCrowd(t *task, leaves bool, glide float64) *crowd {
	c := &crowd{
		task:    t,
		leaves:  leaves,
		glide:   glide,
		members: make([]member, len(t.trips)),
		trails:  make([][trailSize]footstep, len(t.trips)),
	}
	for i := range c.members {
		start, goal := t.ends(i)
		c.members[i] = standingAt(start)
		c.members[i].gone = leaves && start == goal
	}
	return c
}

func (c *crowd) move(agent int, m grid.Move, time float64) {
	who := &c.members[agent]
	var lag sprites.Point
	if stillGliding := c.share(who, time) < 1; stillGliding && who.move.Via == who.move.To {
		lag = c.position(who, time).Sub(view.Middle(c.graph.Pos(m.From)))
	}
	_, goal := c.ends(agent)
	c.trails[agent][who.moves%trailSize] = footstep{from: m.From, to: m.Via, time: time}
	*who = member{move: m, since: time, lag: lag, moves: who.moves + 1, gone: c.leaves && m.To == goal}
}

// endGlides is for a single step.
func (c *crowd) endGlides() {
	for i := range c.members {
		c.members[i].still = true
	}
}

// share is how much of its glide an agent has made. It goes on past 1.
func (c *crowd) share(m *member, now float64) float64 {
	if m.still {
		return 1
	}
	return (now - m.since) / c.glide
}

func (c *crowd) position(m *member, now float64) sprites.Point {
	share := c.share(m, now)
	if share >= 1 {
		return view.Middle(c.graph.Pos(m.move.To))
	}
	return view.Along(c.graph.Size, m.move, share).Add(m.lag.Mul(1 - share))
}

// scale is 1 until an agent has left, and then shrinks in a few steps, each of which is one cached sprite.
func (c *crowd) scale(m *member, now float64) float64 {
	switch {
	case !m.gone:
		return 1
	case m.still:
		return 0
	}
	return math.Ceil(4*min(1, 3-c.share(m, now))) / 4
}

// agentSize is how large agents are drawn. A few stay easy to see however far out the view is.
func (c *crowd) agentSize(v *view.View) float64 {
	size := max(v.Zoom*0.98, 3)
	if len(c.members) <= mostDecorated/4 {
		return max(size, 13)
	}
	return size
}

func (c *crowd) draw(v *view.View, now float64) {
	c.drawTrailsAndGoals(v, now)
	c.drawAgents(v, now)
}

func (c *crowd) drawAgents(v *view.View, now float64) {
	size := c.agentSize(v)
	for i := range c.members {
		m := &c.members[i]
		scale := c.scale(m, now)
		if scale <= 0 {
			continue
		}
		at := c.position(m, now)
		if i == c.selected && len(c.members) > 1 && !m.gone {
			v.Sprite(sprites.Ring, v.Screen(at), max(size*1.55, 14), sprites.White)
		}
		v.Agent(at, m.move.Dir, size*scale, c.colourOf(i))
	}
}

func (c *crowd) drawTrailsAndGoals(v *view.View, now float64) {
	size := c.agentSize(v)
	seen := v.Visible(c.graph.Size)
	onScreen := len(c.members) * seen.Dx() * seen.Dy() / c.graph.Cells() // if they are spread evenly
	near := seen.Inset(-trailSize)
	for i := range c.members {
		if onScreen > mostDecorated && i != c.selected {
			continue
		}
		m := &c.members[i]
		if c.showTrails && image.Point(c.graph.Pos(m.move.To)).In(near) {
			c.drawTrail(v, i, now, size)
		}
		if c.showGoals && !m.gone {
			v.Goal(c.trips[i].Goal, max(size*1.15, 15), c.colourOf(i))
		}
	}
}

func (c *crowd) drawTrail(v *view.View, agent int, now, size float64) {
	m := &c.members[agent]
	lifetime := trailTime / glideTime * c.glide
	colour := c.colourOf(agent).Mix(sprites.Outline, 0.15)
	for age := range min(m.moves, trailSize) {
		step := c.trails[agent][(m.moves-1-age)%trailSize]
		fade := min(1-(now-step.time)/lifetime, 1-float64(age)/trailSize)
		if fade <= 0 {
			return
		}
		from, to := v.Centre(c.graph.Pos(step.from)), v.Centre(c.graph.Pos(step.to))
		if age == 0 {
			to = from.Toward(to, min(1, c.share(m, now)))
		}
		v.Line(from, to, max(1.5, size*0.3), colour.Fade(0.85*min(fade, 1)))
	}
}
