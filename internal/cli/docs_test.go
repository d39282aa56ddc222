package cli_test

import (
	"errors"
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

// readPage gives the same text however a checkout ends its lines.
func readPage(path string) string { return strings.ReplaceAll(clitest.Read(path), "\r\n", "\n") }

func TestTheReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/settings.md"
	if *update {
		clitest.Write(t, path, cli.Reference())
	}
	if readPage(path) != cli.Reference() {
		t.Error("docs/settings.md is out of date; run `just reference`")
	}
}

// writeExampleInputs makes, in the working folder, the files that the examples suppose a reader has.
func writeExampleInputs(t *testing.T, checkout string) {
	size := grid.Size{W: 30, H: 30}
	var queries []maps.Query
	for c := range grid.Cell(400) {
		queries = append(queries, maps.Query{Start: size.Pos(c), Goal: size.Pos(c + 450), Length: 15})
	}
	arena := maps.Arenas()[0].Make(maps.ArenaSize, 1)
	enlarged := maps.Rescale(arena, grid.Size{W: 800, H: 600}, nil)
	var floor, scenario strings.Builder
	err := errors.Join(
		maps.WritePNG(&floor, enlarged),
		maps.WriteScenario(&scenario, "a", size, queries),
		os.CopyFS("studies", os.DirFS(filepath.Join(checkout, "studies"))),
		os.CopyFS("examples", os.DirFS(filepath.Join(checkout, "examples"))),
	)
	if err != nil {
		t.Fatal("cannot make the inputs:", err)
	}
	clitest.Write(t, "floor.png", floor.String())
	clitest.Write(t, "lesson.toml", clitest.TeleportSetup)
	scenarioOf := map[string]string{"arena.map": "arena.map.scen", "warehouse.map": "warehouse.scen"}
	for name, scenarioName := range scenarioOf {
		clitest.Run("map --map open --size 30x30 --out " + name)
		clitest.Write(t, scenarioName, scenario.String())
	}
}

func runsAsPrinted(t *testing.T, text string) (ran int) {
	checkout := gridtest.Must(filepath.Abs("../.."))
	t.Chdir(t.TempDir())
	writeExampleInputs(t, checkout)
	for line := range strings.Lines(text) {
		command, target, redirected := strings.Cut(strings.TrimSpace(line), " > ")
		words := strings.Fields(command)
		isSynopsis := strings.Contains(command, "[")
		if len(words) <= 2 || words[0] != "pathlab" || isSynopsis {
			continue
		}
		o := clitest.Run(strings.Join(words[1:], " "))
		ran++
		if o.Status != 0 {
			t.Errorf("%s: status %d\n%s%s", command, o.Status, o.Stdout, o.Stderr)
		} else if redirected {
			clitest.Write(t, target, o.Stdout)
		}
	}
	return ran
}

func pages() []string {
	return append(gridtest.Must(filepath.Glob("../../docs/*.md")), "../../README.md")
}

// Blocks marked sh are run. Those marked console need a display, a cluster or many minutes.
func TestTheCommandsInTheDocsRun(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	blocks := regexp.MustCompile("(?s)```sh\n.*?```|\\| `pathlab [^`]*` \\|\n") // or a table's last column
	ran := 0
	for _, page := range pages() {
		markdown := readPage(page)
		text := strings.Join(blocks.FindAllString(markdown, -1), "\n")
		text = strings.NewReplacer("| `", "", "` |", "").Replace(text)
		t.Run(filepath.Base(page), func(t *testing.T) { ran += runsAsPrinted(t, text) })
	}
	var help strings.Builder
	commands := []string{
		"plan", "swarm", "learn", "map", "robots run", "robots train", "robots demo", "robots plot", "study",
	}
	for _, command := range commands {
		_, examples, _ := strings.Cut(clitest.Run(command+" --help").Stdout, "Examples:")
		examples, _, _ = strings.Cut(examples, "Flags:")
		fmt.Fprintln(&help, examples)
	}
	t.Run("help", func(t *testing.T) { ran += runsAsPrinted(t, help.String()) })
	if ran < 50 {
		t.Errorf("only %d commands were found", ran)
	}
}

// anchors returns the fragment, such as "#the-map", that leads to each heading of a page.
func anchors(markdown string) []string {
	var all []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ .*`).FindAllString(markdown, -1) {
		title := strings.ToLower(strings.TrimLeft(heading, "# "))
		all = append(all, "#"+strings.NewReplacer(" ", "-", "?", "").Replace(title))
	}
	return all
}

func TestTheLinksInTheDocsLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
	for _, page := range pages() {
		markdown := readPage(page)
		for _, link := range links.FindAllStringSubmatch(markdown, -1) {
			path := link[1]
			fragment := link[2]
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), path))
			if err != nil || fragment != "" && !slices.Contains(anchors(string(target)), fragment) {
				t.Errorf("%s: %s", page, link[0])
			}
		}
	}
}
