package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// countWorkers is a script that keeps, in workers, how many have been started and not yet killed.
const countWorkers = `{
	const running = new Set();
	Object.defineProperty(window, "workers", { get: () => running.size });
	window.Worker = class extends Worker {
		constructor(url) { super(url); running.add(this); }
		terminate() { super.terminate(); running.delete(this); }
	};
}`

// awaitFailure waits until the run has failed with a sentence.
func (b *tab) awaitFailure(sentence string) {
	b.t.Helper()
	eventually(b.t, sentence, func() (string, bool) {
		b.frames() // which shows that the page is alive
		said := b.says()
		failed := strings.Contains(said, "This cannot run")
		return said, failed && strings.Contains(said, sentence)
	})
}

func TestABrowserRunsAUsersProgramWithinItsLimits(t *testing.T) {
	const (
		link  = "mode=plan&map=open&size=11x7&start=0,3&goal=10,3&memory-limit=128&time-limit="
		along = `plan(S, G, Path) :- numlist(1, 100000, Long), msort(Long, Same), Long = Same, numlist(S, G, Path).`
	)
	b := openTab(t)
	b.beforeLoad(countWorkers)
	b.do(chromedp.EmulateViewport(640, 420)) // small, so that a software WebGL leaves a core free
	drop := func(name, program string) {
		path := filepath.Join(t.TempDir(), name+".pl")
		writeFile(t, path, program)
		b.drop(input.DragData{Files: []string{path}})
	}

	b.visit(link + "60")
	b.keys(fastest)
	drop("good", along)
	b.await("good found a path · Cost 2\n")
	for _, c := range []struct{ name, program, want string }{
		{name: "typo", program: "\nplan(S, G, P) :- revrse([G, S], P).", want: "line 2: there is no predicate revrse"},
		{name: "file", program: "plan(_, _, _) :- open(a, write, _).", want: "line 1: a planner may not open files"},
		{name: "cycle", program: "plan(_, _, _) :- X = f(X), push(X, X).", want: "line 1: push/2 met a cyclic term"},
		{name: "deep", program: "plan(_, _, _) :- X = X + 1, _ is X.", want: "it ran out of stack"},
		{name: "grow", program: "plan(S, G, P) :- plan([S|S], G, P).", want: "it was stopped at 128 MB"},
		{name: "huge", program: "plan(_, _, P) :- length(P, 50000000).", want: "it was stopped at 128 MB"},
	} {
		drop(c.name, c.program)
		b.awaitFailure(c.name + ".pl: " + c.want)
	}
	drop("after", along)
	b.await("after found a path · Cost 2\n")

	carrying, _, _ := strings.Cut(b.text("pathlab.stored()"), "\n")
	b.visit(carrying) // a link brings its program along
	b.await("after found a path · Cost 2\n")

	b.visit(link + "1")
	b.keys(fastest)
	drop("loop", "plan(_, _, _) :- repeat, fail.")
	b.awaitFailure("loop.pl: it was stopped after 1 s, and may be in an endless loop")
	if running := b.text("String(workers)"); running != "0" {
		t.Errorf("%s workers are still running", running)
	}

}
