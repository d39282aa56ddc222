package rl_test

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
)

type learned struct {
	Status            string
	Path              [][2]int
	Cost              float64
	OptimalCost       float64 `json:"optimal_cost"`
	Episodes          int
	EnvSteps          int     `json:"env_steps"`
	PolicyCost        float64 `json:"policy_cost"`
	OptimalPolicyCost float64 `json:"optimal_policy_cost"`
}

func TestTheDefaultsLearnDijkstrasCost(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		maps  []string
		size  string
		seeds int
	}{
		{maps: []string{"open", "terrain", "maze", "specials"}, size: "32x32", seeds: gridtest.Few(4, 50)},
		{maps: []string{"terrain", "maze"}, size: "128x128", seeds: gridtest.Few(0, 2)},
	} {
		for _, name := range c.maps {
			for seed := 1; seed <= c.seeds; seed++ {
				for _, moves := range []int{4, 8} {
					task := fmt.Sprint("--map ", name, " --size ", c.size, " --seed ", seed, " --moves ", moves)
					got := clitest.Result[learned](t, 0, "learn "+task)
					want := clitest.Result[learned](t, 0, "plan --planner dijkstra "+task)
					if got.Cost != want.Cost || got.OptimalCost != want.Cost {
						t.Errorf("%s: learned %v, Dijkstra %v", task, got.Cost, want.Cost)
					}
				}
			}
		}
	}
}

func TestSlippingIsLearnedWithinTwoPercent(t *testing.T) {
	t.Parallel()
	seeds := gridtest.Few(1, 20)
	worst := 0.0
	steps := 0
	for seed := 1; seed <= seeds; seed++ {
		got := clitest.Result[learned](t, 0, fmt.Sprint("learn --stochastic --size 32x32 --seed ", seed))
		excess := got.PolicyCost/got.OptimalPolicyCost - 1
		worst = max(worst, excess)
		steps += got.EnvSteps
		if !(excess >= -1e-9 && excess <= 0.02) {
			t.Errorf("seed %d: %v against %v", seed, got.PolicyCost, got.OptimalPolicyCost)
		}
	}
	t.Logf("at worst %.2f%% over, after %d steps on average", 100*worst, steps/seeds)
}

func TestOddTasksAndAbsurdSettingsEnd(t *testing.T) {
	walled := clitest.Write(t, t.TempDir()+"/a.toml", "start = [0,0]\ngoal = [2,0]\ntiles.rows = ['.#.']")
	for _, kind := range []string{"learn", "learn --stochastic"} {
		if got := clitest.Result[learned](t, 1, kind, "--map", walled); got.Status != "lost" || got.EnvSteps != 0 {
			t.Errorf("%s, unreachable: %+v", kind, got)
		}
		got := clitest.Result[learned](t, 0, kind+" --map open --start 1,1 --goal 1,1")
		if len(got.Path) != 1 || got.EnvSteps != 0 {
			t.Errorf("%s, start is goal: %+v", kind, got)
		}
		for _, absurd := range []string{
			"--gamma 0",
			"--alpha 0.001",
			"--epsilon 1",
			"--epsilon 0",
			"--episodes 1",
			"--episodes 1e15",
			"--beta 100 --action-bias 30",
			"--beta 0 --action-bias 0",
		} {
			if o := clitest.Run(kind + " --size 10x10 " + absurd); o.Status > 1 || o.Stdout == "" {
				t.Errorf("%s %s: %+v", kind, absurd, o)
			}
		}
	}
	clitest.Refuses(t, "--alpha: use a number from 0.001 to 1", "learn --alpha 0")
	clitest.Refuses(t, "--method: sweeping", "learn --stochastic --method sweeping")
	clitest.Refuses(t, "the limit is 6 GB", "learn --map open --size 4096x4096 --moves 8")
}

func TestASavedTablePlaysTheSamePath(t *testing.T) {
	t.Chdir(t.TempDir())
	const train = "learn --size 14x12 --gamma 0.97"
	trained := clitest.Result[learned](t, 0, train+" --save a.qtable --history a.csv --gif a.gif")
	unwatched := clitest.Result[learned](t, 0, train)
	if !reflect.DeepEqual(trained, unwatched) {
		t.Error("recording changed the training")
	}
	loaded := clitest.Result[learned](t, 0, "learn --size 14x12 --load a.qtable")
	if loaded.EnvSteps != 0 || !reflect.DeepEqual(loaded.Path, trained.Path) {
		t.Errorf("%+v, want %+v", loaded, trained)
	}
	rows := clitest.ReadCSV(t, "a.csv", "episode,env_steps,length,reward,cost")
	first := rows[0]
	last := rows[len(rows)-1]
	const cost = 4 // the column
	if first[cost] < 2*last[cost] {
		t.Errorf("the curve goes from %v to %v", first, last)
	}
	const wrongMap = "a.qtable: the table is for the map terrain with map seed 1 (14x12), and this is maze"
	clitest.Refuses(t, wrongMap, "learn --map maze --load a.qtable")
	clitest.Refuses(t, "--moves 4", "learn --size 14x12 --moves 8 --load a.qtable")
	data := gridtest.Must(os.ReadFile("a.qtable"))
	data[len(data)/2] ^= 1
	clitest.Refuses(t, "damaged", "learn --size 14x12", "--load", clitest.Write(t, "flipped.qtable", string(data)))
}

func TestALowDiscountIsExplained(t *testing.T) {
	for gamma, want := range map[string]string{"0.95": "72 and 74", "0.9": "goes in circles"} {
		if out := clitest.Run("learn --gamma " + gamma).Stdout; !strings.Contains(out, want) {
			t.Errorf("γ = %s: %s", gamma, out)
		}
	}
}

func TestAPolicyThatGoesInCirclesIsLost(t *testing.T) {
	type verdict struct {
		Status  string
		Circles bool
	}
	for _, flags := range []string{"--gamma 0", "--episodes 1 --seed 2"} {
		if got := clitest.Result[verdict](t, 1, "learn "+flags); got != (verdict{Status: "lost", Circles: true}) {
			t.Errorf("%s: %+v", flags, got)
		}
	}
	if got := clitest.Result[verdict](t, 0, "learn"); got != (verdict{Status: "reached"}) {
		t.Errorf("%+v", got)
	}
}

func TestATableCarriesItsMap(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "a.toml", clitest.TeleportSetup)
	trained := clitest.Result[learned](t, 0, "learn --moves 8 --save a.qtable --map a.toml")
	if err := os.Remove("a.toml"); err != nil {
		t.Fatal(err)
	}
	loaded := clitest.Result[learned](t, 0, "learn --load a.qtable")
	if loaded.EnvSteps != 0 || !reflect.DeepEqual(loaded.Path, trained.Path) {
		t.Errorf("%+v, want %+v", loaded, trained)
	}
}

func TestOnlyTheTextbookAgentNeedsToExplore(t *testing.T) {
	const task = "learn --size 20x20 --seed 1 --epsilon 0 "
	const textbook = "--reviews=false --starts start --initial-value -100 "
	reviewing := clitest.Result[learned](t, 0, task)
	greedy := clitest.Result[learned](t, 0, task+textbook)
	exploring := clitest.Result[learned](t, 0, task+textbook+"--epsilon 0.9 --episodes 20000")
	least := greedy.OptimalCost
	if reviewing.Cost != least || exploring.Cost != least || greedy.Cost == least {
		t.Errorf("with reviews %v, greedy %v, exploring %v; the least is %v",
			reviewing.Cost, greedy.Cost, exploring.Cost, least)
	}
}

func TestEveryMethodReachesTheGoalByDefault(t *testing.T) {
	for _, method := range []string{"q --reviews=false", "sarsa", "expected-sarsa", "dyna-q"} {
		for _, starts := range []string{"anywhere", "start"} {
			got := clitest.Result[learned](t, 0, "learn --size 16x16 --starts "+starts+" --method "+method)
			if got.Cost > 1.25*got.OptimalCost {
				t.Errorf("%s from %s: %v, and the least is %v", method, starts, got.Cost, got.OptimalCost)
			}
		}
	}
	clitest.Refuses(t, "--method: dyna-q remembers one outcome", "learn --stochastic --method dyna-q")
}
