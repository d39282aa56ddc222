package prolog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/planners"
	"pathlab/planners/prolog"
	"pathlab/sim/grid"
)

// wander is a depth-first planner for other programs to build on.
const wander = `
	wander(Goal, Goal, _, [Goal]).
	wander(Here, Goal, Been, [Here|Path]) :-
		move(Here, Next), \+ member(Next, Been), wander(Next, Goal, [Next|Been], Path).
`

func TestAFirstProgramRuns(t *testing.T) {
	const simply = "plan(S, G, P) :- wander(S, G, [S], P)."
	g := grid.NewGraph(gridtest.Draw("....", ".#..", "...."), grid.Four)
	for name, program := range map[string]string{
		"asserting": `:- dynamic(been/1).
			plan(G, G, [G]).
			plan(S, G, [S|P]) :- assertz(been(S)), move(S, N), \+ been(N), plan(N, G, P).`,
		"a bare operator": simply + "\nrelation(X, Y, R) :- ( X > Y -> R = > ; R = =< ).",
		"a cut in a branch": `big(X) :- member(X, [4, 5, 6]), ( X >= 5 -> ! ; fail ).
			plan(S, G, P) :- findall(X, big(X), [5]), wander(S, G, [S], P).`,
		"dynamic as an operator": ":- dynamic been/1, done/0.\nplan(S, G, P) :- \\+ been(_), wander(S, G, [S], P).",
		"a queue of paths": `plan(S, G, P) :- widen([[S]], G, Back), reverse(Back, P).
			widen([[G|T]|_], G, [G|T]) :- !.
			widen([[H|T]|Old], G, P) :-
				findall([N, H|T], (move(H, N), \+ memberchk(N, T)), New), append(Old, New, All), widen(All, G, P).`,
		"not/1":           "plan(S, G, P) :- not(S = G), wander(S, G, [S], P).",
		"reverse/2":       "plan(S, G, P) :- wander(S, G, [S], Q), reverse(Q, R), reverse(R, P).",
		"use_module/1":    ":- use_module(library(lists)).\n" + simply,
		"a question mark": simply + " % why?\nask(?, 'what?', \"who?\").",
		"old line ends":   "% a comment\r" + simply,
		"a script":        "#!/usr/bin/env swipl\n" + simply,
	} {
		search, err := prolog.New(g, prolog.Program(program+wander))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for range 2 { // the first query leaves nothing behind
			result, err := planners.Find(search, 0, g.Cell(grid.Pos{X: 3, Y: 2}))
			if err != nil || len(result.Path.Moves) != 5 || search.Notes() != nil {
				t.Errorf("%s: %+v, %v, %q", name, result, err, search.Notes())
			}
		}
	}
}

func TestTheManualsPlannerRuns(t *testing.T) {
	_, rest, _ := strings.Cut(read("../../docs/prolog.md"), "```prolog\n")
	program, _, _ := strings.Cut(rest, "```")
	if result, err := run(program); err != nil || len(result.Path.Moves) != 2 {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestEachQueryStartsFromTheLoadedProgram(t *testing.T) {
	const program = `
		:- dynamic item/1.
		:- forall(between(1, 20, N), assertz(item(N))), retract(item(20)), nb_setval(count, box(0)).
		:- table square/2.
		square(N, M) :- write(squaring), M is N * N.
		plan(_, _, [0, 1, 2]) :-
			aggregate_all(count, item(_), Items), item(7), \+ item(0), \+ current_predicate(new/1),
			nb_getval(count, Box), current_prolog_flag(double_quotes, Quotes), \+ current_op(_, _, foo),
			\+ nb_current(other, _), gensym(g, Name), flag(f, Flag, 1), square(3, _), square(3, _), append([], [], []),
			format(" ~w~n", [[Items, Box, Quotes, Name, Flag]]),
			X is random(1000000), print(X), nl,
			retract(item(7)), retract(item(1)), asserta(item(0)), assertz(item(21)), assertz(new(1)),
			assertz(append(a, b, c)), nb_setarg(1, Box, 1), nb_setval(other, 1),
			set_prolog_flag(double_quotes, codes), op(200, xfy, foo).`
	var output strings.Builder
	search := gridtest.Must(prolog.NewWithOutput(corridor(), program, &output))
	gridtest.Must(planners.Find(search, 0, 2))
	first := output.String()
	if !strings.HasPrefix(first, "squaring [19,box(0),string,g1,0]\n") {
		t.Errorf("the first query wrote %q", first)
	}
	for range 2 {
		output.Reset()
		if _, err := planners.Find(search, 0, 2); err != nil || output.String() != first {
			t.Errorf("a later query wrote %q and gave %v, but the first wrote %q", &output, err, first)
		}
	}
	if _, err := prolog.NewWithOutput(corridor(), prolog.BFS, nil); err == nil {
		t.Error("it accepted no writer")
	}
}

func TestASyntaxErrorIsASentenceWithItsLine(t *testing.T) {
	for program, want := range map[string]string{
		"a :- b\nc :- d.":       `line 1: syntax error: a comma or a full stop is missing after "b"`,
		"a :- b(1,\n2.\nc.":     `line 1: syntax error: "(" is not closed with ")" before the full stop`,
		"a :- b([1,\n2).":       `line 1: syntax error: "[" is not closed with "]" before ")"`,
		"a :-\n b(1)).":         `line 2: syntax error: ")" closes a bracket that was never opened`,
		"a :- b,\n.":            "line 2: syntax error: a term is missing before the full stop",
		"a.\nb :- c,\n\n":       `line 2: syntax error: the text ends after ",", in the middle of a clause`,
		"a :- write ('x').":     `line 1: syntax error: there must be no space between "write" and its bracket`,
		"\nPlan(a).":            `line 2: syntax error: "Plan" is a variable, but a name with arguments must`,
		"a :- 1 <= 2.":          "line 1: syntax error: Prolog writes <= as =<",
		"a :- X != 2.":          `line 1: syntax error: Prolog writes != as \=`,
		"a(1).a(2).":            "line 1: syntax error: a full stop needs a space or a new line after it",
		"a.\nb('it).\nc.":       "line 2: syntax error: the quote ' that opens here is never closed",
		"a.\n/* note\nb.":       "line 2: syntax error: the comment that opens here is never closed",
		"a(‘x’).":               "line 1: syntax error: ‘ is a word processor's quote",
		`a('C:\maps').`:         `line 1: syntax error: \m is not an escape`,
		"a :- X = \\+ b.":       "line 1: syntax error: the priorities of the operators clash",
		"a :- b.\n  c, d.":      "line 2: this is not a clause; look for a full stop in place of a comma",
		"a :- b,\nc :- d.":      "line 1: this is not a clause",
		"\n3.":                  "line 2: the clause needs a goal, but was given 3",
		":- if(true).\na.":      "the program ends before :- endif",
		"a.\n:- else.":          "line 2: else has no :- if before it",
		"a(1).\n:- table a/1.":  "line 2: the table directive must come once, before the clauses of a/1",
		":- use_module(other).": "line 1: a planner may not open files, such as other",

		":- use_module(library(clpfd)).\na(X) :- X #= 1.": `"#=", and Pathlab does not have library(clpfd)`,
	} {
		if _, err := run(program); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %q", program, err, want)
		}
	}
}

func TestARunTimeErrorIsASentenceWithItsLine(t *testing.T) {
	const before = "fact(1).\nplan(S, G, P) :-\n\tfact(_),\n\t" // so each goal is on line 4
	for goal, want := range map[string]string{
		"revrse([G, S], P)":                 "there is no predicate revrse/2; did you mean reverse/2?",
		"fcat(1)":                           "there is no predicate fcat/1; did you mean fact/1?",
		"moves(S, _)":                       "there is no predicate moves/2; did you mean move/2?",
		"maplist(fatc, [1])":                "there is no predicate fatc/1; did you mean fact/1?",
		"xyzzy":                             "there is no predicate xyzzy/0",
		"fact(1, 2)":                        "there is no predicate fact/2, only fact/1; check the number of arguments",
		"move(S)":                           "there is no predicate move/1, only move/2 and move/3; check the number",
		`\+ been(S), assertz(been(S))`:      "there is no predicate been/1 until it is first asserted; declare it with",
		"_ is _ + 1":                        "is/2 was given a variable that has no value yet (instantiation_error)",
		"( fail ; S < goal )":               "</2 cannot work out goal, which is neither a number nor an arithmetic",
		"findall(X, X is 1 / S, _)":         "is/2 divided by zero",
		"sum_list([a], _)":                  "sum_list/2 cannot work out a,",
		"length(abc, _)":                    "length/2 needs a list, but was given abc (type_error(list,abc))",
		"between(1, many, _)":               "between/3 needs an integer, but was given many",
		"move(pos(1, 1), _)":                "move/2 needs a tile of the map, but was given pos(1,1)",
		"assertz(fact(2))":                  "assertz/1 may not modify fact/1; to change a predicate of your own",
		"nb_getval(total, _)":               "nb_getval/2 found no variable called total",
		`format("~w ~w", [a])`:              "format/2: not enough arguments",
		"throw(stuck(S))":                   "the program threw stuck(0), and nothing caught it",
		"X = [a|X], length(X, _)":           "length/2 met a cyclic term",
		"X = f(X), assertz(a(X))":           "assertz/1 met a cyclic term",
		"X = f(X), write(X)":                "write/1 met a cyclic term",
		"length(_, 1000000000000)":          "length/2 would need too much memory",
		"_ is 7 ** (9 ** 20)":               "is/2 would need too much memory",
		"shell(ls)":                         "a planner may not run commands",
		"read(_)":                           "a planner may not read input",
		"catch(tell(notes), _, true)":       "a planner may not open files, such as notes",
		"catch(halt, _, true)":              "a planner may not call halt",
		"tcp_connect(localhost:1, _, [])":   "there is no predicate tcp_connect/3",
		"write(elsewhere, a)":               "write/2 found no stream called elsewhere",
		"catch(throw(a), a, nothing(S, G))": "there is no predicate nothing/2",
	} {
		_, err := run(before + goal + ".")
		if err == nil || !strings.HasPrefix(err.Error(), "line 4: "+want) {
			t.Errorf("%s\ngave %v, want %q", goal, err, want)
		}
	}
}

func TestAWrongPlanIsASentenceWithItsLine(t *testing.T) {
	for clause, want := range map[string]string{
		"plan(_, _).":               "the program must define plan(Start, Goal, Path), but this is plan/2",
		"plan(_, _, _) :- fail.":    "plan/3 failed, although a path exists",
		"plan(_, _, _).":            "the path is not a list, but a variable that was never given a value",
		"plan(_, _, [0, 1|2]).":     "the path is not a list: it ends in 2, where [] belongs",
		"plan(_, _, [0-0, 1-0]).":   "the path holds 0-0, which is not a tile",
		"plan(_, _, [2, 1, 0]).":    "it is backwards, which reverse/2 mends",
		"plan(S, G, [S, G]).":       "no move leads from 0,0 to 2,0",
		"plan(S, _, P) :- P=[S|P].": "cyclic term",

		"plan(_, _, _) :- a(2). a(1) => true.": "no rule matches a(2)",
	} {
		_, err := run("% a comment\n" + clause)
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %q", clause, err, want)
		}
	}
}

func TestNotesSayWhatIsNotAnError(t *testing.T) {
	const program = `move(0, 1). move(1, 2).
		append(_, _, mine).
		length(_, mine).
		:- use_module(library(clpfd)).
		:- 1 > 2.
		:- initialization(main, main).
		plan(S, G, [S, M, G]) :- move(S, M), append(a, b, mine), length([], 0),
			assertz(unvisited(a)).`
	search := gridtest.Must(prolog.New(corridor(), program))
	gridtest.Must(planners.Find(search, 0, 2))
	gridtest.Must(planners.Find(search, 0, 2))
	want := []string{
		"line 1: the program defines its own move/2, which takes the place of Pathlab's.",
		"line 3: length/2 is built into Prolog and cannot be redefined, so this clause is ignored.",
		"line 4: Pathlab does not have library(clpfd), so its predicates are missing.",
		"line 5: the directive 1>2 failed.",
		"line 6: Pathlab calls plan/3, so main is not run.",
		"line 8: the program defines its own unvisited/1, which takes the place of Pathlab's.",
	}
	if got := search.Notes(); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestLongListsAndDeepRecursionAreNoTrouble(t *testing.T) {
	const program = `
		count([], 0).
		count([_|T], N) :- count(T, M), N is M + 1.
		plan(_, _, [0, 1, 2]) :-
			numlist(1, 30000, L), count(L, 30000), length(Blank, 30000), copy_term(Blank, Copy), Copy = L, Copy == L.`
	if _, err := run(program); err != nil {
		t.Error(err)
	}
}

// BenchmarkStudents runs programs in the styles that students use, on a map of the default size.
func BenchmarkStudents(b *testing.B) {
	g := grid.NewGraph(grid.New(grid.Size{W: 40, H: 36}), grid.Four)
	for _, name := range []string{
		"astar-assoc", "astar-insertion", "bfs-asserted-queue", "bfs-difference-list", "bfs-own-lists",
		"dijkstra-select", "rbtree-dijkstra", "recorded-keys",
	} {
		b.Run(name, func(b *testing.B) {
			search := gridtest.Must(prolog.New(g, prolog.Program(read(fmt.Sprintf("testdata/programs/%s.pl", name)))))
			for b.Loop() {
				gridtest.Must(planners.Find(search, 0, grid.Cell(g.Cells()-1)))
			}
		})
	}
}

func TestAVariableThatOccursOnceGetsANote(t *testing.T) {
	search := gridtest.Must(prolog.New(corridor(), `fact(_, _Unused, X, X).
		plan(S, G, Path) :- numlist(S, G, Path), Visited = [], \+ member(S, []-Visted).`))
	gridtest.Must(planners.Find(search, 0, 2))
	want := []string{"line 2: this clause has Visited and Visted only once. Is that a misspelling?"}
	if got := search.Notes(); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestTheManualsAStarFindsTheLeastCostFromFewerTilesThanDijkstra(t *testing.T) {
	program := strings.SplitAfter(read("../../docs/prolog.md"), "```prolog\n")[2]
	program, _, _ = strings.Cut(program, "```")
	g := grid.NewGraph(gridtest.Draw("..........", "....~.....", "....~.....", "....~.....", ".........."), grid.Four)
	start, goal := g.Cell(grid.Pos{X: 3, Y: 2}), g.Cell(grid.Pos{X: 8, Y: 2})
	got := gridtest.Must(planners.Find(gridtest.Must(prolog.New(g, prolog.Program(program))), start, goal))
	plain := gridtest.Must(planners.Find(planners.NewDijkstra(g), start, goal))
	if got.Path.Cost(g) != plain.Path.Cost(g) || 3*got.Expanded > 2*plain.Expanded {
		t.Errorf("it costs %v after %d tiles, and Dijkstra %v after %d",
			got.Path.Cost(g), got.Expanded, plain.Path.Cost(g), plain.Expanded)
	}
}

func TestTraceSaysThatThereIsNoDebugger(t *testing.T) {
	search := gridtest.Must(prolog.New(corridor(), "plan(S, G, Path) :- trace, numlist(S, G, Path)."))
	gridtest.Must(planners.Find(search, 0, 2))
	if got := search.Notes(); len(got) != 1 || !strings.Contains(got[0], "no debugger") {
		t.Errorf("%q", got)
	}
}

func BenchmarkLoadingAClauseOfManyVariables(b *testing.B) {
	var list strings.Builder
	for i := range 25_000 {
		fmt.Fprintf(&list, "V%d,", i)
	}
	program := fmt.Sprintf("f([%[1]s_], [%[1]s_]). plan(S, G, Path) :- numlist(S, G, Path).", list.String())
	for b.Loop() {
		gridtest.Must(prolog.New(corridor(), prolog.Program(program)))
	}
}
