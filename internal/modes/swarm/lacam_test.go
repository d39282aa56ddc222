package swarm_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
)

type solved struct {
	Status     string
	SumOfCosts int `json:"sum_of_costs"`
	LowerBound int `json:"lower_bound"`
	Makespan   int
}

func lines(path string) []string {
	return strings.FieldsFunc(string(gridtest.Must(os.ReadFile(path))), func(r rune) bool { return r == '\n' || r == '\r' })
}

type tile [2]int

// checkSolution reads the three files itself, and uses nothing of the product.
func checkSolution(t *testing.T, mapPath, scenarioPath, solutionPath string, agents int, claimed solved) {
	t.Helper()
	rows, number := lines(mapPath)[4:], func(text string) int { return gridtest.Must(strconv.Atoi(text)) }
	var before, goals []tile
	for _, line := range lines(scenarioPath)[1:][:agents] {
		f := strings.Fields(line)
		before, goals = append(before, tile{number(f[4]), number(f[5])}), append(goals, tile{number(f[6]), number(f[7])})
	}
	steps, costs, stood := lines(solutionPath), make([]int, agents), map[tile]int{}
	for step, line := range steps {
		f := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(":(),", r) })
		now, stands := make([]tile, agents), make(map[tile]int, agents)
		for i := range now {
			now[i] = tile{number(f[1+2*i]), number(f[2+2*i])}
			dx, dy := now[i][0]-before[i][0], now[i][1]-before[i][1]
			if _, shared := stands[now[i]]; shared || number(f[0]) != step || dx*dx+dy*dy > min(step, 1) || rows[now[i][1]][now[i][0]] != '.' {
				t.Fatalf("step %d: agent %d goes from %v to %v", step, i, before[i], now[i])
			}
			if stands[now[i]] = i; now[i] != goals[i] {
				costs[i] = step + 1
			}
		}
		for i := range now {
			if other, met := stood[now[i]]; met && other != i && now[other] == before[i] {
				t.Fatalf("step %d: agents %d and %d swap", step, i, other)
			}
		}
		before, stood = now, stands
	}
	sum := 0
	for i, cost := range costs {
		if sum += cost; before[i] != goals[i] {
			t.Fatalf("agent %d ends on %v", i, before[i])
		}
	}
	if sum != claimed.SumOfCosts || len(steps)-1 != claimed.Makespan || claimed.LowerBound > sum {
		t.Errorf("the plan costs %d over %d steps, and claims %+v", sum, len(steps)-1, claimed)
	}
}

func TestEveryPublicTaskIsSolvedSoundly(t *testing.T) {
	for _, scenario := range append(gridtest.Must(filepath.Glob(gridtest.Data(t, "mapf", "*.scen"))), gridtest.Must(filepath.Glob(gridtest.Data(t, "mapf", "small", "*.scen")))...) {
		t.Run(filepath.Base(scenario), func(t *testing.T) {
			t.Parallel()
			mapPath := strings.NewReplacer("-random-1.scen", ".map", "-random-2.scen", ".map", "-10000agents-1.scen", ".map", ".scen", ".map").Replace(scenario)
			agents, refinements := min(len(lines(scenario))-1, 400), []string{"0", "0.15"}
			if strings.Contains(scenario, "10000agents") {
				agents, refinements = 10_000, refinements[:1]
			}
			first := 0
			for _, refine := range refinements {
				solution := filepath.Join(t.TempDir(), "plan.txt")
				got := clitest.Result[solved](t, 0, fmt.Sprint("swarm --coordinator lacam --time-limit 100 --agents ", agents, " --refine ", refine), "--map", mapPath, "--scen", scenario, "--solution", solution)
				if checkSolution(t, mapPath, scenario, solution, agents, got); refine != "0" && got.SumOfCosts > first {
					t.Errorf("refining raised the cost from %d to %d", first, got.SumOfCosts)
				}
				first = got.SumOfCosts
			}
		})
	}
}

func TestTwoAgentsPassAtASidingOrNotAtAll(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "a.map", "type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n")
	clitest.Write(t, "a.scen", "version 1\n0 a 5 2 0 0 4 0 0\n0 a 5 2 4 0 0 0 0\n")
	got := clitest.Result[solved](t, 0, "swarm --coordinator lacam --map a.map --scen a.scen --agents 2 --refine 0.05 --solution a.txt --gif a.gif")
	if checkSolution(t, "a.map", "a.scen", "a.txt", 2, got); got.LowerBound != 8 || got.SumOfCosts < 11 {
		t.Errorf("one must step aside and the other wait, so the least is 11: %+v", got)
	}
	if got := clitest.Result[solved](t, 1, "swarm --coordinator lacam --map open --size 6x1", "--place", "0,0:5,0 5,0:0,0"); got.Status != "stuck" {
		t.Errorf("%+v", got)
	}
	if got := clitest.Result[solved](t, 1, "swarm --coordinator lacam --map open --size 200x1 --agents 40 --time-limit 0.2"); got.Status != "timeout" {
		t.Errorf("%+v", got)
	}
	clitest.Refuses(t, "cannot plan with teleports", "swarm --coordinator lacam --map specials")
	clitest.Refuses(t, "--solution: this kind of run", "swarm --solution b.txt")
	clitest.Refuses(t, "jps needs eight moves", "plan --planner jps --map open")
}
