package robots_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"pathlab/internal/dev/clitest"
)

type driven struct {
	Controller, Learner string
	Iterations          int
}

const briefly = " --iterations 20 --episodes 2"

func TestAResultNamesTheControllerThatWasAskedFor(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Result[driven](t, 0, "robots train --map slalom --robots 4 --out run"+briefly)
	for line, want := range map[string]string{
		"":                                      `"controller":"potential"`,
		"--learner classic --iterations 1":      `"controller":"learner","learner":"classic"`,
		"--worlds 1 --iterations 1":             `"controller":"learner","learner":"guided"`,
		"--from run":                            `"controller":"learner"`,
		"--from run --controller potential":     `"controller":"potential"`,
		"--controller follow --learner classic": `"controller":"follow"`,
	} {
		if got := clitest.Figures(t, "robots run "+line); !strings.Contains(got, want) {
			t.Errorf("%s: %s", line, got)
		}
	}
	got := clitest.Figures(t, "robots run --from run --controller follow")
	if want := clitest.Figures(t, "robots run --map slalom --robots 4 --controller follow"); got != want {
		t.Errorf("follow on the run's task gives %s, want %s", got, want)
	}
}

func TestAResumedRunKeepsItsMap(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Result[driven](t, 0, "robots train --map blocks --map-seed 4 --out run --iterations 10")
	clitest.Result[driven](t, 0, "robots train --out run --resume"+briefly)
	clitest.Result[driven](t, 0, "robots train --out run --resume --map blocks"+briefly)
	const resume = "robots train --out run --resume"
	clitest.Refuses(t, "--map-seed: "+checkpoint+" was trained with 4, not 9", resume+" --map-seed 9")
	clitest.Refuses(t, "--start: "+checkpoint+" was trained with", "robots train --out run --resume --start 80,160")

	const follows = "robots run --controller follow "
	for flags, task := range map[string]string{
		"":                      "--map blocks --map-seed 4",
		"--map-seed 9":          "--map blocks --map-seed 9",
		"--seed 7":              "--map blocks --map-seed 4 --seed 7",
		"--seed 7 --map blocks": "--map blocks --map-seed 7 --seed 7",
		"--map arena":           "--map arena",
	} {
		got := clitest.Figures(t, follows+"--from run "+flags)
		want := clitest.Figures(t, follows+task)
		if got != want {
			t.Errorf("with %q: %s, want %s", flags, got, want)
		}
	}
}

func TestARunTrainedOnAnImageIsReadAgainFromIt(t *testing.T) {
	t.Chdir(t.TempDir())
	floor := image.NewGray(image.Rect(0, 0, 400, 160))
	draw.Draw(floor, floor.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(floor, image.Rect(190, 0, 210, 90), image.NewUniform(color.Gray{Y: 150}), image.Point{}, draw.Src)
	var encoded strings.Builder
	if err := png.Encode(&encoded, floor); err != nil {
		t.Fatal(err)
	}
	const task = " --map floor.png --start 60,80 --goal 340,80"
	clitest.Write(t, "floor.png", encoded.String())
	clitest.Result[driven](t, 0, "robots train --out run"+task+briefly)
	withWall := clitest.Figures(t, "robots run --controller follow"+task)
	without := clitest.Figures(t, "robots run --controller follow --threshold 100"+task)
	if err := os.Remove("floor.png"); err != nil {
		t.Fatal(err)
	}
	got := clitest.Figures(t, "robots run --controller follow --from run --threshold 100")
	if got != without || got == withWall {
		t.Errorf("%s, want %s", got, without)
	}
}

func TestARunThatStoppedEarlyTrainsOnlyWhenAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for ctx.Err() == nil {
			if _, err := os.Stat("run/history.csv"); err == nil {
				cancel()
			}
			time.Sleep(time.Millisecond)
		}
	}()
	clitest.RunUntil(ctx, strings.Fields("robots train --iterations 1000000 --out run")...)
	stopped := clitest.Read("run/checkpoint.run")
	clitest.Figures(t, "robots run --from run --map empty --episodes 1 --save played.run")
	if clitest.Read("played.run") != stopped {
		t.Error("playing it changed it")
	}
	more := clitest.Result[driven](t, 0, "robots plot --from run --out a.png").Iterations + 3
	clitest.Figures(t, fmt.Sprint("robots run --from run --episodes 1 --save more.run --iterations ", more))
	if got := clitest.Result[driven](t, 0, "robots plot --from more.run --out a.png"); got.Iterations != more {
		t.Errorf("%d iterations, want %d", got.Iterations, more)
	}
}

func TestTheMeanTimeToArriveLeavesOutTimeouts(t *testing.T) {
	type ticks struct {
		Arrivals         int
		MeanTicks        float64  `json:"mean_ticks"`
		MeanArrivalTicks *float64 `json:"mean_arrival_ticks"`
	}
	if got := clitest.Result[ticks](t, 1, "robots run --max-ticks 9 --episodes 3"); got != (ticks{MeanTicks: 9}) {
		t.Errorf("%+v", got)
	}
	got := clitest.Result[ticks](t, 0, "robots run --map empty --episodes 3")
	if got.Arrivals != 3 || math.Abs(*got.MeanArrivalTicks-got.MeanTicks) > 1e-9 {
		t.Errorf("%+v", got)
	}
}
