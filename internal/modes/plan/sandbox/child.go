package sandbox

import (
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"pathlab/planners"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

// serve is the whole life of a child, in a process or in a worker. It never returns.
func serve(in io.Reader, out io.Writer) {
	decoder := gob.NewDecoder(in)
	var b assignment
	if decoder.Decode(&b) != nil {
		os.Exit(1)
	}
	requests := make(chan request, 1)
	go readRequests(decoder, requests)
	limitMemory(int64(b.Limits.Megabytes) << 20)

	parent := &reporter{encoder: gob.NewEncoder(out), room: OutputLimit + 1} // the extra byte shows the cut
	g := b.graph()
	search, failure := prolog.NewWithOutput(g, prolog.Program(b.Program), parent)
	loaded := message{Loaded: true}
	if failure == nil {
		loaded.Notes = search.Notes()
	}
	parent.send(loaded)
	roomForQuery := parent.room
	for r := range requests {
		if failure != nil {
			parent.send(message{Answer: new(failed(failure))})
			continue
		}
		parent.room = roomForQuery
		a := respond(search, g, r)
		parent.send(message{Answer: &a, Notes: search.Notes()})
	}
}

// readRequests is always reading, so that the child ends with its parent even in an endless loop.
// The parent sends one request at a time, for which the channel has room.
func readRequests(decoder *gob.Decoder, requests chan<- request) {
	for {
		var r request
		if decoder.Decode(&r) != nil {
			os.Exit(0)
		}
		requests <- r
	}
}

// reporter sends messages to the parent.
type reporter struct {
	encoder *gob.Encoder
	room    int // the bytes of output that the parent still wants
}

func (r *reporter) send(m message) {
	if r.encoder.Encode(m) != nil {
		os.Exit(1)
	}
}

// Write passes the program's output on at once, because the child may be killed at any moment.
func (r *reporter) Write(output []byte) (int, error) {
	if wanted := min(len(output), r.room); wanted > 0 {
		r.room -= wanted
		r.send(message{Output: output[:wanted]})
	}
	return len(output), nil
}

func failed(err error) answer { return answer{Failure: fmt.Sprintf("%.400s", err.Error())} }

func limitMemory(bytes int64) {
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(bytes * 3 / 4) // so that garbage alone never reaches the limit
	debug.SetMaxStack(int(bytes / 8))
	go watchMemory(bytes)
}

func respond(search planners.Search, g *grid.Graph, r request) answer {
	var trace *planners.Trace
	if r.Traced {
		trace = &planners.Trace{}
	}
	search.Start(r.Start, r.Goal, trace)
	for done := false; !done; {
		done = search.Advance(1 << 20)
	}
	result, err := search.Result()
	if err != nil {
		return failed(err)
	}
	a := answer{Expanded: result.Expanded, OracleExpanded: result.OracleExpanded, Path: []grid.Cell{r.Start}}
	for _, m := range result.Path.Moves {
		a.Path = append(a.Path, m.To)
	}
	if r.Traced {
		a.Visits = visitsOf(trace, g)
	}
	return a
}

func visitsOf(trace *planners.Trace, g *grid.Graph) (visits []visit) {
	for c := range grid.Cell(g.Cells()) {
		if opened, closed := trace.Times(c); opened >= 0 || closed >= 0 {
			visits = append(visits, visit{Cell: c, Opened: max(opened, 0), Closed: closed})
		}
	}
	return visits
}
