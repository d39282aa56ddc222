//go:build unix

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"pathlab/internal/dev/gridtest"
)

// BenchmarkProcess times whole commands, with start-up, loading and output, on a small, a usual
// and a ten times wider input. A line may use what the lines before it wrote.
func BenchmarkProcess(b *testing.B) {
	features := []struct{ name, line string }{
		{"generate/terrain", "map --size {grid} --out t.toml"},
		{"generate/maze", "map --size {grid} --map maze --out m.map"},
		{"generate/specials", "map --size {grid} --map specials --out s.png"},
		{"generate/open", "map --size {grid} --map open --out o.png"},
		{"read/toml", "map --map t.toml"},
		{"read/map", "map --map m.map"},
		{"read/png", "map --map s.png"},
		{"plan/astar", "plan --map t.toml --json"},
		{"plan/dijkstra", "plan --map t.toml --planner dijkstra"},
		{"plan/bfs", "plan --map t.toml --planner bfs"},
		{"plan/dfs", "plan --map t.toml --planner dfs"},
		{"plan/stochastic", "plan --map t.toml --planner stochastic"},
		{"plan/jps", "plan --map m.map --planner jps --moves 8"},
		{"plan/program", "plan --map t.toml --program mine.pl --time-limit 100"},
		{"plan/class", "plan --size {half} --program mine.pl --program mine.pl --program mine.pl --time-limit 100"},
		{"plan/beside", "plan --map t.toml --beside dijkstra,weight=3,heuristic=squared --png a.png"},
		{"plan/png", "plan --map t.toml --png a.png"},
		{"plan/gif", "plan --map t.toml --gif a.gif"},
		{"swarm/terrain", "swarm --map t.toml --beta 10 --agents {agents} --trace a.csv"},
		{"swarm/bfs", "swarm --map t.toml --beta 10 --agents {agents} --oracle bfs"},
		{"swarm/astar", "swarm --size {half} --beta 10 --agents 4 --oracle astar"},
		{"swarm/runs", "swarm --map t.toml --agents 1 --runs 1000"},
		{"swarm/exact", "swarm --size {half} --agents 1 --exact"},
		{"swarm/lacam", "swarm --map t.toml --agents {agents} --coordinator lacam --solution a.txt"},
		{"swarm/replay", "swarm --map t.toml --replay a.txt"},
		{"swarm/gif", "swarm --map t.toml --beta 10 --agents {agents} --gif a.gif"},
		{"learn/q", "learn --size {quarter}"},
		{"learn/sweeping", "learn --map t.toml --method sweeping --save a.qtable"},
		{"learn/load", "learn --map t.toml --load a.qtable"},
		{"learn/stochastic", "learn --size {tenth} --stochastic"},
		{"learn/textbook", "learn --size {tenth} --reviews=false --starts start"},
		{"learn/sarsa", "learn --size {tenth} --method sarsa"},
		{"learn/dyna-q", "learn --size {tenth} --method dyna-q"},
		{"learn/value-iteration", "learn --size {quarter} --method value-iteration --initial-value 0"},
		{"learn/beside", "learn --size {tenth} --beside sweeping,value-iteration"},
		{"learn/gif", "learn --size {tenth} --gif a.gif"},
		{"robots/potential", "robots run --map empty --size {pixels} --max-ticks 9000"},
		{"robots/follow", "robots run --controller follow --size {pixels} --max-ticks 9000 --trace a.csv"},
		{"robots/neural", "robots run --controller neural --maps {agents}"},
		{"robots/movers", "robots run --controller follow --map arena --movers 8 --episodes {agents} --log a.csv"},
		{"robots/lidar", "robots run --controller follow --rays 360 --fan 360 --size {pixels} --max-ticks 9000"},
		{"robots/metres", "robots run --controller follow --resolution 0.02 --size {pixels}"},
		{"robots/ppo", "robots train --learner neural --iterations {tens} --maps 5"},
		{"robots/train", "robots train --iterations {iterations} --resume --out run{run}"},
		{"robots/demo", "robots demo --from run0 --gif a.gif"},
		{"robots/plot", "robots plot --from run0 --out a.png"},
		{"study", "study study.toml --out study{run}"},
		{"study/over", "study over.toml --out over{run}"},
	}
	square := func(side int) string { return fmt.Sprintf("%dx%d", max(side, 8), max(side, 8)) }
	for _, size := range []struct {
		name   string
		side   int
		pixels string
	}{
		{name: "small", side: 30, pixels: "640x300"},
		{name: "usual", side: 100, pixels: "800x300"},
		{name: "large", side: 1000, pixels: "3508x2480"},
	} {
		sizes := strings.NewReplacer(
			"{grid}", square(size.side),
			"{half}", square(size.side/2),
			"{quarter}", square(size.side/4),
			"{tenth}", square(size.side/10),
			"{agents}", fmt.Sprint(size.side/3),
			"{tens}", fmt.Sprint(size.side/10),
			"{pixels}", size.pixels,
			"{iterations}", fmt.Sprint(10*size.side),
		)
		folder := b.TempDir()
		source := gridtest.Must(command(folder, "plan --print-program bfs").Output())
		writeFile(b, filepath.Join(folder, "mine.pl"), string(source))
		study := fmt.Sprintf("mode = 'plan'\nseeds = [1, %d]", size.side)
		writeFile(b, filepath.Join(folder, "study.toml"), study)
		over := fmt.Sprintf("mode = 'swarm'\ncoordinator = 'lacam'\nover.map-seed = [1, %d]", size.side)
		writeFile(b, filepath.Join(folder, "over.toml"), over)
		for _, feature := range features {
			b.Run(feature.name+"/"+size.name, func(b *testing.B) {
				for run := 0; b.Loop(); run++ {
					line := strings.ReplaceAll(sizes.Replace(feature.line), "{run}", fmt.Sprint(run))
					if strings.Contains(feature.line, "--size") && !strings.HasPrefix(line, "robots") {
						line += " --seed 77"
					}
					cmd := command(folder, line)
					out, err := cmd.CombinedOutput()
					if missedGoal := cmd.ProcessState.ExitCode() == 1; err != nil && !missedGoal {
						b.Fatalf("%s: %v\n%.300s", line, err, out)
					}
					if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
						b.ReportMetric(float64(usage.Maxrss)/1024, "MB") // as Linux counts it
					}
				}
			})
		}
	}
}
