package swarm

import (
	"bufio"
	"io"
	"strconv"

	"pathlab/maps"
	"pathlab/planners"
	"pathlab/planners/jps"
	"pathlab/sim/grid"
	"pathlab/sim/walk"
)

// writeTrace runs the swarm again from its seed, so that no run has to hold its moves.
func (r *run) writeTrace(w io.Writer) error {
	swarm, err := r.newSwarm(&r.model, r.walkers, 0)
	if err != nil {
		return err
	}
	out := newTraceWriter(w, r.starts())
	for range r.events {
		e, err := swarm.Step()
		if err == nil && e.Action == walk.Moved {
			err = out.row(e.Time, e.Agent, r.graph.Pos(e.Move.To))
		}
		if err != nil {
			return err
		}
	}
	return out.Flush()
}

func (t *task) starts() []grid.Pos {
	starts := make([]grid.Pos, len(t.trips))
	for agent, trip := range t.trips {
		starts[agent] = trip.Start
	}
	return starts
}

type traceWriter struct{ *bufio.Writer }

// newTraceWriter writes the header, and a row for each agent at time 0.
func newTraceWriter(w io.Writer, starts []grid.Pos) traceWriter {
	out := traceWriter{bufio.NewWriter(w)}
	_, _ = out.WriteString("time,agent,x,y\n") // an error comes back from Flush
	for agent, start := range starts {
		_ = out.row(0, agent, start)
	}
	return out
}

func (w traceWriter) row(time float64, agent int, at grid.Pos) error {
	line := strconv.AppendFloat(w.AvailableBuffer(), time, 'g', -1, 64)
	for _, n := range [...]int{agent, at.X, at.Y} {
		line = strconv.AppendInt(append(line, ','), int64(n), 10)
	}
	_, err := w.Write(append(line, '\n'))
	return err
}

// writeScenario writes the starts and goals, with the shortest lengths for eight moves, as that format has them.
func (t *task) writeScenario(w io.Writer) error {
	if len(t.trips) == 0 { // a plan is still being read
		return errNoPlan
	}
	plain := maps.Plain(t.setup.Tiles)
	search, err := jps.New(grid.NewGraph(plain, grid.Eight))
	if err != nil {
		return err
	}
	queries := make([]maps.Query, len(t.trips))
	for i, trip := range t.trips {
		found, err := planners.FindReusing(search, plain.Cell(trip.Start), plain.Cell(trip.Goal))
		if err != nil {
			return err
		}
		queries[i] = maps.Query{Start: trip.Start, Goal: trip.Goal, Length: found.Path.Length()}
	}
	return maps.WriteScenario(w, t.setup.MapName(), plain.Size, queries)
}
