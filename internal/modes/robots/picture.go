package robots

import (
	"math"

	"pathlab/internal/view"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
	"pathlab/sprites"
)

// The colours of what lies on the pale floor.
const (
	routeColour      sprites.Color = 0x6A55D8FF
	rayColour        sprites.Color = 0x1F6FD046
	inRangeColour    sprites.Color = 0x149A68FF
	nearLimitColour  sprites.Color = 0xE89A12FF
	outOfRangeColour sprites.Color = 0xE5344FFF
)

func onScreen(v *view.View, at robot.Vec) sprites.Point { return v.Screen(sprites.Point(at)) }

func (r *run) drawScene(v *view.View, s scene) {
	v.Floorplan(s.tiles)
	if r.showRoute && r.controller != potential {
		for i := 3; i < len(s.route); i += 4 {
			v.Sprite(sprites.Disc, onScreen(v, s.route[i]), 3, routeColour.Fade(0.7))
		}
	}
	s.drawEnds(v)
	if r.showTrails {
		drawTrails(v, s.earlier, len(s.Slots), 0.3)
		drawTrails(v, s.trail, len(s.Slots), 0.9)
	}
	if len(s.poses) == 0 {
		return
	}
	if r.showRays {
		s.drawRays(v)
	}
	s.drawLinks(v)
	const spriteToBody = 24.0 / 18 // the wheels stick out
	size := max(2*s.Radius*v.Zoom*spriteToBody, 11)
	for i, p := range s.poses {
		v.Turned(sprites.Robot, onScreen(v, p.Vec), size, p.Heading, sprites.Series(i))
	}
}

func (s scene) drawEnds(v *view.View) {
	marker := max(14, min(26*v.Zoom, 60))
	goal := onScreen(v, s.Goal)
	radius := s.GoalRadius * v.Zoom
	v.Round(sprites.Rect{X: goal.X, Y: goal.Y}.Inset(-radius, -radius), radius, sprites.Route.Fade(0.16))
	v.Goal(grid.Pos{X: int(s.Goal.X), Y: int(s.Goal.Y)}, marker, sprites.Route)
	v.Sprite(sprites.StartPad, onScreen(v, s.Start), marker*0.55, sprites.White)
}

func (s scene) drawLinks(v *view.View) {
	for _, link := range s.Links {
		a, b := s.poses[link.A].Vec, s.poses[link.B].Vec
		colour := outOfRangeColour
		if strain := math.Abs(b.Sub(a).Length()-link.Length) / s.Tolerance; strain <= 1 {
			colour = inRangeColour.Mix(nearLimitColour, strain)
		}
		v.Line(onScreen(v, a), onScreen(v, b), max(1.5, min(2.2*v.Zoom, 5)), colour)
	}
}

func (s scene) drawRays(v *view.View) {
	for _, p := range s.poses {
		for _, ray := range s.RayDirections {
			direction := ray.Turn(robot.Facing(p.Heading))
			distance := s.Field.Cast(p.Vec, direction, s.Range)
			end := onScreen(v, p.Add(direction.Mul(distance)))
			v.Line(onScreen(v, p.Vec), end, 1, rayColour)
			if distance < s.Range {
				v.Sprite(sprites.Disc, end, max(3, min(5*v.Zoom, 9)), outOfRangeColour)
			}
		}
	}
}

// drawTrails thins a long trail, so that its cost is bounded.
func drawTrails(v *view.View, poses []robot.Pose, robots int, opacity float64) {
	const mostSegments = 700
	stride := robots * (1 + len(poses)/mostSegments)
	for first := range robots {
		colour := sprites.Series(first).Mix(sprites.Outline, 0.18).Fade(opacity)
		last := len(poses) - robots + first
		for i := first; i < last; i += stride {
			v.Line(onScreen(v, poses[i].Vec), onScreen(v, poses[min(i+stride, last)].Vec), 1.5, colour)
		}
	}
}
