package robots_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/sim/grid"
)

type scored struct {
	Unit         string
	Ticks        int
	CleanSuccess float64 `json:"clean_success"`
	CleanLow     float64 `json:"clean_low"`
	CleanHigh    float64 `json:"clean_high"`
	MeanTicks    float64 `json:"mean_ticks"`
}

// writeRoom makes a ROS map of a room of 6 m by 3 m, with a wall that comes down 1.5 m from the top in the middle.
func writeRoom(t *testing.T, pixelsPerMetre int, origin string) string {
	size := grid.Size{W: 6 * pixelsPerMetre, H: 3 * pixelsPerMetre}
	pixels := bytes.Repeat([]byte{254}, size.Cells())
	for y := range size.H / 2 {
		clear(pixels[y*size.W+size.W/2:][:pixelsPerMetre/5])
	}
	folder := t.TempDir()
	clitest.Write(t, folder+"/images/room.pgm", fmt.Sprintf("P5 %d %d 255\n%s", size.W, size.H, pixels))
	const description = "image: images/room.pgm\r\nresolution: %v\r\norigin: [%s]\r\nnegate: 0\r\n" +
		"occupied_thresh: 0.65\r\nfree_thresh: 0.196\r\n"
	return clitest.Write(t, folder+"/room.yaml", fmt.Sprintf(description, 1/float64(pixelsPerMetre), origin))
}

func TestFollowCrossesBothROSMapsWithNoOtherFlag(t *testing.T) {
	for name, ends := range map[string]string{"turtlebot3": "--start=-2,-0.5 --goal=2,0.5", "warehouse": ""} {
		for _, robots := range []string{"1", "3"} {
			line := "robots run --controller follow --episodes 100 --robots " + robots + " " + ends
			got := clitest.Result[scored](t, 0, line, "--map", gridtest.Data(t, "ros", name, "map.yaml"))
			if got.CleanSuccess < 0.95 || got.Unit != "m" {
				t.Errorf("%s, %s robots: %+v", name, robots, got)
			}
		}
	}
	type counted struct{ Free int }
	got := clitest.Result[counted](t, 0, "map", "--map", gridtest.Data(t, "ros", "turtlebot3", "map.yaml"))
	if got.Free != 7939 {
		t.Errorf("%+v", got)
	}
}

// Turned a quarter anticlockwise about (10, 20), the room's point (x, y) is at (10 − y, 20 + x).
func TestATraceIsInTheMapsOwnFrame(t *testing.T) {
	room := writeRoom(t, 20, "10, 20, 1.5707963267948966")
	trace := t.TempDir() + "/trace.csv"
	const line = "robots run --controller follow --robots 1 --start 7.5,20.7 --goal 7.5,25.3"
	clitest.Result[scored](t, 0, line, "--map", room, "--trace", trace)
	rows := clitest.ReadCSV(t, trace, "tick,robot,x,y,heading")
	first, last := rows[0], rows[len(rows)-1]
	if !slices.Equal(first[2:], []float64{7.5, 20.7, 1.5708}) || math.Hypot(last[2]-7.5, last[3]-25.3) > 0.25 {
		t.Errorf("it goes from %v to %v", first, last)
	}
	for _, row := range rows {
		if inLineWithTheWall := row[3] > 23 && row[3] < 23.2; inLineWithTheWall && row[2] < 8.5+0.105 {
			t.Fatalf("%v is in the wall", row)
		}
	}
}

func TestTheSameTaskScoresTheSameHoweverItsPixelsWereMade(t *testing.T) {
	const line = "robots run --controller follow --start 0.8,2 --goal 5.2,2 --episodes 20"
	coarse := writeRoom(t, 20, "0, 0, 0")
	want := clitest.Result[scored](t, 0, line, "--map", coarse)
	for _, flags := range [][]string{
		{"--map", writeRoom(t, 80, "0, 0, 0")},
		{"--map", coarse, "--size", "240x120"},
		{"--map", filepath.Dir(coarse) + "/images/room.pgm", "--resolution", "0.05"},
	} {
		got := clitest.Result[scored](t, 0, line, flags...)
		if got.CleanSuccess != 1 || math.Abs(got.MeanTicks/want.MeanTicks-1) > 0.05 {
			t.Errorf("%v: %+v, want %+v", flags, got, want)
		}
	}
}

func TestLengthsInPixelsDoNotFollowARunOntoAMapInMetres(t *testing.T) {
	t.Chdir(t.TempDir())
	room := writeRoom(t, 20, "0, 0, 0")
	clitest.Write(t, "pixels.toml", "controller = 'follow'\nspacing = 40\nradius = 6\ntiles.rows = ['.']")
	got := clitest.Figures(t, "robots run --config pixels.toml", "--map", room)
	if want := clitest.Figures(t, "robots run --controller follow", "--map", room); got != want {
		t.Errorf("%s, want %s", got, want)
	}
	clitest.Result[scored](t, 0, "robots train --out run --spacing 0.4 --iterations 30", "--map", room)
	history := clitest.ReadCSV(t, "run/history.csv", "iteration")
	if distance := history[len(history)-1][6]; distance < 0.2 || distance > 1 {
		t.Errorf("the history has a distance of %v", distance)
	}
	clitest.Figures(t, "robots demo --from run --map empty --body burger")
}

func TestWhatIsWrongWithAScaledMapIsSaidInItsOwnTerms(t *testing.T) {
	room := writeRoom(t, 20, "0, 0, 0")
	for flags, want := range map[string]string{
		"--goal 3.1,2.5": "--goal: 3.10,2.50 is in a wall",
		"--radius 0.01":  "--radius: 0.01 m is 0.2 pixels of this map",
		"--spacing 0.2":  "robots 0.21 m wide would overlap",
		"--size 120x120": "proportion",
		"--maps 3":       "--maps: room.yaml is only one map",
	} {
		clitest.Refuses(t, want, "robots run "+flags, "--map", room)
	}
	image := filepath.Dir(room) + "/images/room.pgm"
	clitest.Refuses(t, "over the input", "robots run", "--map", room, "--trace", image)
	clitest.Refuses(t, "for metres, give the map a --resolution", "robots run --start 0.5,1")
	clitest.Refuses(t, "this mode counts tiles", "plan --start 0.5,1", "--map", room)
	clitest.Write(t, image, "P5 120 60 255\n")
	clitest.Refuses(t, "room.pgm: ", "robots run", "--map", room)
	if err := os.Remove(image); err != nil {
		t.Fatal(err)
	}
	clitest.Refuses(t, "room.yaml: it needs its image, room.pgm", "robots run", "--map", room)
}

// Wilson's interval for 8 of 8 begins at 0.6756, and for 40 of 40 at 0.9124.
func TestTheIntervalTakesTheMapAsItsUnit(t *testing.T) {
	const line = "robots run --controller follow --map course --episodes 40 "
	for flags, want := range map[string]float64{"--maps 8": 0.6756, "": 0.9124} {
		got := clitest.Result[scored](t, 0, line+flags)
		if got.CleanSuccess != 1 || math.Abs(got.CleanLow-want) > 1e-4 || got.CleanHigh != 1 {
			t.Errorf("%s: %+v", flags, got)
		}
	}
	clitest.Refuses(t, "40 cannot be spread over 41 maps", line+"--maps 41")
}

func TestALogHoldsTheEpisodesThatWereScored(t *testing.T) {
	path := t.TempDir() + "/log.csv"
	const line = "robots run --controller follow --map course --map-seed 5 --maps 2 --episodes 3 --movers 2 --noise 0.1"
	got := clitest.Result[scored](t, 0, line, "--log", path)
	records := gridtest.Must(csv.NewReader(strings.NewReader(clitest.Read(path))).ReadAll())
	rows := map[string]int{}
	for _, record := range records[1:] {
		rows[record[3]+" "+record[1]]++
		if record[0] == "0" {
			rows["shown"]++
		}
	}
	ticks := got.Ticks + int(math.Round(3*got.MeanTicks))
	if rows["robot 5"]+rows["robot 6"] != 3*ticks || rows["mover 5"]+rows["mover 6"] != 2*ticks {
		t.Errorf("%v, for %d ticks", rows, ticks)
	}
	if rows["shown"] != 5*got.Ticks || rows["robot 6"] == 0 || len(records[0]) != 13+9 {
		t.Errorf("%v, under %v", rows, records[0])
	}
}

func TestALineOfEightStartsOnEveryBuiltInMap(t *testing.T) {
	for _, name := range []string{"arena", "slalom", "trap", "gap", "blocks", "course"} {
		clitest.Figures(t, "robots run --controller follow --robots 8 --formation line --max-ticks 5 --map "+name)
	}
}

func TestMixingPixelsAndMetresIsExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	room := writeRoom(t, 20, "-3, -1, 0")
	clitest.Refuses(t, "--start: 200,200 is off the map, whose corners are -3.00,2.00 and 3.00,-1.00, in m",
		"robots run --start 200,200 --map", room)
	clitest.Refuses(t, "give lengths in metres", "robots run --radius 7.5 --spacing 50 --map", room)
	if said := clitest.Run("map --out room.toml --map", room).Stdout; !strings.Contains(said, "the scale") {
		t.Error("a conversion says only: ", said)
	}
}
