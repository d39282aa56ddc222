package robots_test

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/learn/navigation"
)

// quickNetwork trains on one small map, with short episodes.
const quickNetwork = "robots train --learner neural --map empty --size 300x150 --max-ticks 40 --episodes 4 "

func TestTheShippedPolicyCrossesMapsThatItNeverSaw(t *testing.T) {
	for flags, least := range map[string]float64{
		"--map arena --episodes 100":                        0.99,
		"--map slalom --episodes 100":                       0.99,
		"--map trap --episodes 100":                         0.99,
		"--map gap --episodes 100":                          0.95,
		"--map-seed 500 --maps 100 --noise 0.2 --drift 0.2": 0.95,
		"--map-seed 500 --maps 100 --movers 8":              0.9,
	} {
		outcome := clitest.Run("robots run --controller neural --json " + flags)
		var got scored
		if err := json.Unmarshal([]byte(outcome.Stdout), &got); err != nil || got.CleanSuccess < least {
			t.Errorf("%s: %+v", flags, outcome)
		}
	}
}

func TestAPolicyRefusesAnotherBodyByName(t *testing.T) {
	const shipped = "robots run --controller neural "
	clitest.Refuses(t, "--rays: the shipped policy was trained with", shipped+"--rays 20")
	clitest.Refuses(t, "--range: the shipped policy", shipped+"--range 30")
	clitest.Refuses(t, "the shipped policy was trained with", shipped+"--body burger")
	room := writeRoom(t, 40, "0, 0, 0")
	if got := clitest.Result[scored](t, 0, shipped+"--start 1,0.8 --goal 5,0.8", "--map", room); got.Unit != "m" {
		t.Errorf("on a map in metres it takes its own body, but gives %+v", got)
	}
}

func TestAnInterruptedNetworkResumesToTheSameBytesOnAnyCores(t *testing.T) {
	t.Chdir(t.TempDir())
	const train = quickNetwork + "--worlds 2 --exchange merge --merge-every 2 " +
		"--iterations 6 --checkpoint-every 1 --resume"
	clitest.Result[scored](t, 0, train+" --out whole")

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for history := []byte{}; ctx.Err() == nil && bytes.Count(history, []byte("\n")) < 2; {
			time.Sleep(time.Millisecond)
			history, _ = os.ReadFile("broken/history.csv") // it may not be there yet
		}
	}()
	clitest.RunUntil(ctx, strings.Fields(train+" --out broken")...)
	if clitest.Read("broken/history.csv") == clitest.Read("whole/history.csv") {
		t.Log("the run ended before it could be interrupted")
	}
	clitest.Result[scored](t, 0, "robots train --out broken --resume --episodes 4")
	for _, name := range []string{"/checkpoint.run", "/history.csv"} {
		if whole := clitest.Read("whole" + name); whole == "" || whole != clitest.Read("broken"+name) {
			t.Error(name, "differs")
		}
	}
}

func TestASavedNetworkPlaysTrainsFurtherAndPlots(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Result[scored](t, 0, quickNetwork+"--observe route --iterations 2 --out net --weights net.policy")
	clitest.Result[scored](t, 0, "robots train --iterations 3 --out tables")
	policy, err := navigation.ReadPolicy(gridtest.Must(os.ReadFile("net.policy")))
	if err != nil || policy.Observe() != navigation.Route {
		t.Fatal("the weights: ", err)
	}

	const timedOut = 1
	const onSlalom = " --from net --map slalom --robots 5 --episodes 3"
	asLearner := clitest.Result[scored](t, timedOut, "robots demo"+onSlalom)
	asNetwork := clitest.Result[scored](t, timedOut, "robots run --controller neural"+onSlalom)
	if asNetwork != asLearner {
		t.Errorf("%+v differs from %+v", asNetwork, asLearner)
	}
	clitest.Result[scored](t, timedOut, "robots run --from net --map gap --iterations 3 --episodes 2 --save more.run")
	type plotted struct{ Iterations int }
	got := clitest.Result[plotted](t, 0, "robots plot --from net --from more.run --from tables --out all.svg")
	picture := gridtest.Must(os.ReadFile("all.svg"))
	for _, name := range []string{">net<", ">more.run<", ">tables<"} {
		if !bytes.Contains(picture, []byte(name)) || got.Iterations != 3 {
			t.Errorf("the plot of %d iterations lacks %s", got.Iterations, name)
		}
	}

	clitest.Refuses(t, "--observe: net", "robots run --from net --observe sensors")
	clitest.Refuses(t, "--fan: net", "robots demo --from net --fan 90")
	clitest.Refuses(t, "--robots: net", "robots run --from net --robots 2 --iterations 5")
	clitest.Refuses(t, "holds tables, and no network", "robots run --controller neural --from tables")
	clitest.Refuses(t, "use a smaller --size", "robots train --learner neural --size 4096x2048")
	clitest.Refuses(t, "--worlds: the neural learner takes at most", quickNetwork+"--worlds 200")
}

func TestCompassCrossesTheEasyMapsWithNoTable(t *testing.T) {
	for _, name := range []string{"empty", "arena", "slalom"} {
		got := clitest.Result[scored](t, 0, "robots run --controller compass --episodes 20 --map "+name)
		if got.CleanSuccess < 1 {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestTheNetworkAndTheCompassScoreTheSameAtThreeResolutions(t *testing.T) {
	for _, controller := range []string{"neural", "compass"} {
		line := "robots run --start 1,0.8 --goal 5,0.8 --episodes 100 --controller " + controller
		want := clitest.Result[scored](t, 0, line, "--map", writeRoom(t, 20, "0, 0, 0"))
		for _, pixelsPerMetre := range []int{40, 80} {
			got := clitest.Result[scored](t, 0, line, "--map", writeRoom(t, pixelsPerMetre, "0, 0, 0"))
			asClean := math.Abs(got.CleanSuccess-want.CleanSuccess) <= 0.05
			asQuick := math.Abs(got.MeanTicks/want.MeanTicks-1) <= 0.05
			if !asClean || !asQuick || want.CleanSuccess < 0.9 {
				t.Errorf("%s at %d pixels a metre: %+v, want %+v", controller, pixelsPerMetre, got, want)
			}
		}
	}
}

func TestMapsThatWereTrainedOnAreNotCalledUnseen(t *testing.T) {
	said := clitest.Run("robots train --map blocks --iterations 1 --maps 2 --episodes 2").Stdout
	if !strings.Contains(said, "scored on episodes that training never used") {
		t.Error(said)
	}
}

func TestTheShippedNetworkSaysThatItIsForThreeRobots(t *testing.T) {
	for robots, told := range map[string]bool{"1": true, "3": false} {
		printed := clitest.Run("robots run --controller neural --max-ticks 20 --robots " + robots).Stdout
		if strings.Contains(printed, "learned with three robots") != told {
			t.Errorf("with %s: %s", robots, printed)
		}
	}
}
