package swarm

import (
	"image"
	"math"

	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/maps/solution"
	"pathlab/sprites"
)

// The methods here show a replay's conflicts on the map, and make them marks on its timeline.

func (r *replay) setConflicts(conflicts solution.Conflicts) {
	r.checked = true
	r.conflicts = conflicts
	r.marks = mode.Marks{Noun: "conflict"}
	for _, c := range conflicts.Listed {
		r.marks.List = append(r.marks.List, mode.Mark{Share: r.shareAt(float64(c.Step)), At: r.onMap(c.Tile)})
	}
}

func (r *replay) SharedMarks() mode.Marks {
	marks := r.marks
	if marks.Shown != nil && r.clock != float64(r.conflicts.Listed[*marks.Shown].Step) {
		marks.Shown = nil
	}
	return marks
}

func (r *replay) ShowMark(i int) {
	c := r.conflicts.Listed[i]
	r.marks.Shown = &i
	r.selected = c.Agents[0]
	r.setClock(float64(c.Step))
}

func (r *replay) Draw(v *view.View) {
	r.drawGround(v)
	if !r.checked {
		return
	}
	r.pose()
	r.crowd.drawTrailsAndGoals(v, r.clock)
	seen := v.Visible(r.graph.Size).Inset(-1)
	for _, mark := range r.marks.List {
		if image.Point(mark.At).In(seen) {
			drawCross(v, v.Centre(mark.At), max(v.Zoom*0.8, 9))
		}
	}
	r.crowd.drawAgents(v, r.clock)
	lingers := r.conflictLingers()
	for _, c := range r.conflicts.Listed {
		if math.Abs(r.clock-float64(c.Step)) <= lingers {
			r.drawConflict(v, c)
		}
	}
}

// conflictLingers is for how many steps either side of its own a conflict is ringed: long enough to show in a GIF.
func (r *replay) conflictLingers() float64 {
	if r.SharedMarks().Shown != nil {
		return 0
	}
	const seconds = 0.25
	return seconds * r.stepsPerSecond()
}

// drawCross marks a tile that has a conflict at some time.
func drawCross(v *view.View, at sprites.Point, size float64) {
	v.Sprite(sprites.Disc, at, size+3, sprites.White)
	v.Sprite(sprites.Disc, at, size, conflictColour)
	v.Sprite(sprites.IconClose, at, size*0.85, sprites.White)
}

// conflictColour is darker than any agent, and stands out on every terrain.
const conflictColour sprites.Color = 0xD01035FF

// drawConflict rings a conflict that is happening, and joins it to the other tile that it concerns.
func (r *replay) drawConflict(v *view.View, c solution.Conflict) {
	size := v.MarkerSize()
	at := v.Centre(r.onMap(c.Tile))
	other := v.Centre(r.onMap(c.Other))
	switch c.Kind {
	case solution.Swap:
		at = at.Toward(other, 0.5)
		size *= 1.3
	case solution.Jump, solution.WrongStart, solution.WrongGoal:
		v.Dashes(other, at, 2.5, conflictColour)
		v.Sprite(sprites.Ring, other, size*0.8, conflictColour)
	case solution.Shared, solution.Wall:
	}
	v.Sprite(sprites.Ring, at, size*2, conflictColour)
	drawCross(v, at.Add(sprites.Pt(0.62, -0.62).Mul(size)), v.MarkerSize()*0.62)
}
