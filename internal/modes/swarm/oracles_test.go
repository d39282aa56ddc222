package swarm_test

import (
	"reflect"
	"testing"

	"pathlab/internal/dev/clitest"
)

// With this many goals the fields are made in batches, which share no code with A*.
func TestFieldsAndAStarGiveTheSameRun(t *testing.T) {
	for _, line := range []string{"swarm --size 60x50 --agents 70", "swarm --size 30x30 --agents 40 --arrival stay"} {
		want := clitest.Result[swarm](t, 0, line)
		if got := clitest.Result[swarm](t, 0, line, "--oracle", "astar"); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, want %+v", line, got, want)
		}
	}
}

func TestAStarSearchesThatWouldNotFitAreRefusedEarly(t *testing.T) {
	const line = "swarm --map open --size 1024x1024 --agents 20000 --oracle astar"
	clitest.Refuses(t, "the A* searches of 20,000 goals", line)
}
