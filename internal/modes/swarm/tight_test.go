package swarm_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/dev/puzzletest"
	"pathlab/sim/grid"
)

// writeRows writes a Moving AI map in which # is a wall.
func writeRows(t *testing.T, rows ...string) string {
	header := fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n", len(rows), len(rows[0]))
	return clitest.Write(t, t.TempDir()+"/a.map", header+strings.ReplaceAll(strings.Join(rows, "\n"), "#", "@"))
}

func TestAnAgentGetsPastTwoThatAreParkedInACorridor(t *testing.T) {
	path := writeRows(t, "###...", "......", "###...")
	for seed := range 10 {
		line := fmt.Sprint("swarm --arrival stay --max-events 1000000 --seed ", seed)
		clitest.Result[struct{}](t, 0, line, "--map", path, "--place", "0,1:5,0 1,1:1,1 2,1:2,1")
	}
}

func TestTheWalkFinishesSolvableCorridorPuzzles(t *testing.T) {
	tasks := 50
	if gridtest.Long() {
		tasks = 1000
	}
	source := rand.New(rand.NewPCG(2027, 0))
	finished := 0
	for seed := 0; seed < tasks; {
		size := grid.Size{W: 3 + source.IntN(8), H: 2 + source.IntN(7)}
		p := puzzletest.Corridors(source, size, 5+source.IntN(20), 3)
		if !p.SolvableInTurn(false) {
			continue
		}
		seed++
		var trips []string
		for agent, start := range p.Starts {
			trips = append(trips, fmt.Sprint(size.Pos(start), ":", size.Pos(p.Goals[agent])))
		}
		path := writeRows(t, p.Tiles.Rows()...)
		line := fmt.Sprint("swarm --arrival stay --seed ", seed)
		if clitest.Run(line, "--map", path, "--place", strings.Join(trips, " ")).Status == 0 {
			finished++
		}
	}
	t.Logf("%d of %d finish", finished, tasks)
	if 100*finished < 98*tasks {
		t.Error("want 98%")
	}
}

func TestAnUnsolvableCorridorIsFoundAtOnce(t *testing.T) {
	room := slices.Repeat([]string{"............"}, 8)
	path := writeRows(t, append(room, "############", "............")...)
	trips := []string{"0,9:11,9", "11,9:0,9"}
	for x := range 12 {
		trips = append(trips, fmt.Sprintf("%d,0:%d,7", x, 11-x))
	}
	type ending struct {
		Status string
		Events int
	}
	for _, kind := range []string{"--coordinator lacam", "--arrival stay", "--arrival leave"} {
		got := clitest.Result[ending](t, 1, "swarm "+kind, "--map", path, "--place", strings.Join(trips, " "))
		if got.Status != "stuck" || got.Events > 10_000 {
			t.Errorf("%s: %+v", kind, got)
		}
	}
	for _, kind := range []string{"--coordinator lacam", "--arrival stay"} {
		got := clitest.Result[ending](t, 1, "swarm --map open --size 200x1 --agents 40 "+kind)
		if got != (ending{Status: "stuck"}) {
			t.Errorf("%s, in a crowd: %+v", kind, got)
		}
	}
}
