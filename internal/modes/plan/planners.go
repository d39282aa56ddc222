package plan

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/modes/plan/sandbox"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/planners/jps"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

// planner is a row of the table below, which is all that a new planner needs besides its own file.
type planner struct {
	name, title, help string
	program           prolog.Program
	build             func(g *grid.Graph, o *options) (planners.Search, error)
	leastCost         bool
	// suits, if set, says why the planner cannot run on a graph.
	suits func(*grid.Graph) error
}

var astar = &planner{
	name: "astar", title: "A*", help: "least cost, guided by a heuristic",
	build: func(g *grid.Graph, o *options) (planners.Search, error) {
		return planners.NewAStar(g, o.heuristic, o.weight), nil
	},
}

var allPlanners = []*planner{
	astar,
	{
		name: "dijkstra", title: "Dijkstra", help: "least cost, unguided", leastCost: true,
		build: func(g *grid.Graph, _ *options) (planners.Search, error) { return planners.NewDijkstra(g), nil },
	},
	{name: "bfs", title: "BFS", help: "fewest moves, in Prolog", program: prolog.BFS},
	{name: "dfs", title: "DFS", help: "any path, in Prolog", program: prolog.DFS},
	{name: "stochastic", title: "Stochastic", help: "least cost, guided by the terrain oracle, in Prolog", program: prolog.Stochastic, leastCost: true},
	{
		name: "jps", title: "JPS", help: "least cost, by jump points; for eight moves on one terrain", leastCost: true, suits: jps.Suits,
		build: func(g *grid.Graph, _ *options) (planners.Search, error) { return jps.New(g), nil },
	},
}

func (p *planner) check(g *grid.Graph) error {
	if p.suits == nil {
		return nil
	}
	return p.suits(g)
}

// chosen returns the user's own planner, if there is one, and else the built-in one.
func (o *options) chosen() (*planner, error) {
	if !o.program.Given() {
		return o.planner, nil
	}
	if err := sandbox.Available(); err != nil {
		return nil, err
	}
	data, err := o.program.Read()
	if err != nil {
		return nil, err
	} else if len(data) > largestProgram {
		return nil, fmt.Errorf("%s is over the limit of 1 MB for a program", o.program.Path)
	}
	text, err := io.ReadAll(maps.Text(data))
	name, path := strings.TrimSuffix(o.program.Base(), filepath.Ext(o.program.Path)), o.program.Path
	return &planner{
		name: name, title: name, help: "whatever your program gives", program: prolog.Program(text),
		build: func(g *grid.Graph, o *options) (planners.Search, error) {
			return sandbox.New(g, path, string(text), o.limits), nil
		},
	}, err
}

const largestProgram = 1 << 20

func (p *planner) String() string { return p.name }

func describePlanners() string {
	var parts []string
	for _, p := range allPlanners {
		parts = append(parts, p.name+" ("+p.help+")")
	}
	return strings.Join(parts, ", ")
}

// optimal reports whether the planner promises the least cost with these options.
func (p *planner) optimal(g *grid.Graph, o *options) bool {
	return p.leastCost || p == astar && o.heuristic.Admissible(g, o.weight)
}

// garage builds each planner's searcher once, and moves it from map to map.
type garage map[*planner]planners.Search

func (all garage) searcher(p *planner, g *grid.Graph, o *options) (planners.Search, error) {
	search, built := all[p]
	err := p.check(g)
	switch {
	case err != nil:
	case built:
		search.Use(g)
	case p.build == nil:
		search, err = prolog.New(g, p.program)
	default:
		search, err = p.build(g, o)
	}
	if err == nil {
		all[p] = search
	}
	return search, err
}

// release ends any child process.
func (all garage) release() {
	for _, search := range all {
		if child, ok := search.(*sandbox.Search); ok {
			child.Release()
		}
	}
}

// query is one search to run in slices.
type query struct {
	start, goal grid.Cell
	trace       *planners.Trace
}

// answer runs the query to its end. It keeps result up to date, and times the search alone.
func (q query) answer(search planners.Search, result *planners.Result, watch *mode.Stopwatch, pause func()) error {
	const tilesPerSlice = 256
	defer search.Close()
	stop := watch.Start()
	search.Start(q.start, q.goal, q.trace)
	for {
		done := search.Advance(tilesPerSlice)
		stop()
		var err error
		if *result, err = search.Result(); done {
			return err
		}
		pause()
		stop = watch.Start()
	}
}
