package convert_test

import (
	"slices"
	"testing"

	"pathlab/internal/dev/clitest"
)

type converted struct {
	Free    int
	Dropped []string
}

func TestAMapSaysWhatItDrops(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Write(t, "lesson.toml", clitest.TeleportSetup)
	got := clitest.Result[converted](t, 0, "map --config lesson.toml --out map.toml")
	if got.Free != 10 || !slices.Equal(got.Dropped, []string{"the setup's mode and settings"}) {
		t.Errorf("%+v", got)
	}
	if got := clitest.Result[converted](t, 0, "map --config map.toml --out again.toml"); len(got.Dropped) > 0 {
		t.Errorf("a map on its own loses nothing: %+v", got)
	}
	if clitest.Read("map.toml") != clitest.Read("again.toml") {
		t.Error("the map changed")
	}
	if got := clitest.Result[converted](t, 0, "map --map map.toml --out a.map"); len(got.Dropped) != 3 {
		t.Errorf("it drops the ends, the specials and the terrain: %+v", got)
	}
}
