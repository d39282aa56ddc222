package swarm_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/job"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/internal/view/picture"
	"pathlab/sim/grid"
)

// scene is a run as the window drives it.
type scene struct {
	mode.Run
	t     *testing.T
	setup setup.Setup
}

func watch(t *testing.T, values setting.Values) *scene {
	kind := gridtest.Must(catalog.All.Find("swarm"))
	resolved := gridtest.Must(catalog.All.Resolver(setup.ReadFile).Resolve(kind.Schema, values))
	s := &scene{Run: gridtest.Must(kind.Start(mode.Request{Setup: resolved.Setup, Watched: true})), t: t}
	s.setup = resolved.Setup
	t.Cleanup(s.Close)
	s.play(0)
	return s
}

func (s *scene) play(seconds float64) {
	if err := s.Advance(seconds, job.Slice{}); err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) change(values setting.Values) {
	s.setup = gridtest.Must(s.setup.With(setup.Layer{Values: values}))
	if err := s.Update(s.setup); err != nil {
		s.t.Fatal(err)
	}
	s.play(0)
}

// colourAt returns the colour in the middle of the picture of one tile.
func (s *scene) colourAt(at grid.Pos) string {
	tile := image.Rect(at.X, at.Y, at.X+1, at.Y+1)
	frame := picture.New().Draw(picture.Subject{Run: s.Run, Area: tile})
	middle := picture.Height/2 - 20
	if len(s.Report().Charts) > 0 {
		middle -= view.ChartHeight/2 - 8
	}
	const belowTheEyes = 25
	return fmt.Sprint(frame.At(picture.Width/2, middle+belowTheEyes))
}

func TestTheHeadlineCountsThoseStillOnTheWay(t *testing.T) {
	s := watch(t, setting.Values{"map": "open", "size": "20x3", "place": "0,0:1,0 0,2:19,2", "beta": "50"})
	var headlines []string
	for !s.Status().Done {
		headlines = append(headlines, s.Report().Headline)
		s.play(0.05)
	}
	want := []string{"2 agents on the way", "1 agent on the way", "Every agent arrived"}
	if got := slices.Compact(headlines); !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestLateAgentsAreNamedAndNotCounted(t *testing.T) {
	for places, want := range map[string]string{
		"0,0:9,9":         "Agent 0 did not arrive.",
		"0,0:9,9 1,1:8,8": "Agents 0 and 1 did not arrive.",
	} {
		if got := clitest.Run(
			"swarm --map open --max-events 2",
			"--place",
			places,
		); !strings.Contains(
			got.Stdout,
			want,
		) {
			t.Errorf("%s, want %s", got.Stdout, want)
		}
	}
}

func TestOnlyAJamIsCalledOne(t *testing.T) {
	siding := clitest.Write(t, t.TempDir()+"/siding.toml", "tiles.rows = ['.....', '###.#']")
	for _, c := range []struct {
		values setting.Values
		advice string
	}{
		{values: setting.Values{"map": "maze", "agents": "20", "beta": "20"}, advice: "a lower β"},
		{values: setting.Values{"map": "open", "agents": "20", "beta": "0"}},
		{values: setting.Values{"map": "maze", "agents": "1", "beta": "0"}},
		{values: setting.Values{"map": "terrain", "agents": "12", "beta": "6"}},
		{
			values: setting.Values{
				"map": siding, "place": "0,0:4,0 2,0:2,0",
				"arrival": "stay", "make-way": "false", "beta": "8",
			},
			advice: "make-way",
		},
	} {
		s := watch(t, c.values)
		said := ""
		for range 300 {
			s.play(0.5)
			if report := s.Report(); report.Headline == "The swarm is jammed" {
				said = report.Detail
			}
		}
		if !strings.Contains(said, c.advice) || (said == "") != (c.advice == "") {
			t.Errorf("%v: %q, want %q", c.values, said, c.advice)
		}
	}
}

func TestTheTimeHeatmapShowsWhenSwitchedOnInAPause(t *testing.T) {
	pauses := map[string]float64{"stochastic": 1e-6, "lacam": 0.5} // before any move, and after some
	for coordinator, seconds := range pauses {
		s := watch(t, setting.Values{"map": "open", "size": "9x9", "place": "0,0:8,0", "coordinator": coordinator})
		s.play(seconds)
		s.change(setting.Values{"heatmap": "time"})
		legend := s.Report().Legend
		figures := s.Run.(mode.Inspector).Inspect(grid.Pos{})
		i := slices.IndexFunc(figures, func(f view.Figure) bool { return f.Label == "Time spent here" })
		if legend[len(legend)-1].High == "0" || i < 0 || figures[i].Value == "0" {
			t.Errorf("%s: the legend is %v, and the start has %v", coordinator, legend, figures)
		}
	}
}

func TestAnAgentKeepsItsColourWhenAnotherGoes(t *testing.T) {
	s := watch(t, setting.Values{"map": "open", "size": "9x9", "place": "0,0:8,0 0,3:8,3 0,6:8,6"})
	first, last := grid.Pos{}, grid.Pos{Y: 6}
	before := s.colourAt(last)
	if before == s.colourAt(first) {
		t.Fatal("the test does not see the agents")
	}
	s.change(gridtest.Must(s.Run.(mode.Populated).Toggle(first)))
	if after := s.colourAt(last); after != before {
		t.Errorf("%s became %s", before, after)
	}
	clitest.Refuses(
		t,
		"--colours: give one for each placed agent",
		"swarm --map open --place 0,0:1,1",
		"--colours",
		"1 2",
	)
	clitest.Refuses(t, "--colours: use whole numbers", "swarm --map open --place 0,0:1,1 --colours red")
}

func TestARunThatEndsInAJamSaysSo(t *testing.T) {
	got := clitest.Run("swarm --map maze --agents 20 --beta 20 --max-events 5000")
	if !strings.Contains(got.Stdout, "The swarm is jammed. Try a lower β") {
		t.Error(got.Stdout)
	}
}

func TestACorridorWithNoRoomToPassSaysSo(t *testing.T) {
	got := clitest.Run("swarm --map open --size 6x1 --arrival stay", "--place", "0,0:5,0 5,0:0,0")
	if !strings.Contains(got.Stdout, "too little room") {
		t.Error(got.Stdout)
	}
}
