package robots_test

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
)

func TestTrainingGoesOnWhileAnotherProgramHasItsHistoryOpen(t *testing.T) {
	const train = "robots train --learner guided --worlds 1 --resume --iterations "
	out := t.TempDir()
	history := filepath.Join(out, "history.csv")
	rows := func() int { return strings.Count(clitest.Read(history), "\n") - 1 }
	clitest.Run(train+"2", "--out", out)

	spreadsheet := gridtest.Must(os.Open(history))
	o := clitest.Run(train+"5", "--out", out)
	spreadsheet.Close()
	told := strings.Contains(o.Stderr, "history.csv is out of date")
	if !strings.Contains(o.Stdout, "Trained for 5") || told != (rows() == 2) || told != (runtime.GOOS == "windows") {
		t.Errorf("the history has %d rows, after %+v", rows(), o)
	}
	clitest.Run(train+"5", "--out", out)
	if rows() != 5 {
		t.Errorf("the advice gives %d rows", rows())
	}
}

func TestTheVerdictSaysWhenTrainingHasEndedAndWhichWorldWon(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "a.run")
	trained := clitest.Run("robots run --learner guided --worlds 2 --iterations 3 --save", saved).Stdout
	played := clitest.Run("robots run --from", saved).Stdout
	ended := regexp.MustCompile(`Training has ended, and world \d of 2 won`)
	if !ended.MatchString(trained) || strings.Contains(played, "has ended") {
		t.Error(trained, played)
	}
}

// checkpoint is that of the folder run, as messages spell it.
var checkpoint = filepath.FromSlash("run/checkpoint.run")
