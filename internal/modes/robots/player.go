package robots

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/learn/formation"
	"pathlab/sim/random"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

// replay is one episode on show, with every pose that it has been through.
type replay struct {
	world   int
	episode robot.Episode
	pilot   robot.Pilot
	poses   []robot.Pose // by tick, then by robot
}

func (p *replay) at(tick int) []robot.Pose {
	n := len(p.episode.Poses)
	return p.poses[min(tick, p.episode.Ticks)*n:][:n]
}

// player runs the replays as the clock reaches them, and can go back over what they have recorded.
type player struct {
	replays   []*replay
	clock     float64 // in ticks
	driven    *robot.Wheels
	distances []mode.Curve
	reward    mode.Curve
}

// chooseWorlds interprets --world. The one that is reported on comes first.
func chooseWorlds(choice string, count, best, seed int) ([]int, error) {
	switch strings.ToLower(choice) {
	case "best":
		return []int{best}, nil
	case "random":
		return []int{random.New(uint64(seed), playStream+1).IntN(count)}, nil
	case "all":
		chosen := []int{best}
		for world := range count {
			if world != best {
				chosen = append(chosen, world)
			}
		}
		return chosen, nil
	}
	if world, err := strconv.Atoi(choice); err == nil && world >= 0 && world < count {
		return []int{world}, nil
	}
	return nil, &setting.Error{Name: "world", Err: fmt.Errorf("use best, all, random or a number from 0 to %d, not %.40q", count-1, choice)}
}

// cast sets up the replays. After an edit that leaves them room, the robots carry on from where they were.
func (r *run) cast() (err error) {
	chosen, task, before := []int{0}, r.arenas[0].Task, r.player
	if r.trainer != nil {
		if chosen, err = chooseWorlds(r.robots.world, len(r.trainer.Worlds), r.best, r.world.Seed); err != nil {
			return err
		}
	}
	if len(before.replays) == 1 && !before.done() {
		if e := &before.replays[0].episode; e.Start == task.Start && !slices.ContainsFunc(e.Poses, func(p robot.Pose) bool { return !task.Field.Fits(p.Vec, task.Radius) }) {
			e.Task = task
			return nil
		}
	}
	r.player = player{distances: make([]mode.Curve, min(len(task.Links), mostCurves))}
	for _, world := range chosen {
		p, source := &replay{world: world}, random.New(uint64(r.world.Seed), playStream)
		p.episode.Reset(task, source, false)
		p.pilot, p.poses = r.pilot(world)(&p.episode, source), slices.Clone(p.episode.Poses)
		r.player.replays = append(r.player.replays, p)
	}
	return nil
}

func (p *player) active(one *replay) bool {
	if p.driven != nil {
		return one.episode.Ticks < mostTicks
	}
	return !one.episode.Done()
}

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
func (p *player) step()              { p.advance(math.Floor(p.clock+1)-p.clock, mode.Slice{}) }

func (p *player) advance(ticks float64, slice mode.Slice) {
	wanted := p.clock + ticks
	for !p.ended() && p.length() < wanted {
		for _, one := range p.replays {
			if p.active(one) {
				one.pilot.Tick(&one.episode)
				one.poses = append(one.poses, one.episode.Poses...)
			}
		}
		if p.chart(p.replays[0]); slice.Spent() {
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
	if crew, ok := first.pilot.(*formation.Crew); ok {
		p.reward.Add(ticks, crew.Reward)
	}
}

// Steer hands robot 0 to the user at the first arrow key. The others then keep formation around it.
func (r *run) Steer(keys sprites.Point) {
	const turnRate = 2.2
	p := &r.player
	if r.phase != playing || len(p.replays) != 1 || p.driven == nil && keys == (sprites.Point{}) {
		return
	}
	if p.driven == nil {
		p.driven, p.clock = &robot.Wheels{}, p.length()
		p.replays[0].pilot = &robot.Follow{Leader: p.driven}
	}
	speed, half := max(-keys.Y*r.body.Cruise, r.body.MinSpeed), keys.X*turnRate*r.body.Wheelbase/2
	*p.driven = robot.Wheels{Left: speed - half, Right: speed + half}
}

func (r *run) writeTrace(w io.Writer) error {
	out, first := bufio.NewWriter(w), r.player.replays[0]
	fmt.Fprintln(out, "tick,robot,x,y,heading")
	for tick := range first.episode.Ticks + 1 {
		for i, p := range first.at(tick) {
			fmt.Fprintf(out, "%d,%d,%.4f,%.4f,%.5f\n", tick, i, p.X, p.Y, p.Heading)
		}
	}
	return out.Flush()
}
