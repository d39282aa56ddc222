package robots

import (
	"fmt"
	"math"
	"slices"

	"pathlab/internal/mode"
	"pathlab/learn/worlds"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

// The colours of what lies on the pale floor.
const (
	routeColour sprites.Color = 0x6A55D8FF
	rayColour   sprites.Color = 0x1F6FD046
	tautColour  sprites.Color = 0x149A68FF
	slackColour sprites.Color = 0xE89A12FF
	snapColour  sprites.Color = 0xE5344FFF
)

func point(v robot.Vec) sprites.Point { return sprites.Point(v) }

// scene is one world at one moment.
type scene struct {
	arena
	label   string
	poses   []robot.Pose
	trail   []robot.Pose // by moment, then by robot
	earlier []robot.Pose
	glow    sprites.Color
}

func (r *run) SideBySide() bool {
	if r.phase == learning {
		return r.showWorlds && len(r.show.trails) > 1
	}
	return r.phase == playing && len(r.player.replays) > 1
}

func (r *run) Draw(v *mode.View) {
	scenes := r.scenes()
	switch {
	case len(scenes) == 0:
		v.Map(r.world, nil)
		v.Ends(r.world.Start, r.world.Goal)
	case r.SideBySide():
		r.drawSideBySide(v, scenes)
	default:
		r.drawScene(v, scenes[0])
	}
}

func (r *run) scenes() (scenes []scene) {
	if r.arenas == nil || r.blocked != nil {
		return nil
	}
	if r.phase == learning || len(r.player.replays) == 0 {
		for i, t := range r.show.trails {
			s, e := scene{arena: r.arenas[0], label: fmt.Sprint("World ", i), trail: t.now, earlier: t.before}, &r.trainer.Worlds[i].Episode
			if k := slices.IndexFunc(r.arenas, func(a arena) bool { return a.Task == e.Task }); k >= 0 {
				s.arena, s.poses = r.arenas[k], e.Poses
			}
			if latest := r.show.latest; r.show.seconds-r.show.latestAt < 0.4 && (latest.Donor == i || latest.Donor == worlds.Merged) {
				s.label, s.glow = s.label+" · shares its tables", sprites.Caution
			}
			scenes = append(scenes, s)
		}
		return scenes
	}
	whole, part := math.Modf(r.player.clock)
	for _, one := range r.player.replays[:min(len(r.player.replays), mostShown)] {
		poses := slices.Clone(one.at(int(whole)))
		for i, next := range one.at(int(whole) + 1) {
			poses[i] = robot.Pose{Vec: poses[i].Add(next.Sub(poses[i].Vec).Mul(part)), Heading: poses[i].Heading + part*robot.Wrap(next.Heading-poses[i].Heading)}
		}
		label := fmt.Sprint("World ", one.world)
		if one.world == r.best {
			label += " · the best"
		}
		scenes = append(scenes, scene{arena: r.arenas[0], label: label, poses: poses, trail: one.poses[:(min(int(whole), one.episode.Ticks)+1)*len(poses)]})
	}
	return scenes
}

func (r *run) drawSideBySide(v *mode.View, scenes []scene) {
	const caption = 20
	frame, size, own := v.Clip().Inset(12, 6), r.world.Grid.Size, v.Camera
	defer func() { v.Camera = own }()
	cell := func(i, columns int) sprites.Rect {
		box, rows := frame.Column(i%columns, columns, 14), float64((len(scenes)+columns-1)/columns)
		box.H = min(box.H/rows, box.W*float64(size.H)/float64(size.W)+caption+6)
		box.Y += (frame.H-rows*box.H)/2 + float64(i/columns)*box.H + caption
		box.H -= caption + 6
		return box
	}
	columns := 1
	for c := 2; c <= len(scenes); c++ {
		if mode.Fit(size, cell(0, c)).Zoom > mode.Fit(size, cell(0, columns)).Zoom {
			columns = c
		}
	}
	for i, s := range scenes {
		v.Camera = mode.Fit(s.world.Grid.Size, cell(i, columns))
		box := sprites.Rect{X: v.Origin.X, Y: v.Origin.Y, W: v.Zoom * float64(s.world.Grid.W), H: v.Zoom * float64(s.world.Grid.H)}
		ink := sprites.Muted
		if s.glow != 0 {
			ink = s.glow
			v.Round(box.Inset(-4.5, -4.5), 6, s.glow)
		}
		v.Text(s.label, sprites.Rect{X: box.X, Y: box.Y - caption - 1, W: box.W, H: caption - 4}, sprites.Small, sprites.Left, ink)
		v.Within(box.Inset(-3, -3), func() { r.drawScene(v, s) })
	}
}

func (r *run) drawScene(v *mode.View, s scene) {
	v.Map(s.world, nil)
	for i := 3; r.showRoute && r.controller != potential && i < len(s.route); i += 4 {
		v.Sprite(sprites.Disc, v.Screen(point(s.route[i])), 3, routeColour.Fade(0.7))
	}
	goal, marker := v.Screen(point(s.Goal)), max(14, min(26*v.Zoom, 60))
	reach := sprites.Rect{X: goal.X, Y: goal.Y}.Inset(-s.GoalRadius*v.Zoom, -s.GoalRadius*v.Zoom)
	v.Round(reach, reach.W/2, sprites.Route.Fade(0.16))
	v.Goal(s.world.Goal, marker, sprites.Route)
	v.Sprite(sprites.StartPad, v.Screen(point(s.Start)), marker*0.55, sprites.White)
	if r.showTrails {
		drawTrails(v, s.earlier, len(s.Slots), 0.3)
		drawTrails(v, s.trail, len(s.Slots), 0.9)
	}
	if len(s.poses) == 0 {
		return
	}
	if r.showRays {
		drawRays(v, s)
	}
	for _, link := range s.Links {
		a, b, colour := s.poses[link.A].Vec, s.poses[link.B].Vec, snapColour
		if strain := math.Abs(b.Sub(a).Length()-link.Length) / s.Tolerance; strain <= 1 {
			colour = tautColour.Mix(slackColour, strain)
		}
		v.Line(v.Screen(point(a)), v.Screen(point(b)), max(1.5, min(2.2*v.Zoom, 5)), colour)
	}
	for i, p := range s.poses {
		v.Turned(sprites.Robot, v.Screen(point(p.Vec)), max(2*s.Radius*v.Zoom*24/18, 11), p.Heading, sprites.Series(i))
	}
}

func drawRays(v *mode.View, s scene) {
	for _, p := range s.poses {
		for _, ray := range s.RayDirections {
			direction := ray.Turn(robot.Facing(p.Heading))
			distance := s.Field.Cast(p.Vec, direction, s.Range)
			end := v.Screen(point(p.Add(direction.Mul(distance))))
			if v.Line(v.Screen(point(p.Vec)), end, 1, rayColour); distance < s.Range {
				v.Sprite(sprites.Disc, end, max(3, min(5*v.Zoom, 9)), snapColour)
			}
		}
	}
}

// drawTrails thins a long trail, so that its cost is bounded.
func drawTrails(v *mode.View, poses []robot.Pose, robots int, opacity float64) {
	const mostSegments = 700
	stride := robots * (1 + len(poses)/mostSegments)
	for first := range robots {
		colour := sprites.Series(first).Mix(sprites.Outline, 0.18).Fade(opacity)
		for i := first; i < len(poses)-robots; i += stride {
			next := min(i+stride, len(poses)-robots+first)
			v.Line(v.Screen(point(poses[i].Vec)), v.Screen(point(poses[next].Vec)), 1.5, colour)
		}
	}
}

func (r *run) Inspect(at grid.Pos) []mode.Figure {
	if r.phase == preparing {
		return nil
	}
	task, p := r.arenas[0], robot.Vec(mode.Middle(at))
	figures := []mode.Figure{{Label: "Clearance", Value: mode.Amount(math.Round(task.Field.Clearance(p))) + " px"}}
	if cost, _ := task.Route.At(p); task.Route.Reaches(p) {
		figures = append(figures, mode.Figure{Label: "Route's cost", Value: mode.Amount(math.Round(cost))})
	}
	return figures
}

func (r *run) legend() []mode.Key {
	keys := []mode.Key{{Art: sprites.Disc, Color: tautColour, Label: "link in range"}, {Art: sprites.Disc, Color: snapColour, Label: "out, or an echo"}}
	if r.controller != potential {
		keys = append(keys, mode.Key{Art: sprites.Disc, Color: routeColour, Label: "route"})
	}
	if r.learns() {
		keys = append(keys, mode.Key{Art: sprites.Disc, Color: sprites.Caution, Label: "exchange"})
	}
	return keys
}
