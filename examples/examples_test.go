package examples_test

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pathlab/examples"
	"pathlab/internal/dev/clitest"
)

// outcome has the fields of every mode's result that a claim needs.
type outcome struct {
	Status        string
	Cost          float64
	OptimalCost   float64 `json:"optimal_cost"`
	ExploringCost float64 `json:"exploring_cost"`
	Steps         int
	Expanded      int
	Episodes      int
	Path          [][2]int
	Comparison    []outcome
}

func (o outcome) cheapest() bool { return math.Abs(o.Cost-o.OptimalCost) < 1e-9 }

// straight reports whether the path keeps to one row.
func (o outcome) straight() bool {
	return !slices.ContainsFunc(o.Path, func(p [2]int) bool { return p[1] != o.Path[0][1] })
}

// onEdge counts the tiles of the path from which one step falls off the cliff, but for the first and the last.
func (o outcome) onEdge() (tiles int) {
	for _, p := range o.Path {
		if p[1] == 2 && p[0] > 1 && p[0] < 10 {
			tiles++
		}
	}
	return tiles
}

const wholeEdge = 8

// lesson is an example as a student uses it.
type lesson struct {
	t       *testing.T
	command string
	text    string
}

// painted returns the lesson after an edit of its file.
func (l lesson) painted(from, to string) lesson {
	if !strings.Contains(l.text, from) {
		l.t.Fatalf("the example has no %q", from)
	}
	l.text = strings.ReplaceAll(l.text, from, to)
	return l
}

func (l lesson) run(flags string) (o outcome) {
	path := clitest.Write(l.t, filepath.Join(l.t.TempDir(), "example.toml"), l.text)
	ran := clitest.Run(l.command+" --json "+flags, "--config", path)
	if err := json.Unmarshal([]byte(ran.Stdout), &o); err != nil || ran.Stderr != "" {
		l.t.Fatal(err, ran.Stderr)
	}
	return o
}

func (l lesson) pair(flags string) (first, second outcome) {
	panels := l.run(flags).Comparison
	return panels[0], panels[1]
}

// claims holds, for each example, whether what it says to look at is so, and whether its change does what it says.
var claims = map[string]struct {
	command string
	check   func(lesson) (look, try bool)
}{
	"01-greedy-heuristic.toml": {command: "plan", check: func(l lesson) (look, try bool) {
		safe, squared := l.pair("")
		heavy, _ := l.pair("--weight 5")
		return 5*squared.Expanded < safe.Expanded && squared.Cost > safe.Cost, heavy.Cost > safe.Cost
	}},
	"02-fewest-moves.toml": {command: "plan", check: func(l lesson) (look, try bool) {
		all := l.run("").Comparison
		astar, dijkstra, bfs := all[0], all[1], all[2]
		bridged := l.painted(".........~~~~~~.......", "......................").run("").Comparison
		look = bfs.Steps == 11 && bfs.Cost > astar.Cost && astar.Cost == dijkstra.Cost
		return look && astar.Expanded < dijkstra.Expanded, bridged[2].Cost == bridged[0].Cost
	}},
	"03-teleport.toml": {command: "plan", check: func(l lesson) (look, try bool) {
		safe, manhattan := l.pair("")
		plainSafe, plainManhattan := l.painted("teleports =", "#").pair("")
		return safe.Steps == 8 && manhattan.Steps == 16, plainSafe.Cost == plainManhattan.Cost
	}},
	"04-cliff.toml": {command: "learn", check: func(l lesson) (look, try bool) {
		q, sarsa := l.pair("")
		_, fearless := l.pair("--epsilon 0")
		look = q.onEdge() == wholeEdge && q.cheapest() && sarsa.onEdge() == 0 && sarsa.Status == "reached"
		return look && sarsa.ExploringCost < q.ExploringCost, fearless.onEdge() == wholeEdge
	}},
	"05-no-exploration.toml": {command: "learn", check: func(l lesson) (look, try bool) {
		greedy, exploring := l.pair("")
		optimist, _ := l.pair("--initial-value 100")
		return greedy.Cost > 1.2*exploring.Cost && exploring.cheapest(), optimist.cheapest()
	}},
	"06-discount.toml": {command: "learn", check: func(l lesson) (look, try bool) {
		hurried, patient := l.pair("")
		first, second := l.painted("~", ",").pair("")
		return hurried.straight() && !hurried.cheapest() && patient.cheapest(), first.straight() && second.straight()
	}},
	"07-planning.toml": {command: "learn", check: func(l lesson) (look, try bool) {
		q, dyna := l.pair("")
		_, told := l.pair("--beside value-iteration")
		look = q.Status == "lost" && dyna.Status == "reached" && dyna.Episodes == 100
		return look, told.Status == "reached" && told.cheapest() && told.Episodes == 0
	}},
	"08-slips.toml": {command: "learn", check: func(l lesson) (look, try bool) {
		careful := l.run("")
		return careful.Status == "reached" && careful.onEdge() == 0, l.run("--action-bias 8").onEdge() == wholeEdge
	}},
	"09-corridor-jam.toml": {command: "swarm", check: func(l lesson) (look, try bool) {
		jostled := l.run("--beta 2").Status
		planned := l.painted("beta =", "#").painted("max-events =", "#").run("--coordinator lacam").Status
		return l.run("").Status != jostled, jostled == "arrived" && planned == "arrived"
	}},
	"10-robot-trap.toml": {command: "robots run", check: func(l lesson) (look, try bool) {
		return l.run("").Status == "timeout", l.run("--controller neural").Status == "arrived"
	}},
}

func TestEveryExampleDoesWhatItsTextSays(t *testing.T) {
	if len(examples.All()) != len(claims) {
		t.Errorf("there are %d examples, and claims for %d", len(examples.All()), len(claims))
	}
	for _, example := range examples.All() {
		t.Run(example.File, func(t *testing.T) {
			claim := claims[example.File]
			look, try := claim.check(lesson{t: t, command: claim.command, text: string(example.Data)})
			if !look {
				t.Errorf("this is not so: %s", example.Look)
			}
			if !try {
				t.Errorf("this does not work: %s", example.Try)
			}
		})
	}
}
