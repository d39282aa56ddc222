package sandbox

import "pathlab/sim/grid"

// assignment is the first thing that a child is sent. Requests follow, and each gets an answer.
type assignment struct {
	Program  string
	Limits   Limits
	Size     grid.Size
	Moves    grid.Moves
	Tiles    []grid.Tile
	Landings map[grid.Cell]grid.Cell
}

type request struct {
	Start, Goal grid.Cell
	Traced      bool
}

// message is what a child sends.
type message struct {
	Output []byte   // what the program has just written
	Loaded bool     // the program has been loaded, so later output is a query's
	Notes  []string // all of them so far, or none
	Answer *answer
}

type answer struct {
	Failure                  string
	Path                     []grid.Cell
	Expanded, OracleExpanded int
	Visits                   []visit
}

// visit is one tile's entry in a trace.
type visit struct {
	Cell           grid.Cell
	Opened, Closed int
}

func newAssignment(g *grid.Graph, program string, limits Limits) assignment {
	b := assignment{
		Program:  program,
		Limits:   limits,
		Size:     g.Size,
		Moves:    g.Moves(),
		Tiles:    make([]grid.Tile, g.Cells()),
		Landings: map[grid.Cell]grid.Cell{},
	}
	for c := range b.Tiles {
		b.Tiles[c] = g.Tile(grid.Cell(c))
	}
	for _, c := range g.Portals() {
		b.Landings[c] = g.Landing(c)
	}
	return b
}

func (b assignment) graph() *grid.Graph {
	g := grid.New(b.Size)
	for y := range g.H {
		copy(g.Row(y), b.Tiles[y*g.W:])
	}
	for from, to := range b.Landings {
		g.SetPortal(g.Pos(from), grid.Teleport{To: g.Pos(to)})
	}
	return grid.NewGraph(g, b.Moves)
}
