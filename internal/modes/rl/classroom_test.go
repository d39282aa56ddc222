package rl_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
)

type learner struct {
	Cost              float64
	OptimalCost       float64  `json:"optimal_cost"`
	PolicyCost        float64  `json:"policy_cost"`
	OptimalPolicyCost float64  `json:"optimal_policy_cost"`
	SlipsCost         float64  `json:"slips_cost"`
	SlipsPath         [][2]int `json:"slips_path"`
	Episodes          int
	EnvSteps          int `json:"env_steps"`
	Path              [][2]int
	Comparison        []learner
}

func TestValueIterationFindsWhatAStarAndPolicyIterationDo(t *testing.T) {
	for _, flags := range []string{"--map specials", "--moves 8 --initial-value 0"} {
		r := clitest.Result[learner](t, 0, "learn --method value-iteration --size 24x20 "+flags)
		if math.Abs(r.Cost-r.OptimalCost) > 1e-9 || r.Episodes > 0 {
			t.Errorf("%s: %+v", flags, r)
		}
	}
	costs := map[float64]bool{}
	for _, bias := range []string{"balanced", "classic"} {
		r := clitest.Result[learner](t, 0, "learn --method value-iteration --size 16x16 --stochastic --bias "+bias)
		costs[r.OptimalPolicyCost] = true
		if math.Abs(r.PolicyCost-r.OptimalPolicyCost) > 1e-6 {
			t.Errorf("%s: %+v", bias, r)
		}
	}
	if len(costs) != 2 {
		t.Error("the bias changes nothing")
	}
}

func TestEachPanelLearnsWhatItsLearnerDoesAlone(t *testing.T) {
	const line = "learn --map cliff --reviews=false --starts start "
	gif := filepath.Join(t.TempDir(), "race.gif")
	const others = "--beside sarsa,epsilon=0.5,value-iteration --gif-speed 50"
	race := clitest.Result[learner](t, 0, line+others, "--gif", gif)
	for i, flags := range []string{"", "--method sarsa", "--epsilon 0.5", "--method value-iteration"} {
		alone := clitest.Result[learner](t, 0, line+flags)
		if got := race.Comparison[i]; got.Cost != alone.Cost || got.EnvSteps != alone.EnvSteps {
			t.Errorf("%q gives %+v alone, and %+v side by side", flags, alone, got)
		}
	}
	if frames := len(clitest.DecodeGIF(t, gif).Image); frames < 3 {
		t.Errorf("the GIF has %d frames", frames)
	}
}

func TestATableSavedSideBySideIsTheFirstPanels(t *testing.T) {
	table := filepath.Join(t.TempDir(), "first.qtable")
	race := clitest.Result[learner](t, 0, "learn --map cliff --method sarsa --starts start --beside q", "--save", table)
	loaded := clitest.Result[learner](t, 0, "learn", "--load", table)
	if loaded.Cost != race.Comparison[0].Cost || loaded.Cost == race.Comparison[1].Cost || loaded.Comparison != nil {
		t.Errorf("saved from %+v, it plays as %+v", race, loaded)
	}
}

func TestAVerdictNamesItsCause(t *testing.T) {
	const textbook = "--reviews=false --starts start "
	for flags, want := range map[string]string{
		"--gamma 0.9":                              "With γ = 0.9",
		"--gamma 0.5":                              "With γ = 0.5",
		"--gamma 0.9 --reviews=false":              "With γ = 0.9",
		"--gamma 0.9 --stochastic --beta 0":        "With γ = 0.9",
		"--episodes 1":                             "Train for longer",
		"--gamma 0.99999 --episodes 1":             "Train for longer",
		textbook + "--initial-value 0 --epsilon 0": "seldom tries",
		textbook + "--method sarsa":                "SARSA learns",
	} {
		verdict, _, _ := strings.Cut(clitest.Run("learn --size 20x18 --map-seed 7 "+flags).Stdout, "\n")
		if !strings.Contains(verdict, want) || strings.Contains(verdict, "γ") != strings.Contains(want, "γ") {
			t.Errorf("%s: %q, want %q in it", flags, verdict, want)
		}
	}
}

func TestWithSlipsTheFiguresAreOfTheRunThatIsDrawn(t *testing.T) {
	const line = "learn --map open --size 8x8 --stochastic --beta 0 --action-bias 1 --slips"
	r := clitest.Result[learner](t, 0, line)
	cost := 0.0
	for i, tile := range r.SlipsPath[1:] {
		cost += 0.2
		if tile == r.SlipsPath[i] { // it hit a wall
			cost += 0.8
		}
	}
	if math.Abs(cost-r.SlipsCost) > 1e-9 || len(r.SlipsPath) == len(r.Path) {
		t.Errorf("the run costs %v: %+v", cost, r)
	}
	printed := strings.Join(strings.Fields(clitest.Run(line).Stdout), " ")
	for _, want := range []string{fmt.Sprintf("run's cost %.4g ", cost), fmt.Sprint(len(r.SlipsPath)-1, " and 14")} {
		if !strings.Contains(printed, want) {
			t.Errorf("%q lacks %q", printed, want)
		}
	}
}
