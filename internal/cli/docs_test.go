package cli_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/cli"
	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/grid"
)

var update = flag.Bool("update", false, "write docs/settings.md")

func TestTheReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/settings.md"
	if *update {
		clitest.Write(t, path, cli.Reference())
	}
	if string(gridtest.Must(os.ReadFile(path))) != cli.Reference() {
		t.Error("docs/settings.md is out of date; run `just reference`")
	}
}

// furnish makes, in the working folder, the files that the examples suppose a reader has.
func furnish(t *testing.T, studies string) {
	var floor, scenario strings.Builder
	arena, rooms := maps.Arenas()[0].Make(maps.ArenaSize, 1), grid.Size{W: 30, H: 30}
	var queries []maps.Query
	for c := range grid.Cell(400) {
		queries = append(queries, maps.Query{Start: rooms.Pos(c), Goal: rooms.Pos(c + 450), Length: 15})
	}
	if maps.WritePNG(&floor, maps.Rescale(arena, grid.Size{W: 800, H: 600}, nil)) != nil || maps.WriteScenario(&scenario, "a", rooms, queries) != nil || os.CopyFS("studies", os.DirFS(studies)) != nil {
		t.Fatal("cannot make the inputs")
	}
	clitest.Write(t, "floor.png", floor.String())
	clitest.Write(t, "lesson.toml", clitest.TeleportSetup)
	for name, scenarioName := range map[string]string{"arena.map": "arena.map.scen", "warehouse.map": "warehouse.scen"} {
		clitest.Run("map --map open --size 30x30 --out " + name)
		clitest.Write(t, scenarioName, scenario.String())
	}
}

func runsAsPrinted(t *testing.T, text string) (ran int) {
	studies := gridtest.Must(filepath.Abs("../../studies"))
	t.Chdir(t.TempDir())
	furnish(t, studies)
	for line := range strings.Lines(text) {
		command, target, redirected := strings.Cut(strings.TrimSpace(line), " > ")
		if words := strings.Fields(command); len(words) > 2 && words[0] == "pathlab" && !strings.Contains(command, "[") {
			o := clitest.Run(strings.Join(words[1:], " "))
			if ran++; o.Status != 0 {
				t.Errorf("%s: status %d\n%s%s", command, o.Status, o.Stdout, o.Stderr)
			} else if redirected {
				clitest.Write(t, target, o.Stdout)
			}
		}
	}
	return ran
}

func pages() []string {
	return append(gridtest.Must(filepath.Glob("../../docs/*.md")), "../../README.md")
}

// Blocks marked sh are run. Those marked console need a display, a cluster or many minutes.
func TestTheCommandsInTheDocsRun(t *testing.T) {
	ran, blocks := 0, regexp.MustCompile("(?s)```sh\n.*?```")
	for _, page := range pages() {
		text := strings.Join(blocks.FindAllString(string(gridtest.Must(os.ReadFile(page))), -1), "\n")
		t.Run(filepath.Base(page), func(t *testing.T) { ran += runsAsPrinted(t, text) })
	}
	var help strings.Builder
	for _, command := range []string{"plan", "swarm", "learn", "map", "robots run", "robots train", "robots demo", "robots plot", "study"} {
		_, examples, _ := strings.Cut(clitest.Run(command+" --help").Stdout, "Examples:")
		examples, _, _ = strings.Cut(examples, "Flags:")
		fmt.Fprintln(&help, examples)
	}
	t.Run("help", func(t *testing.T) { ran += runsAsPrinted(t, help.String()) })
	if ran < 50 {
		t.Errorf("only %d commands were found", ran)
	}
}

func TestTheLinksInTheDocsLeadSomewhere(t *testing.T) {
	links, headings := regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`), regexp.MustCompile(`(?m)^#+ .*`)
	for _, page := range pages() {
		for _, link := range links.FindAllStringSubmatch(string(gridtest.Must(os.ReadFile(page))), -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), link[1]))
			if err != nil || link[2] != "" && !slices.ContainsFunc(headings.FindAllString(string(target), -1), func(heading string) bool {
				return strings.NewReplacer(" ", "-", "?", "").Replace(strings.ToLower(strings.TrimLeft(heading, "# "))) == link[2][1:]
			}) {
				t.Errorf("%s: %s", page, link[0])
			}
		}
	}
}
