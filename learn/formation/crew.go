package formation

import (
	"math"

	"pathlab/learn"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Lesson says where a training episode stands in its schedule.
type Lesson struct {
	Iteration, Iterations int
	// TicksBefore counts the world's ticks of training before this episode.
	TicksBefore int
}

// Crew is the [robot.Pilot] that acts from a brain's tables. With a lesson it explores and learns;
// without one it is greedy and changes nothing, so many crews may then share a brain.
type Crew struct {
	Config
	Brain Brain
	// Reward sums the robots' mean reward over the episode.
	Reward float64

	source  *random.Source
	lesson  *Lesson
	alpha   float64
	members []member
	around  surroundings
	before  []robot.Vec
	ranges  []float64
}

// view is what a robot makes of its situation.
type view struct {
	state   State
	offered learn.Actions
	turn    int // what to add to a compass action to get the heading
	narrow  bool
	echoes  bool
}

type member struct {
	view
	row, action int // row is noRow when there is no choice to learn from
	reward      float64
	speed       float64
	turning     bool // the action goes on until its turn is complete
}

const (
	noRow           = -1
	randomStartSpan = 10
)

// Begin starts an episode that has just been reset. The lesson may be nil.
func (c *Crew) Begin(e *robot.Episode, source *random.Source, lesson *Lesson) {
	c.source, c.lesson, c.Reward, c.members = source, lesson, 0, c.members[:0]
	for range e.Poses {
		c.members = append(c.members, member{row: noRow, speed: e.Cruise})
	}
	if c.alpha = c.Alpha; c.alpha == 0 {
		c.alpha = [...]float64{Guided: 0.1, Classic: 0.7}[c.Kind]
	}
	if lesson != nil && c.Kind == Guided { // a steady rate lets a good table drift apart late in training
		c.alpha *= max(0.1, 1-float64(lesson.Iteration)/float64(lesson.Iterations))
	}
	c.perceive(e)
}

// Tick implements [robot.Pilot].
func (c *Crew) Tick(e *robot.Episode) {
	c.before = c.before[:0]
	for who := range e.Poses {
		c.before = append(c.before, e.Poses[who].Vec)
	}
	for who := range c.members {
		if m := &c.members[who]; c.act(e, who, m) && c.Kind == Guided {
			c.pay(m, -contactPenalty)
		}
	}
	e.EndTick()
	for who := range c.members {
		if m := &c.members[who]; c.Kind == Classic {
			c.pay(m, ClassicReward(e, who))
		} else {
			c.pay(m, c.guidedReward(e, who, m.narrow)-tickPenalty)
		}
	}
	c.perceive(e)
}

func (c *Crew) pay(m *member, reward float64) {
	m.reward += reward
	c.Reward += reward / float64(len(c.members))
}

func (c *Crew) act(e *robot.Episode, who int, m *member) (contact bool) {
	switch heading := e.Poses[who].Heading; {
	case m.offered == 0: // boxed in: look elsewhere
		e.Spin(who, math.Pi/4)
		return false
	case m.action < headings:
		turn := robot.Wrap(float64(m.action+m.turn)*math.Pi/4 - heading)
		// Guided looks before it moves: a turn out of its fan, or near a wall to the fan's edge, takes the whole tick.
		beyond := math.Abs(turn) - e.Fan*math.Pi/360
		blind := c.Kind == Guided && (beyond > math.Pi/8 || m.echoes && beyond > -math.Pi/8)
		if m.turning = !e.Spin(who, turn); m.turning || blind {
			return false
		}
	case m.action == accelerate:
		m.speed = min(m.speed+c.SpeedStep, e.MaxSpeed)
	case m.action == decelerate:
		m.speed = max(m.speed-c.SpeedStep, e.MinSpeed)
	}
	return e.Drive(who, m.speed, m.speed)
}

// perceive has each robot see where its last action led, learn from that, and choose the next.
// Arrival only cuts an episode, so no state is terminal.
func (c *Crew) perceive(e *robot.Episode) {
	if c.Kind == Guided {
		c.around = survey(e)
	}
	for who := range c.members {
		m, table := &c.members[who], c.Brain[who%len(c.Brain)]
		if m.turning {
			continue
		}
		// Far from every wall, no ray could come back short enough to matter.
		c.ranges = c.ranges[:0]
		if e.Field.Clearance(e.Poses[who].Vec) < max(c.Caution, e.Radius+bodyMargin+2*e.Cruise*e.Tick)*(1+4*e.Noise)+1 {
			c.ranges = e.Sense(c.ranges, who)
		}
		if c.Kind == Guided {
			m.view = c.perceiveGuided(e, who, c.ranges)
		} else {
			m.view = c.perceiveClassic(e, who, c.ranges)
		}
		if m.offered == 0 {
			continue
		}
		if c.lesson != nil {
			c.study(e, m, table)
			continue
		}
		best := m.offered
		if row, known := table.Find(m.state); known {
			_, best = table.Best(row, m.offered)
		}
		m.action = best.Pick(uint32(c.source.Uint64()))
	}
}

func (c *Crew) study(e *robot.Episode, m *member, table *Table) {
	row := table.Number(m.state)
	value, best := table.Best(row, m.offered)
	if m.row != noRow {
		table.Update(m.row, m.action, m.reward+c.Gamma*value, c.alpha)
		table.Visits[m.row*c.actions()+m.action]++
	}
	if m.row == row {
		_, best = table.Best(row, m.offered)
	}
	m.row, m.reward, m.action = row, 0, learn.Explore(m.offered, best, c.Epsilon, c.source)
	switch {
	case c.Kind != Classic:
	case c.StraightStart && c.lesson.TicksBefore+e.Ticks < c.lesson.Iterations/8:
		m.action = straight
	case c.RandomStart && c.lesson.Iteration < randomStartSpan:
		m.action = m.offered.Pick(uint32(c.source.Uint64()))
	}
}
