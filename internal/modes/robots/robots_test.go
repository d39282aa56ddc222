package robots_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/gofrs/flock"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
)

type formation struct {
	Status                      string
	Ticks, Contacts, Iterations int
	CleanSuccess                float64 `json:"clean_success"`
	InRange                     float64 `json:"in_range"`
	SpacingError                float64 `json:"spacing_error"`
}

func arrivesCleanly(t *testing.T, flags string, more ...string) {
	t.Helper()
	if got := clitest.Result[formation](t, 0, "robots run "+flags, more...); got.Contacts != 0 {
		t.Errorf("%s: %+v", flags, got)
	}
}

func TestControllersArriveCleanly(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	arrivesCleanly(t, "--map empty")
	arrivesCleanly(t, "--map arena")
	for _, name := range []string{"empty", "arena", "slalom", "trap", "gap", "arena --size 1600x600"} {
		arrivesCleanly(t, "--controller follow --map "+name)
	}
	for seed := range 20 {
		arrivesCleanly(t, fmt.Sprint("--controller follow --map blocks --seed ", seed))
	}
	for _, robots := range []string{"2", "5", "12"} {
		for _, shape := range []string{"triangle", "line", "wedge", "ring"} {
			arrivesCleanly(t, "--map empty --robots "+robots+" --formation "+shape)
			arrivesCleanly(t, "--map empty --robots "+robots+" --formation "+shape+" --controller follow")
		}
		arrivesCleanly(t, "--map empty --controller learner --iterations 300 --robots "+robots)
	}
	if got := clitest.Result[formation](t, 1, "robots run --map trap"); got.Status != "timeout" || got.Ticks != 1500 {
		t.Errorf("the trap should catch the potential field: %+v", got)
	}
}

func TestFollowCrossesTheCave(t *testing.T) {
	cave := gridtest.Data(t, "png", "cave.png")
	arrivesCleanly(t, "--controller follow", "--map", cave)
	arrivesCleanly(t, "--controller follow --start 60,450 --goal 420,70", "--map", cave)
	clitest.Refuses(t, "--goal: robot 0 cannot reach 255,90", "robots train --goal 255,90", "--map", cave)
}

func TestGuidedLearnsEveryMap(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	t.Parallel()
	for name, least := range map[string]float64{"arena": 0.9, "slalom": 0.9, "trap": 0.9, "gap": 0.85} {
		var successes []float64
		for seed := 1; seed <= 20; seed++ {
			got := clitest.Result[formation](t, 0, fmt.Sprint("robots train --map ", name, " --seed ", seed))
			successes = append(successes, got.CleanSuccess)
			keptShape := got.InRange >= 0.95 && got.SpacingError <= 4
			mayLoseShape := name == "gap"
			if got.CleanSuccess < least || !keptShape && !mayLoseShape {
				t.Errorf("%s, seed %d: %+v", name, seed, got)
			}
		}
		slices.Sort(successes)
		if successes[9] < least+0.09 {
			t.Errorf("%s: the median of %v is too low", name, successes)
		}
	}
}

func TestGuidedCarriesOverToUnseenMaps(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	t.Parallel()
	folder := t.TempDir()
	clitest.Result[formation](t, 0, "robots train --map blocks --extra-maps 8", "--out", folder)
	mean := 0.0
	for seed := 100; seed < 120; seed++ {
		demo := fmt.Sprint("robots demo --episodes 50 --map-seed ", seed)
		got := clitest.Result[formation](t, 0, demo, "--from", folder)
		mean += got.CleanSuccess / 20
	}
	t.Log(mean)
	if mean < 0.95 {
		t.Error(mean)
	}
}

func TestImpossibleTasksAreRefusedBeforeTraining(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Refuses(t, "--start: robot 0 would stand in a wall", "robots train --out run --start 370,160")
	clitest.Refuses(t, "--goal: 400,160 is in a wall", "robots train --out run --goal 400,160")
	clitest.Refuses(t, "no way there is 44 px wide", "robots train --out run --map gap --radius 22")
	clitest.Refuses(t, "--robots: use a whole number from 1 to 64", "robots run --robots 65")
	clitest.Refuses(t, "--spacing: robots 15 px wide would overlap", "robots run --spacing 10")
	clitest.Refuses(t, "--from: name the folder", "robots demo")
	if _, err := os.Stat("run"); err == nil {
		t.Error("a refused run left a folder")
	}
}

func TestASavedRunResumesReplaysAndPlots(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Result[formation](t, 0, "robots train --map slalom --seed 4 --iterations 30 --out run")
	before := gridtest.Must(os.ReadFile("run/history.csv"))
	got := clitest.Result[formation](t, 0, "robots train --out run --resume --iterations 60")
	after := gridtest.Must(os.ReadFile("run/history.csv"))
	if got.Iterations != 60 || !bytes.HasPrefix(after, before) {
		t.Errorf("%+v", got)
	}
	demo := clitest.Result[formation](t, 0, "robots demo --from run --world all --trace poses.csv --gif worlds.gif")
	rows := clitest.ReadCSV(t, "poses.csv", "tick,robot,x,y,heading")
	frames := clitest.DecodeGIF(t, "worlds.gif").Image
	if len(rows) != 3*(demo.Ticks+1) || len(frames) < 50 {
		t.Errorf("%d rows for %d ticks", len(rows), demo.Ticks)
	}
	clitest.Result[formation](t, 0, "robots demo --from run/checkpoint.run --map empty --world random")
	for name, magic := range map[string]string{"a.png": "\x89PNG", "a.SVG": "<?xml"} {
		clitest.Result[formation](t, 0, "robots plot --from run --out "+name)
		picture := gridtest.Must(os.ReadFile(name))
		if !bytes.HasPrefix(picture, []byte(magic)) {
			t.Error(name, "is not a picture")
		}
	}
	const refusal = "--world: use best, all, random or a number from 0 to 2"
	clitest.Refuses(t, refusal, "robots demo --from run --world 3")
}

func TestAFolderIsNeverDamaged(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Result[formation](t, 0, "robots train --iterations 10 --out run")
	intact := gridtest.Must(os.ReadFile("run/checkpoint.run"))
	flipped := bytes.Clone(intact)
	flipped[len(flipped)*2/3] ^= 1
	var newer bytes.Buffer
	archive := zip.NewWriter(&newer)
	header := gridtest.Must(archive.Create("pathlab.json"))
	fmt.Fprint(header, `{"format": "Pathlab training run", "version": 3}`)
	archive.Close()
	for _, c := range []struct {
		flags, want string
		checkpoint  []byte
	}{
		{"", "holds a run already; add --resume", intact},
		{"--resume --worlds 5", "--worlds: " + checkpoint + " was trained with 3, not 5", intact},
		{"--resume --seed 2", "--seed", intact},
		{"--resume --map slalom", "trained on another map", intact},
		{"--resume", "damaged", flipped},
		{"--resume", "cut short", intact[:len(intact)/2]},
		{"--resume", "version 3", newer.Bytes()},
	} {
		clitest.Write(t, "run/checkpoint.run", string(c.checkpoint))
		clitest.Refuses(t, c.want, "robots train --out run "+c.flags)
		after := gridtest.Must(os.ReadFile("run/checkpoint.run"))
		if !bytes.Equal(after, c.checkpoint) {
			t.Errorf("%s changed the checkpoint", c.flags)
		}
	}
	clitest.Write(t, "run/checkpoint.run", string(intact))
	other := flock.New("run/lock")
	defer other.Close()
	gridtest.Must(other.TryLock())
	clitest.Refuses(t, "another process is training in run", "robots train --out run --resume")
}
