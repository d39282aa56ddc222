package walk_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/walk"
)

func oracle(m *walk.Model, goal grid.Cell) walk.Oracle {
	return gridtest.Must(planners.NewField(m.Graph, m.Metric, goal, nil))
}

func agent(m *walk.Model, start, goal grid.Cell) walk.Agent {
	return walk.Agent{Start: start, Goal: goal, Oracle: oracle(m, goal)}
}

func modelOf(rows ...string) *walk.Model {
	return &walk.Model{Graph: grid.NewGraph(gridtest.Draw(rows...), grid.Four), Beta: 2}
}

func drawModel(t *rapid.T, g *grid.Graph, betas ...float64) *walk.Model {
	return &walk.Model{
		Graph:  g,
		Beta:   rapid.SampledFrom(betas).Draw(t, "beta"),
		Metric: rapid.SampledFrom([]grid.Metric{grid.TerrainCost, grid.MoveCount}).Draw(t, "metric"),
		Bias:   rapid.SampledFrom([]walk.Bias{walk.Balanced, walk.Classic}).Draw(t, "bias"),
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestNoSettingOverflows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, start, goal := gridtest.Random(t).Graph()
		m := drawModel(t, g, 20, 100)
		distances := oracle(m, goal)
		for c := range grid.Cell(g.Cells()) {
			for _, o := range m.Options(nil, c, distances) {
				if !(o.Rate > 0 && o.Rate < 1e140) {
					t.Fatalf("rate %v", o.Rate)
				}
			}
		}
		time := gridtest.Must(m.ExpectedTime(start, goal, distances, nil))
		if g.Reachable(start, goal) && !(time < 1e6) {
			t.Fatalf("expected time %v", time)
		}
	})
}

func TestACellOffTheMapHasNoOptions(t *testing.T) {
	m := modelOf("...")
	if options := m.Options(nil, grid.NoCell, oracle(m, 2)); len(options) > 0 {
		t.Error(options)
	}
}

func TestABadModelOrAgentIsAnError(t *testing.T) {
	good := modelOf("..#")
	g := good.Graph
	distances := oracle(good, 1)
	for _, c := range []struct {
		want  string
		model *walk.Model
		agent walk.Agent
	}{
		{want: "no graph"},
		{want: "no graph", model: &walk.Model{}},
		{want: "no metric 7", model: &walk.Model{Graph: g, Metric: 7}},
		{want: "no bias 7", model: &walk.Model{Graph: g, Bias: 7}},
		{want: "β is NaN", model: &walk.Model{Graph: g, Beta: math.NaN()}},
		{want: "no oracle", model: good, agent: walk.Agent{Goal: 1}},
		{want: "the goal is not", model: good, agent: walk.Agent{Goal: grid.NoCell, Oracle: distances}},
		{want: "the goal is not", model: good, agent: walk.Agent{Goal: 2, Oracle: distances}},
		{want: "the start is not", model: good, agent: walk.Agent{Start: grid.NoCell, Goal: 1, Oracle: distances}},
		{want: "the start is not", model: good, agent: walk.Agent{Start: 2, Goal: 1, Oracle: distances}},
	} {
		_, err := walk.NewSwarm(c.model, []walk.Agent{c.agent}, walk.SwarmConfig{}, random.New(1, 0))
		fails(t, err, c.want)
		_, err = c.model.ExpectedTime(c.agent.Start, c.agent.Goal, c.agent.Oracle, nil)
		fails(t, err, c.want)
		if c.agent.Start == 0 { // a net is not given a start
			_, err = c.model.Net(c.agent.Goal, c.agent.Oracle)
			fails(t, err, c.want)
		}
	}
}
