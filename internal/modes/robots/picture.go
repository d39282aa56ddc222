package robots

import (
	"math"

	"pathlab/internal/setup"
	"pathlab/internal/view"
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
	moverColour      sprites.Color = 0x5B6478FF
	selectionColour  sprites.Color = 0xB3249BFF
)

func onScreen(v *view.View, at robot.Vec) sprites.Point { return v.Screen(sprites.Point(at)) }

func drawMapAlone(v *view.View, s setup.Setup) {
	v.Floorplan(s.Tiles)
	v.Ends(s.Start, s.Goal)
	v.ScaleBar(s.Tiles.Size, s.Resolution)
}

func robotSize(v *view.View, radius float64) float64 {
	const spriteToBody = 24.0 / 18 // the wheels stick out
	return max(2*radius*v.Zoom*spriteToBody, 11)
}

func (r *run) drawScene(v *view.View, s scene) {
	v.Floorplan(s.tiles)
	if r.showRoute && r.knowsRoute() {
		s.drawRoute(v)
	}
	s.drawEnds(v)
	if r.showTrails {
		drawTrails(v, s.earlier, len(s.Slots), 0.3)
		drawTrails(v, s.trail, len(s.Slots), 0.9)
	}
	if len(s.poses) == 0 {
		return
	}
	if s.selection != nil {
		s.drawRays(v, s.poses[s.selection.robot:][:1])
	} else if r.showRays {
		s.drawRays(v, s.poses)
	}
	s.drawMovers(v)
	s.drawLinks(v)
	if s.selection != nil {
		s.drawSelection(v)
	}
	for i, p := range s.poses {
		v.Turned(sprites.Robot, onScreen(v, p.Vec), robotSize(v, s.Radius), p.Heading, sprites.Series(i))
	}
}

// drawRoute spaces its dots by the robots' size.
func (s scene) drawRoute(v *view.View) {
	last := s.Start
	for _, p := range s.route {
		if p.Sub(last).Length() >= 1.4*s.Radius {
			v.Sprite(sprites.Disc, onScreen(v, p), 3, routeColour.Fade(0.7))
			last = p
		}
	}
}

// drawMovers gives each a dot on the side that it faces.
func (s scene) drawMovers(v *view.View) {
	size := max(2*s.Radius*v.Zoom, 8)
	for _, p := range s.movers {
		at := onScreen(v, p.Vec)
		v.Sprite(sprites.Disc, at, size, moverColour)
		v.Sprite(sprites.Disc, at.Add(sprites.Point(robot.Facing(p.Heading)).Mul(size/4)), size/3.5, sprites.White)
	}
}

func (s scene) drawEnds(v *view.View) {
	marker := max(14, min(26*s.Unit*v.Zoom, 60))
	goal := onScreen(v, s.Goal)
	radius := s.GoalRadius * v.Zoom
	v.Round(sprites.Rect{X: goal.X, Y: goal.Y}.Inset(-radius, -radius), radius, sprites.Route.Fade(0.16))
	v.Goal(pixelAt(s.Goal), marker, sprites.Route)
	v.Sprite(sprites.StartPad, onScreen(v, s.Start), marker*0.55, sprites.White)
}

func (s scene) drawLinks(v *view.View) {
	for _, link := range s.Links {
		a, b := s.poses[link.A].Vec, s.poses[link.B].Vec
		colour := outOfRangeColour
		if strain := math.Abs(b.Sub(a).Length()-link.Length) / s.Tolerance; strain <= 1 {
			colour = inRangeColour.Mix(nearLimitColour, strain)
		}
		v.Line(onScreen(v, a), onScreen(v, b), max(1.5, min(2.2*s.Unit*v.Zoom, 5)), colour)
	}
}

func (s scene) drawRays(v *view.View, from []robot.Pose) {
	const manyRays = 40
	colour := rayColour
	echo := max(3, min(5*s.Unit*v.Zoom, 9))
	if s.Rays > manyRays { // a lidar's would hide the map
		colour = rayColour.Fade(float64(manyRays) / float64(s.Rays))
		echo = 2.5
	}
	var ranges []float64
	for _, p := range from {
		ranges = s.Scan(ranges[:0], p, s.discsInSight())
		for i, distance := range ranges {
			direction := s.RayDirections[i].Turn(robot.Facing(p.Heading))
			end := onScreen(v, p.Add(direction.Mul(distance)))
			v.Line(onScreen(v, p.Vec), end, 1, colour)
			if distance < s.Range {
				v.Sprite(sprites.Disc, end, echo, outOfRangeColour)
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
