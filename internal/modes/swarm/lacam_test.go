package swarm_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
	text := string(gridtest.Must(os.ReadFile(path)))
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

type tile struct{ x, y int }

func number(text string) int { return gridtest.Must(strconv.Atoi(text)) }

// tileOf reads a tile from the first two of some fields.
func tileOf(fields []string) tile { return tile{x: number(fields[0]), y: number(fields[1])} }

// checkSolution reads the three files itself, and uses nothing of the product.
func checkSolution(t *testing.T, mapPath, scenarioPath, solutionPath string, agents int, claimed solved) {
	t.Helper()
	rows := lines(mapPath)[4:]
	var before, goals []tile // by agent
	for _, line := range lines(scenarioPath)[1:][:agents] {
		fields := strings.Fields(line)
		before = append(before, tileOf(fields[4:]))
		goals = append(goals, tileOf(fields[6:]))
	}
	steps := lines(solutionPath)
	costs := make([]int, agents)
	occupantBefore := map[tile]int{}
	for step, line := range steps {
		fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(":(),", r) })
		if number(fields[0]) != step {
			t.Fatalf("step %d has the number %s", step, fields[0])
		}
		now := make([]tile, agents)
		occupant := make(map[tile]int, agents)
		for i := range now {
			to := tileOf(fields[1+2*i:])
			dx, dy := to.x-before[i].x, to.y-before[i].y
			tooFar := dx*dx+dy*dy > min(step, 1) // step 0 gives the starts
			_, shared := occupant[to]
			if shared || tooFar || rows[to.y][to.x] != '.' {
				t.Fatalf("step %d: agent %d goes from %v to %v", step, i, before[i], to)
			}
			now[i] = to
			occupant[to] = i
			if to != goals[i] {
				costs[i] = step + 1
			}
		}
		for i := range now {
			if other, met := occupantBefore[now[i]]; met && other != i && now[other] == before[i] {
				t.Fatalf("step %d: agents %d and %d swap", step, i, other)
			}
		}
		before = now
		occupantBefore = occupant
	}
	sum := 0
	for i, cost := range costs {
		sum += cost
		if before[i] != goals[i] {
			t.Fatalf("agent %d ends on %v", i, before[i])
		}
	}
	if sum != claimed.SumOfCosts || len(steps)-1 != claimed.Makespan || claimed.LowerBound > sum {
		t.Errorf("the plan costs %d over %d steps, and claims %+v", sum, len(steps)-1, claimed)
	}
}

func TestEveryPublicTaskIsSolvedSoundly(t *testing.T) {
	large := gridtest.Must(filepath.Glob(gridtest.Data(t, "mapf", "*.scen")))
	small := gridtest.Must(filepath.Glob(gridtest.Data(t, "mapf", "small", "*.scen")))
	scenarioEnding := regexp.MustCompile(`(-random-[12]|-10000agents-1)?\.scen$`)
	for _, scenario := range append(large, small...) {
		t.Run(filepath.Base(scenario), func(t *testing.T) {
			t.Parallel()
			mapPath := scenarioEnding.ReplaceAllString(scenario, ".map")
			agents := min(len(lines(scenario))-1, 400)
			refinements := []string{"0", "0.15"}
			if strings.Contains(scenario, "10000agents") {
				agents = 10_000
				refinements = refinements[:1]
			}
			first := 0
			for _, refine := range refinements {
				solution := filepath.Join(t.TempDir(), "plan.txt")
				line := fmt.Sprint("swarm --coordinator lacam --time-limit 100 --agents ", agents, " --refine ", refine)
				files := []string{"--map", mapPath, "--scen", scenario, "--solution", solution}
				got := clitest.Result[solved](t, 0, line, files...)
				checkSolution(t, mapPath, scenario, solution, agents, got)
				if refine != "0" && got.SumOfCosts > first {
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
	const lacam = "swarm --coordinator lacam "
	const siding = "--map a.map --scen a.scen --agents 2"
	got := clitest.Result[solved](t, 0, lacam+siding+" --refine 0.05 --solution a.txt --gif a.gif")
	checkSolution(t, "a.map", "a.scen", "a.txt", 2, got)
	if got.LowerBound != 8 || got.SumOfCosts < 11 {
		t.Errorf("one must step aside and the other wait, so the least is 11: %+v", got)
	}
	got = clitest.Result[solved](t, 1, lacam+"--map open --size 6x1", "--place", "0,0:5,0 5,0:0,0")
	if got.Status != "stuck" {
		t.Errorf("%+v", got)
	}
	got = clitest.Result[solved](t, 1, lacam+"--map open --size 400x400 --agents 5000 --time-limit 0.001")
	if got.Status != "timeout" {
		t.Errorf("%+v", got)
	}
	clitest.Refuses(t, "cannot plan with teleports", "swarm --coordinator lacam --map specials")
	clitest.Refuses(t, "--solution: this kind of run", "swarm --solution b.txt")
	clitest.Refuses(t, "jps needs eight moves", "plan --planner jps --map open")
}
