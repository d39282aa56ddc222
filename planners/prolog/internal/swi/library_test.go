package swi

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestTheLibraryDefinesAllThatItCalls(t *testing.T) {
	for key, p := range library() {
		if len(p.clauses.all) == 0 {
			t.Errorf("%v has no clauses", key)
		}
	}
	for key, p := range builtins {
		if len(p.clauses.all) > 0 {
			t.Errorf("%v is defined both in Go and in Prolog", key)
		}
	}
}

// Whatever a predicate in Go is given, it succeeds, fails or raises a Prolog error.
func TestNoArgumentCrashesAPredicate(t *testing.T) {
	samples := []string{
		"_", "X", "0", "1", "-1", "2.5", "100000000000000000000", "a", "''", "[]", `"s"`, `"~w~a"`, "f(X)", "a/1",
		"[1,2]", "[a|_]", "[b-1,a-X]", "(a,b)", "(a:-1)", "atom(X)", "@<", "xfx", "user_output", "a:X", "error(X,_)",
	}
	random := rand.New(rand.NewPCG(1, 2))
	keys := slices.SortedFunc(maps.Keys(builtins), func(a, b indicator) int {
		return strings.Compare(a.String(), b.String())
	})
	for _, key := range keys {
		for range 40 * key.arity {
			args := make([]string, key.arity)
			for i := range args {
				args[i] = samples[random.IntN(len(samples))]
			}
			program := fmt.Sprintf(":- %s(%s).", quote(key.name.String(), '\''), strings.Join(args, ", "))
			if err := New(io.Discard, nil, nil).Load(program); err != nil && strings.Contains(err.Error(), "panic") {
				t.Errorf("%s gave %v", program, err)
			}
		}
	}
}

func TestNoArgumentCrashesAFunction(t *testing.T) {
	huge := Apply("**", Integer(9), Integer(30))
	numbers := []Term{Integer(0), Integer(-3), Integer(-1 << 63), Float(0), Float(-2.5), huge, atom("inf"), atom("nan")}
	m := New(io.Discard, nil, nil)
	check := func(expression Term) {
		err := m.attempt(func() { m.evaluate(expression) })
		if err != nil && !strings.Contains(err.Error(), "_error(") {
			t.Errorf("%s gave %v", m.Quote(expression), err)
		}
	}
	for _, x := range numbers {
		for name := range unaryFunctions {
			check(apply(name, x))
		}
		for _, y := range numbers {
			for name := range binaryFunctions {
				check(apply(name, x, y))
			}
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add("a(X, 'b\\n', \"c\", `d`, 0'e, 1.5e3, [1|T], {x}) :- \\+ b, - 1 = -X ; 16'ff. % end")
	f.Add("a --> \"b\", !. c(X), d => e. /* f */ :- g.")
	f.Fuzz(func(t *testing.T, text string) {
		m := New(io.Discard, nil, nil)
		err := m.eachTerm(text, func(term Term, _ *reader) { m.show(term, quotedStyle) })
		if err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("%q gave %v, with no line", text, err)
		}
	})
}
