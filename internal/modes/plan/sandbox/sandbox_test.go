package sandbox_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/modes/plan/sandbox"
	"pathlab/planners"
	"pathlab/sim/grid"
)

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	m.Run()
}

func newSearch(t *testing.T, program string, seconds float64) *sandbox.Search {
	g := grid.NewGraph(gridtest.Draw("...."), grid.Four)
	search := sandbox.New(g, "mine.pl", program, sandbox.Limits{Seconds: seconds, Megabytes: 64})
	t.Cleanup(search.Release)
	return search
}

func TestOutputIsThatOfLoadingAndTheLatestQuery(t *testing.T) {
	search := newSearch(t, ":- writeln(loaded).\npush(a, b).\nplan(S, G, P) :- print(S-G), numlist(S, G, P).", 20)
	if search.Output() != "" || search.Notes() != nil {
		t.Errorf("before a query: %q, %q", search.Output(), search.Notes())
	}
	for goal, want := range map[grid.Cell]string{2: "loaded\n0-2", 3: "loaded\n0-3"} {
		gridtest.Must(planners.Find(search, 0, goal))
		if got := search.Output(); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
	search.Release()
	want := []string{"line 2: the program defines its own push/2, which takes the place of Pathlab's."}
	if got := search.Notes(); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestOutputOutlastsAFailure(t *testing.T) {
	for _, c := range []struct {
		program, failure string
		seconds          float64
	}{
		{program: "plan(_, _, _) :- write(here), fail.", failure: "failed", seconds: 20},
		{program: ":- write(here).\nplan(", failure: "syntax error", seconds: 20},
		{program: "plan(_, _, _) :- write(here), repeat, fail.", failure: "endless loop", seconds: 1},
		{program: "plan(_, _, _) :- write(here), l([]).\nl(X) :- l([a|X]).", failure: "64 MB", seconds: 20},
		{program: "plan(_, _, _) :- write(here), X = X + 1, _ is X.", failure: "out of stack", seconds: 20},
	} {
		search := newSearch(t, c.program, c.seconds)
		_, err := planners.Find(search, 0, 2)
		if err == nil || !strings.Contains(err.Error(), c.failure) || search.Output() != "here" {
			t.Errorf("%s\ngave %v, and wrote %q", c.program, err, search.Output())
		}
	}
}

func TestOutputIsCutAtItsLimitInEachQuery(t *testing.T) {
	const program = `:- write(a).
		plan(S, G, P) :- forall(between(1, 100, _), format("~*c", [1000, 0'é])), numlist(S, G, P).`
	search := newSearch(t, program, 20)
	for range 2 {
		gridtest.Must(planners.Find(search, 0, 2))
		kept, notice, _ := strings.Cut(search.Output(), "\n")
		if len(kept) != sandbox.OutputLimit-1 || !utf8.ValidString(kept) {
			t.Errorf("it kept %d bytes", len(kept))
		}
		if notice != "(The output is cut here, at 64 KB.)\n" {
			t.Errorf("%q", notice)
		}
	}
}
