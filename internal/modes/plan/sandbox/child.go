package sandbox

import (
	"encoding/gob"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"pathlab/planners"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

const (
	childVariable   = "PATHLAB_PROLOG_CHILD"
	exitOutOfMemory = 3
)

// job is the first thing that a child is sent. Requests follow, and each gets an answer.
type job struct {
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

type answer struct {
	Failure  string
	Path     []grid.Cell
	Expanded int
	Visits   []visit
}

type visit struct {
	Cell           grid.Cell
	Opened, Closed int
}

func describe(g *grid.Graph, program string, limits Limits) job {
	j := job{program, limits, g.Size, g.Moves(), make([]grid.Tile, g.Cells()), map[grid.Cell]grid.Cell{}}
	for c := range j.Tiles {
		j.Tiles[c] = g.Tile(grid.Cell(c))
	}
	for _, c := range g.Portals() {
		j.Landings[c] = g.Landing(c)
	}
	return j
}

func (j job) graph() *grid.Graph {
	g := grid.New(j.Size)
	for y := range g.H {
		copy(g.Row(y), j.Tiles[y*g.W:])
	}
	for from, to := range j.Landings {
		g.SetPortal(g.Pos(from), grid.Teleport{To: g.Pos(to)})
	}
	return grid.NewGraph(g, j.Moves)
}

// ServeIfChild must be the first thing that a program which uses the sandbox does. In a child, it never returns.
func ServeIfChild() {
	if os.Getenv(childVariable) == "" {
		return
	}
	signal.Ignore(os.Interrupt) // Ctrl+C is for the parent, which then ends its child
	decoder, answers, requests := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout), make(chan request)
	var j job
	if decoder.Decode(&j) != nil {
		os.Exit(1)
	}
	go func() { // always reading, so that the child ends with its parent even in an endless loop
		for r := (request{}); decoder.Decode(&r) == nil; r = (request{}) {
			go func(r request) { requests <- r }(r)
		}
		os.Exit(0)
	}()
	go limitMemory(int64(j.Limits.Megabytes) << 20)
	g := j.graph()
	search, failure := prolog.New(g, prolog.Program(j.Program))
	for r := range requests {
		a := answer{}
		if failure == nil {
			a = respond(search, g, r)
		} else {
			a.Failure = brief(failure)
		}
		if answers.Encode(a) != nil {
			os.Exit(1)
		}
	}
}

func brief(err error) string { return fmt.Sprintf("%.300s", err.Error()) }

func limitMemory(bytes int64) {
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(bytes * 9 / 10) // the interpreter also refuses a single term that would pass this
	debug.SetMaxStack(int(bytes / 8))
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(5 * time.Millisecond) {
		if metrics.Read(samples); int64(samples[0].Value.Uint64()-samples[1].Value.Uint64()) > bytes {
			os.Exit(exitOutOfMemory)
		}
	}
}

func respond(search planners.Search, g *grid.Graph, r request) answer {
	var trace *planners.Trace
	if r.Traced {
		trace = &planners.Trace{}
		trace.Reset(g.Size)
	}
	for search.Start(r.Start, r.Goal, trace); !search.Advance(1 << 20); {
		continue
	}
	result, err := search.Result()
	if err != nil {
		return answer{Failure: brief(err)}
	}
	a := answer{Expanded: result.Expanded, Path: []grid.Cell{r.Start}}
	for _, m := range result.Path.Moves {
		a.Path = append(a.Path, m.To)
	}
	for c := grid.Cell(0); r.Traced && int(c) < g.Cells(); c++ {
		if opened, closed := trace.Times(c); opened >= 0 || closed >= 0 {
			a.Visits = append(a.Visits, visit{c, max(opened, 0), closed})
		}
	}
	return a
}
