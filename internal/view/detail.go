package view

import (
	"slices"

	"pathlab/sim/grid"
	"pathlab/sprites"
)

var textures = [grid.TileKinds]struct {
	art    sprites.Art
	colour sprites.Color
	oneIn  uint32
}{
	grid.Grass:    {art: sprites.Tuft, colour: 0x2F6B3A70, oneIn: 4},
	grid.Water:    {art: sprites.Ripple, colour: 0xFFFFFF88, oneIn: 3},
	grid.Trap:     {art: sprites.Spikes, colour: 0x8A3E12B0, oneIn: 1},
	grid.Obstacle: {art: sprites.Crag, colour: 0xFFFFFF2A, oneIn: 4},
}

// texture scatters a few marks over the ground, the same ones on every frame.
func (v *View) texture(g *grid.Grid, p grid.Pos) {
	tile := g.At(p)
	texture := textures[tile]
	hash := (uint32(p.X)*0x9E3779B1 ^ uint32(p.Y)*0x85EBCA6B) * 0xC2B2AE35 >> 20
	if texture.oneIn == 0 || hash%texture.oneIn != 0 {
		return
	}
	differs := func(d grid.Pos) bool { return g.At(p.Add(d)) != tile }
	if tile == grid.Obstacle && slices.ContainsFunc([]grid.Pos{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}, differs) {
		return // a wall's edge stays clean
	}
	v.Sprite(texture.art, v.Centre(p), v.Zoom*0.9, texture.colour)
}

// neighbour returns the tile at an offset. Past the map's edge, the ground is taken to go on as it is.
func neighbour(g *grid.Grid, p grid.Pos, dx, dy int) grid.Tile {
	if q := p.Add(grid.Pos{X: dx, Y: dy}); g.Contains(q) {
		return g.At(q)
	}
	return g.At(p)
}

// edges gives a wall its south face, and large tiles their grid lines.
func (v *View) edges(g *grid.Grid, p grid.Pos) {
	const gridLine sprites.Color = 0x00000012
	box := v.Tile(p)
	isWall := g.At(p) == grid.Obstacle
	if isWall && neighbour(g, p, 0, 1) != grid.Obstacle {
		v.Fill(box.CutBottom(v.Zoom*0.24), sprites.Outline.Fade(0.5))
	}
	if !isWall && v.Zoom >= 22 {
		v.Fill(sprites.Rect{X: box.X, Y: box.Y, W: box.W, H: 1 / v.Scale}, gridLine)
		v.Fill(sprites.Rect{X: box.X, Y: box.Y, W: 1 / v.Scale, H: box.H}, gridLine)
	}
}

// roundCorners paints a tile's outer corners in the colour of the ground around them.
func (v *View) roundCorners(g *grid.Grid, p grid.Pos, tint Tint) {
	tile := g.At(p)
	for corner, d := range [4]grid.Pos{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		beside := neighbour(g, p, d.X, 0)
		across := neighbour(g, p, 0, d.Y)
		continues := beside == tile || across == tile || neighbour(g, p, d.X, d.Y) == tile
		if continues || beside == grid.Obstacle || across == grid.Obstacle {
			continue
		}
		tinted := p
		radius := v.Zoom * 0.45
		if tile == grid.Obstacle {
			tinted = p.Add(grid.Pos{X: d.X})
			radius = v.Zoom * 0.3
		} else if beside != across {
			continue
		}
		v.Fillet(v.Tile(p), corner, radius, sprites.Ground(beside))
		if tint != nil {
			v.Fillet(v.Tile(p), corner, radius, tint(g.Cell(tinted)))
		}
	}
}

// portals draws the teleports and jumps, with a line to the landing for the first few and the hovered one.
func (v *View) portals(g *grid.Grid) {
	const mostLinks = 60
	size := max(v.Zoom*0.95, 10)
	links := 0
	for at, portal := range g.Portals() {
		from := v.Centre(at)
		to := v.Centre(portal.Landing(at))
		art := sprites.Vortex
		colour := sprites.Teleport
		angle := 0.0
		if _, isJump := portal.(grid.Jump); isJump {
			art = sprites.Springboard
			colour = sprites.Jump
			angle = to.Sub(from).Angle()
		}
		if g.Landing(at) == at { // its landing is blocked, so it acts as floor
			v.Turned(art, from, size, angle, sprites.White.Fade(0.35))
			continue
		}
		links++
		hovered := v.Hover != nil && *v.Hover == at
		if hovered || links <= mostLinks {
			opacity := 0.45
			if hovered {
				opacity = 1
			}
			v.Dashes(from, to, 1.5, colour.Fade(opacity))
			v.Sprite(sprites.Landing, to, size, colour)
		}
		v.Turned(art, from, size, angle, sprites.White)
	}
}
