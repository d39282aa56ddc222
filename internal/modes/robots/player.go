package robots

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"

	"pathlab/internal/job"
	"pathlab/internal/view"
	"pathlab/learn/formation"
	"pathlab/learn/navigation"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

// player runs the replays as the clock reaches them, and can go back over what they have recorded.
type player struct {
	replays []*replay
	clock   float64 // in ticks
	units   units

	driven *robot.Wheels // of the robot that the user steers, or nil
	// awayFromGoal is false while the user drives robots that were at the goal already.
	awayFromGoal bool

	linkErrors []view.Curve
	reward     view.Curve
}

func (r *run) startReplays() (err error) {
	task := r.scenarios[0].Task
	if r.player.carryOnIn(task) {
		return nil
	}
	r.player = player{units: unitsOf(r.setup), linkErrors: make([]view.Curve, min(len(task.Links), mostCurves))}
	for _, world := range r.shownWorlds() {
		p := &replay{world: world}
		p.controller, err = r.beginShownEpisode(&p.episode, world)
		if err != nil {
			return err
		}
		if r.watched {
			p.network, _ = p.controller.(*navigation.Controller)
		}
		p.record()
		r.player.replays = append(r.player.replays, p)
	}
	return nil
}

// beginShownEpisode starts the one episode that has no jitter.
func (r *run) beginShownEpisode(e *robot.Episode, world int) (robot.Controller, error) {
	source := random.New(uint64(r.setup.Seed), playStream)
	e.Reset(r.scenarios[0].Task, source, robot.Exact)
	return r.newController(world)(e, source)
}

// carryOnIn moves the episode under way to an edited task, unless that has a wall where it is or has been.
func (p *player) carryOnIn(task *robot.Task) bool {
	if len(p.replays) != 1 || p.done() {
		return false
	}
	one := p.replays[0]
	hasRoom := func(at robot.Vec) bool { return task.Field.Fits(at, task.Radius) }
	if one.episode.Start != task.Start || !one.fits(hasRoom) {
		return false
	}
	one.episode.Task = task
	return true
}

// fitsIn is a quick, rough form of that test, for while the edited task is being prepared.
func (p *player) fitsIn(tiles *grid.Grid) bool {
	free := func(at robot.Vec) bool { return tiles.At(pixelAt(at)) != grid.Obstacle }
	return !slices.ContainsFunc(p.replays, func(one *replay) bool { return !one.fits(free) })
}

func (p *player) active(one *replay) bool {
	if p.driven == nil {
		return !one.episode.Done()
	}
	arrived := p.awayFromGoal && one.episode.Status() == robot.Arrived
	return !arrived && one.episode.Ticks < mostTicks
}

// ended reports whether every episode is over, and done whether the clock has caught up with that.
func (p *player) ended() bool { return len(p.replays) > 0 && !slices.ContainsFunc(p.replays, p.active) }
func (p *player) done() bool  { return p.ended() && p.clock >= p.length() }

func (p *player) length() float64 {
	ticks := 0
	for _, one := range p.replays {
		ticks = max(ticks, one.episode.Ticks)
	}
	return float64(ticks)
}

func (p *player) position() float64  { return p.clock / max(1, p.length()) }
func (p *player) seek(share float64) { p.clock = share * p.length() }
func (p *player) step()              { p.advance(math.Floor(p.clock+1)-p.clock, job.Slice{}) }

func (p *player) advance(ticks float64, slice job.Slice) {
	wanted := p.clock + ticks
	for !p.ended() && p.length() < wanted {
		for _, one := range p.replays {
			if p.active(one) {
				one.tick()
			}
		}
		p.noteTick(p.replays[0])
		if slice.Spent() {
			break
		}
	}
	p.clock = min(wanted, p.length())
}

func (p *player) noteTick(first *replay) {
	e := &first.episode
	p.awayFromGoal = p.awayFromGoal || e.Status() != robot.Arrived
	for i := range p.linkErrors {
		p.linkErrors[i].Add(float64(e.Ticks), p.units.Length(e.LinkError(i)))
	}
	if team, ok := first.controller.(*formation.Team); ok {
		p.reward.Add(float64(e.Ticks), team.Return())
	}
}

// Steer hands robot 0 to the user at the first arrow key. The others then keep formation around it.
func (r *run) Steer(keys sprites.Point) bool {
	const turnRate = 2.2 // radians a second
	p := &r.player
	held := keys != sprites.Point{}
	if r.phase != playing || len(p.replays) != 1 || p.driven == nil && !held {
		return false
	}
	if p.driven == nil {
		p.takeOver(p.replays[0])
	}
	if held && !p.ended() {
		p.clock = max(p.clock, p.length()-1) // the user can only drive in the present
	}
	*p.driven = r.body.WheelsFor(max(-keys.Y*r.body.Cruise, r.body.MinSpeed), keys.X*turnRate)
	return held && !p.ended()
}

func (p *player) takeOver(one *replay) {
	p.driven = &robot.Wheels{}
	p.awayFromGoal = one.episode.Status() != robot.Arrived
	follow := robot.NewFollow(&one.episode)
	follow.Leader = p.driven
	one.controller = follow
	one.network = nil
}

func (r *run) writeTrace(w io.Writer) error {
	out := bufio.NewWriter(w)
	first := r.player.replays[0]
	fmt.Fprintln(out, "tick,robot,x,y,heading")
	for tick := range first.episode.Ticks + 1 {
		for i, inPixels := range first.robots.at(tick) {
			p := r.player.units.pose(inPixels)
			fmt.Fprintf(out, "%d,%d,%.4f,%.4f,%.5f\n", tick, i, p.X, p.Y, p.Heading)
		}
	}
	return out.Flush()
}
