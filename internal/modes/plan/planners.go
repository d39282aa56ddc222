package plan

import (
	"strings"

	"pathlab/planners"
	"pathlab/planners/jps"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

// planner is a row of the table below, which is all that a new planner needs besides its own file.
type planner struct {
	name, title, help string
	// program is the source of a planner in Prolog, which needs no build of its own.
	program   prolog.Program
	build     func(g *grid.Graph, o *options) (planners.Search, error)
	leastCost bool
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
		name: "dijkstra", title: "Dijkstra", help: "least cost, unguided",
		leastCost: true,
		build:     func(g *grid.Graph, _ *options) (planners.Search, error) { return planners.NewDijkstra(g), nil },
	},
	{name: "bfs", title: "BFS", help: "fewest moves, in Prolog", program: prolog.BFS},
	{name: "dfs", title: "DFS", help: "any path, in Prolog", program: prolog.DFS},
	{
		name: "stochastic", title: "Stochastic", help: "least cost, guided by the terrain oracle, in Prolog",
		leastCost: true,
		program:   prolog.Stochastic,
	},
	{
		name: "jps", title: "JPS", help: "least cost, by jump points; for eight moves on one terrain",
		leastCost: true,
		suits:     jps.Suits,
		build:     func(g *grid.Graph, _ *options) (planners.Search, error) { return jps.New(g) },
	},
}

func (p *planner) String() string { return p.name }

func (p *planner) check(g *grid.Graph) error {
	if p.suits == nil {
		return nil
	}
	return p.suits(g)
}

// optimal reports whether the planner promises the least cost with these options.
func (p *planner) optimal(g *grid.Graph, o *options) bool {
	return p.leastCost || p == astar && o.heuristic.Admissible(g, o.weight)
}

func describePlanners() string {
	var parts []string
	for _, p := range allPlanners {
		parts = append(parts, p.name+" ("+p.help+")")
	}
	return strings.Join(parts, ", ")
}

var noPlanner = &planner{name: "none"}

func printablePlanners() []*planner {
	printable := []*planner{noPlanner}
	for _, p := range allPlanners {
		if p.program != "" {
			printable = append(printable, p)
		}
	}
	return printable
}

func plannerTitles() map[string]string {
	titles := map[string]string{}
	for _, p := range allPlanners {
		titles[p.name] = p.title
	}
	return titles
}
