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
	"pathlab/sim/random"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

// replay is one episode on show, with every pose that it has been through.
type replay struct {
	world      int
	episode    robot.Episode
	controller robot.Controller
	poses      []robot.Pose // by tick, then by robot
}

// at returns the poses at a tick, or the last ones if the episode was over by then.
func (p *replay) at(tick int) []robot.Pose {
	n := len(p.episode.Poses)
	return p.poses[min(tick, p.episode.Ticks)*n:][:n]
}

// player runs the replays as the clock reaches them, and can go back over what they have recorded.
type player struct {
	replays   []*replay
	clock     float64       // in ticks
	driven    *robot.Wheels // of the robot that the user steers, or nil
	distances []view.Curve
	reward    view.Curve
}

func (r *run) startReplays() (err error) {
	task := r.scenarios[0].Task
	if r.player.carryOnIn(task) {
		return nil
	}
	r.player = player{distances: make([]view.Curve, min(len(task.Links), mostCurves))}
	for _, world := range r.shownWorlds() {
		p := &replay{world: world}
		source := random.New(uint64(r.setup.Seed), playStream)
		p.episode.Reset(task, source, robot.Exact)
		p.controller, err = r.newController(world)(&p.episode, source)
		if err != nil {
			return err
		}
		p.poses = slices.Clone(p.episode.Poses)
		r.player.replays = append(r.player.replays, p)
	}
	return nil
}

// carryOnIn moves the episode under way to an edited task, if that leaves the robots room where they are.
func (p *player) carryOnIn(task *robot.Task) bool {
	if len(p.replays) != 1 || p.done() {
		return false
	}
	e := &p.replays[0].episode
	inAWall := func(pose robot.Pose) bool { return !task.Field.Fits(pose.Vec, task.Radius) }
	if e.Start != task.Start || slices.ContainsFunc(e.Poses, inAWall) {
		return false
	}
	e.Task = task
	return true
}

func (p *player) active(one *replay) bool {
	if p.driven != nil {
		return one.episode.Ticks < mostTicks
	}
	return !one.episode.Done()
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
				one.controller.Tick()
				one.poses = append(one.poses, one.episode.Poses...)
			}
		}
		p.chart(p.replays[0])
		if slice.Spent() {
			break
		}
	}
	p.clock = min(wanted, p.length())
}

func (p *player) chart(first *replay) {
	ticks := float64(first.episode.Ticks)
	for i := range p.distances {
		p.distances[i].Add(ticks, first.episode.Distances[i])
	}
	if team, ok := first.controller.(*formation.Team); ok {
		p.reward.Add(ticks, team.Return())
	}
}

// Steer hands robot 0 to the user at the first arrow key. The others then keep formation around it.
func (r *run) Steer(keys sprites.Point) {
	const turnRate = 2.2 // radians a second
	p := &r.player
	untouched := p.driven == nil && keys == sprites.Point{}
	if r.phase != playing || len(p.replays) != 1 || untouched {
		return
	}
	if p.driven == nil {
		p.driven = &robot.Wheels{}
		p.clock = p.length()
		follow := robot.NewFollow(&p.replays[0].episode)
		follow.Leader = p.driven
		p.replays[0].controller = follow
	}
	speed := max(-keys.Y*r.body.Cruise, r.body.MinSpeed)
	turn := keys.X * turnRate * r.body.Wheelbase / 2
	*p.driven = robot.Wheels{Left: speed - turn, Right: speed + turn}
}

func (r *run) writeTrace(w io.Writer) error {
	out := bufio.NewWriter(w)
	first := r.player.replays[0]
	fmt.Fprintln(out, "tick,robot,x,y,heading")
	for tick := range first.episode.Ticks + 1 {
		for i, p := range first.at(tick) {
			fmt.Fprintf(out, "%d,%d,%.4f,%.4f,%.5f\n", tick, i, p.X, p.Y, p.Heading)
		}
	}
	return out.Flush()
}
