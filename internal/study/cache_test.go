package study

import (
	"crypto/sha256"
	"os"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
)

func TestAnotherBuildHasOtherKeys(t *testing.T) {
	noSettings := func(*setup.Common) setting.Set { return nil }
	schema := &setup.Schema{Command: "none", Atlas: setup.Tiles, Declare: noSettings}
	s := gridtest.Must(setup.Resolver{}.Resolve(schema, nil)).Setup
	ours := gridtest.Must(openCache(t.TempDir()))
	theirs := ours
	theirs.build[0]++
	program := gridtest.Must(os.ReadFile(gridtest.Must(os.Executable())))
	if ours.build != sha256.Sum256(program) || ours.pathOf(s) == theirs.pathOf(s) {
		t.Error("the key does not depend on the program")
	}
}
