package cli_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup/setting"
)

// contentsOf maps each file under the working folder to its text.
func contentsOf(t *testing.T) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[path] = clitest.Read(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// flagsOf lists the flags of a command that name files to read and to write, from its help.
func flagsOf(command string) (inputs, outputs []string) {
	kind := gridtest.Must(catalog.All.Find(command))
	inputs = []string{"config"}
	for _, match := range regexp.MustCompile(`--([a-z-]+) FILE`).FindAllStringSubmatch(helpOf(command), -1) {
		name := match[1]
		if declared := kind.Offered().Find(name); declared != nil && declared.Role != setting.Output {
			inputs = append(inputs, name)
		} else if name != "config" {
			outputs = append(outputs, name)
		}
	}
	return inputs, outputs
}

func helpOf(command string) string {
	_, flags, _ := strings.Cut(clitest.Run(command+" --help").Stdout, "Flags:")
	return flags
}

// spellings returns other names of a file in the working folder, which need not exist yet.
func spellings(name string) []string {
	all := []string{name, "./" + name, "sub/../" + name, gridtest.Must(filepath.Abs(name))}
	for _, link := range []string{"soft-" + name, "hard-" + name} {
		if _, err := os.Stat(link); err == nil {
			all = append(all, link)
		}
	}
	if _, err := os.Stat("here"); err == nil {
		all = append(all, "here/"+name)
	}
	return all
}

func TestNoOutputCanReplaceAnInputOrAnotherOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	gridtest.Must(0, os.Mkdir("sub", 0o755))
	symlinks := gridtest.Symlink(".", "here")
	clitest.Run("map --map open --size 200x120 --out floor.png")
	clitest.Run("swarm --map floor.png --save-scen a.scen")
	clitest.Run("learn --size 5x5 --save a.qtable")
	clitest.Run("robots run --map floor.png --iterations 1 --max-ticks 5 --save a.run")
	files := map[string]string{
		"map":     "floor.png",
		"scen":    "a.scen",
		"load":    "a.qtable",
		"from":    "a.run",
		"program": clitest.Write(t, "a.pl", "plan(G, G, [G])."),
		"replay":  clitest.Write(t, "a.txt", "0:(0,0),"),
		"config":  clitest.Write(t, "a.toml", "seed = 2"),
	}
	for _, file := range files {
		if symlinks && !gridtest.Symlink(file, "soft-"+file) || os.Link(file, "hard-"+file) != nil {
			t.Fatal("cannot link", file)
		}
	}
	before := contentsOf(t)
	pairs := 0
	for _, kind := range catalog.All {
		inputs, outputs := flagsOf(kind.Command)
		for i, output := range outputs {
			for _, input := range inputs {
				file := files[input]
				for _, spelling := range spellings(file) {
					clitest.Refuses(t, "over the input", kind.Command, "--"+input, file, "--"+output, spelling)
				}
				pairs++
			}
			for _, other := range outputs[:i] {
				for _, spelling := range append(spellings("new.png"), "NEW.png") {
					clitest.Refuses(t, "would both write", kind.Command, "--"+other, "new.png", "--"+output, spelling)
				}
				pairs++
			}
		}
	}
	if !maps.Equal(before, contentsOf(t)) || pairs < 90 {
		t.Errorf("a file changed, or only %d pairs of flags were tried", pairs)
	}
}

func TestNoOutputCanReplaceAFileInsideAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Run("robots train --iterations 1 --max-ticks 5 --out run")
	clitest.Run("map --out results/plot.png --png results/x")
	clitest.Write(t, "mine/history.csv", "my own")
	clitest.Write(t, "mine/runs.csv", "my own")
	clitest.Write(t, "run.png", clitest.Read("run/checkpoint.run"))
	clitest.Result[struct{}](t, 0, "study --out results", clitest.Write(t, "study.toml", "mode = 'plan'"))
	clitest.Write(t, "again.toml", "mode = 'plan'\nvary.map = ['open', 'results/plot.png']")
	clitest.Write(t, "names.toml", "map = 'run.png'\ngif = 'names.toml'")
	before := contentsOf(t)
	for line, want := range map[string]string{
		"robots train --out mine":                                 "holds a history.csv that no training wrote",
		"robots train --out mine --resume":                        "holds a history.csv that no training wrote",
		"robots train --out run --resume --trace run/history.csv": "would both write",
		"robots train --out new --gif new/../new/checkpoint.run":  "would both write",
		"robots demo --from run --trace run/checkpoint.run":       "over the input",
		"robots plot --from run.png --out ./run.png":              "over the input",
		"study study.toml --out mine":                             "holds a runs.csv that no study wrote",
		"study again.toml --out results":                          "over the input",
		"plan --config names.toml --map open":                     "over the input",
	} {
		clitest.Refuses(t, want, line)
	}
	if !maps.Equal(before, contentsOf(t)) {
		t.Error("a file changed")
	}
}

func TestADeviceMayTakeSeveralOutputs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no /dev/null")
	}
	clitest.Result[struct{}](t, 0, "swarm --size 6x6 --agents 2 --trace /dev/null --save-scen /dev/null")
}

func TestAFlagWithNoEffectGetsANote(t *testing.T) {
	for line, want := range map[string]string{
		"plan --planner bfs --weight 2":               "--weight has no effect here; it needs --planner astar",
		"plan --map open --map-seed 3":                "--map-seed has no effect here",
		"plan --threshold 9":                          "--threshold has no effect here; it needs the image itself",
		"plan --heatmap":                              "--heatmap has no effect here; it needs --png",
		"plan --gif-speed 2":                          "--gif-speed has no effect here; it needs --gif",
		"swarm --coordinator lacam --beta 3":          "--beta has no effect here",
		"swarm --map open --agents 3 --goal 1,1":      "--goal has no effect here",
		"swarm --map open --place 0,0:1,1 --agents 3": "--agents has no effect here",
		"learn --size 5x5 --action-bias 1":            "it needs --stochastic",
		"robots run --controller follow --gain 1":     "it needs --controller potential",
		"robots run --controller follow --worlds 2":   "it needs --controller learner",
		"plan --seed 3 --weight 2":                    "",
		"swarm --arrival stay --make-way":             "",
	} {
		o := clitest.Run(line)
		if o.Status != 0 || !strings.Contains(o.Stderr, want) || (want == "") != (o.Stderr == "") {
			t.Errorf("%s: status %d, %q; want %q", line, o.Status, o.Stderr, want)
		}
	}
}
