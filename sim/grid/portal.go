package grid

// Portal is what a special tile does: it maps the tile's position to the landing of whoever steps on it.
type Portal interface {
	Landing(at Pos) Pos
}

// Teleport lands on a fixed tile.
type Teleport struct{ To Pos }

// Landing implements [Portal].
func (t Teleport) Landing(Pos) Pos { return t.To }

// Jump lands at an offset from the special tile.
type Jump struct{ By Pos }

// Landing implements [Portal].
func (j Jump) Landing(at Pos) Pos { return at.Add(j.By) }

// PortalFunc makes any pure function a [Portal].
type PortalFunc func(at Pos) Pos

// Landing implements [Portal].
func (f PortalFunc) Landing(at Pos) Pos { return f(at) }
