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

// ServeIfChild must be the first thing that a program which uses the sandbox does. In a child, it never returns.
func ServeIfChild() {
	if os.Getenv(childVariable) == "" {
		return
	}
	signal.Ignore(os.Interrupt) // Ctrl+C is for the parent, which then ends its child
	decoder := gob.NewDecoder(os.Stdin)
	var b assignment
	if decoder.Decode(&b) != nil {
		os.Exit(1)
	}
	requests := make(chan request, 1)
	go readRequests(decoder, requests)
	go limitMemory(int64(b.Limits.Megabytes) << 20)

	g := b.graph()
	search, failure := prolog.New(g, prolog.Program(b.Program))
	answers := gob.NewEncoder(os.Stdout)
	for r := range requests {
		var a answer
		if failure != nil {
			a = failed(failure)
		} else {
			a = respond(search, g, r)
		}
		if answers.Encode(a) != nil {
			os.Exit(1)
		}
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

func failed(err error) answer { return answer{Failure: fmt.Sprintf("%.300s", err.Error())} }

func limitMemory(bytes int64) {
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(bytes * 9 / 10) // the interpreter also refuses a single term that would pass this
	debug.SetMaxStack(int(bytes / 8))
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(5 * time.Millisecond) {
		metrics.Read(samples)
		if held := samples[0].Value.Uint64() - samples[1].Value.Uint64(); int64(held) > bytes {
			os.Exit(exitOutOfMemory)
		}
	}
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
