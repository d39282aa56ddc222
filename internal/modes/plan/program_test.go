package plan_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
)

func TestAPrintedProgramRunsAsTheUsersOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	printed := clitest.Run("plan --print-program bfs").Stdout
	savedOnWindows := "\uFEFF" + strings.ReplaceAll(printed, "\n", "\r\n")
	clitest.Write(t, "mine.PL", savedOnWindows)
	got := clitest.Result[plan](t, 0, "plan --map specials --program mine.PL --png a.png")
	want := clitest.Result[plan](t, 0, "plan --map specials --planner bfs")
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, want %+v", got, want)
	}
	if table := clitest.Run("plan --program mine.PL --compare").Stdout; !strings.Contains(table, "\n  mine ") {
		t.Error(table)
	}
}

func TestABadProgramGetsAClearMessage(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "secret.pl", "plan(G, G, [G]).")
	for _, c := range []struct{ program, want string }{
		{"a.\n\n% note\nplan(S, G, P) :-\n  foo(S G).\nb.", "mine.pl: line 5: syntax error"},
		{"a.\nb :- c\n\n", "line 2: syntax error"},
		{"other.", "must define plan(Start, Goal, Path)"},
		{"plan(_, _, _) :- missing(1).", "missing/1"},
		{"plan(_, _, _) :- fail.", "failed, although a path exists"},
		{"plan(_, _, _) :- repeat, fail.", "endless loop"},
		{":- repeat, fail.", "endless loop"},
		{"plan(_, _, _) :- halt.", "may not call halt"},
		{":- initialization(halt(0)).", "may not call halt"},
		{"l :- \\+l.\nplan(_, _, _) :- l.", "recursion with no end"},
		{"plan(_, _, _) :- X = f(X), enqueue(X).", "cyclic term"},
		{"grow(X) :- grow([X|X]).\nplan(_, _, _) :- grow(a).", "MB of memory"},
		{"plan(_, _, _) :- open('made.txt', write, _).", "may not open files"},
		{"plan(_, _, _) :- consult('secret.pl').", "may not open files"},
		{":- include('secret.pl').", "secret.pl"},
		{"plan(S, G, [S, G]).", "no move leads from"},
		{"plan(S, _, [S]).", "does not run from the start"},
		{"plan(_, _, [a]).", "not a tile"},
		{"plan(S, _, P) :- P = [S|P].", "mine.pl: "},
	} {
		limit := "20"
		if c.want == "endless loop" {
			limit = "0.5"
		}
		clitest.Write(t, "mine.pl", c.program)
		clitest.Refuses(t, c.want, "plan --program mine.pl --memory-limit 128 --time-limit "+limit)
	}
	if _, err := os.Stat("made.txt"); err == nil {
		t.Error("a program wrote a file")
	}
}
