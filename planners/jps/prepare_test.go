package jps_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/planners"
	"pathlab/planners/jps"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

func scatter(size grid.Size, percent int, source *random.Source) *grid.Grid {
	tiles := grid.New(size)
	for range size.Cells() * percent / 100 {
		tiles.Set(anywhere(size, source), grid.Obstacle)
	}
	return tiles
}

func plainAndPrepared(t *testing.T, g *grid.Graph) map[string]*jps.Search {
	prepared := gridtest.Must(jps.New(g))
	if !prepared.Prepare(nil) {
		t.Fatalf("a %v map was not prepared", g.Size)
	}
	return map[string]*jps.Search{"plain": gridtest.Must(jps.New(g)), "prepared": prepared}
}

// The sides fall on and around the ends of the words that are scanned.
func TestItMatchesBruteForceAtAwkwardSizes(t *testing.T) {
	source := random.New(1, 0)
	sides := []int{1, 62, 63, 64, 65}
	short := 6
	if gridtest.Long() {
		sides = append(sides, 127, 129)
		short = 12
	}
	for _, long := range sides {
		for _, size := range []grid.Size{{W: long, H: 1}, {W: 1, H: long}, {W: long, H: short}, {W: short, H: long}} {
			for _, percent := range []int{0, 2, 25} {
				p := gridtest.Problem{Grid: scatter(size, percent, source), Moves: grid.Eight}
				p.Goal = anywhere(size, source)
				p.Grid.Set(p.Goal, grid.Floor)
				checkEveryStart(t, p)
			}
		}
	}
}

func checkEveryStart(t *testing.T, p gridtest.Problem) {
	g, _, goal := p.Graph()
	distances := p.Distances(false)
	for name, search := range plainAndPrepared(t, g) {
		for start := range grid.Cell(g.Cells()) {
			p.Start = g.Pos(start)
			least, reachable := distances[p.Start]
			got := gridtest.Must(planners.FindReusing(search, start, goal))
			if got.Found != reachable {
				t.Fatalf("%s on %v, %v to %v: found %v", name, g.Size, p.Start, p.Goal, got.Found)
			}
			if !reachable {
				continue
			}
			if cost, _ := p.Walk(t, got.Path.Tiles(g.Size)); math.Abs(cost-least) > 1e-9 {
				t.Fatalf("%s on %v, %v to %v: cost %v, want %v", name, g.Size, p.Start, p.Goal, cost, least)
			}
		}
	}
}

// checkLegal fails unless a path is made of the graph's own moves, and ends at the goal.
func checkLegal(t *testing.T, g *grid.Graph, path grid.Path, goal grid.Cell) {
	at := path.Start
	for _, m := range path.Moves {
		if !g.Exits(at).Has(m.Dir) || m != g.Move(at, m.Dir) {
			t.Fatalf("%+v is not a move from %v", m, g.Pos(at))
		}
		at = m.To
	}
	if at != goal {
		t.Fatalf("the path ends at %v, not %v", g.Pos(at), g.Pos(goal))
	}
}

// These maps have more corners than the hierarchy's table covers.
func TestItMatchesDijkstraOnLargerMaps(t *testing.T) {
	source := random.New(2, 0)
	size := grid.Size{W: 127, H: 129}
	for _, tiles := range []*grid.Grid{scatter(size, 8, source), scatter(size, 45, source), maps.Maze(size, 1)} {
		g := grid.NewGraph(maps.Plain(tiles), grid.Eight)
		searches := plainAndPrepared(t, g)
		dijkstra := planners.NewDijkstra(g)
		for range 200 {
			start, goal := g.Cell(anywhere(size, source)), g.Cell(anywhere(size, source))
			want := gridtest.Must(planners.Find(dijkstra, start, goal))
			for name, search := range searches {
				got := gridtest.Must(planners.Find(search, start, goal))
				if got.Found != want.Found || got.Path.Cost(g) != want.Path.Cost(g) {
					t.Fatalf("%s, %v to %v: got %v, want %v", name, g.Pos(start), g.Pos(goal), got, want)
				}
				if got.Found {
					checkLegal(t, g, got.Path, goal)
				}
			}
		}
	}
}

func TestItMatchesThePublishedLengths(t *testing.T) {
	pattern := filepath.Join(gridtest.Data(t, "movingai"), "*.map")
	stride := 1
	if !gridtest.Long() {
		pattern = gridtest.Data(t, "movingai", "den520d.map")
		stride = 3
	}
	for _, name := range gridtest.Must(filepath.Glob(pattern)) {
		tiles := gridtest.Must(maps.ReadMovingAI(gridtest.Must(os.ReadFile(name))))
		queries := gridtest.Must(maps.ReadScenario(gridtest.Must(os.ReadFile(name+".scen")), tiles))
		g := grid.NewGraph(maps.Plain(tiles), grid.Eight)
		for method, search := range plainAndPrepared(t, g) {
			for i := 0; i < len(queries); i += stride {
				q := queries[i]
				got := gridtest.Must(planners.FindReusing(search, g.Cell(q.Start), g.Cell(q.Goal)))
				if math.Abs(got.Path.Length()-q.Length) > 0.01 {
					t.Fatalf("%s, %s: query %d measures %v, not %v", name, method, i, got.Path.Length(), q.Length)
				}
				if got.Found {
					checkLegal(t, g, got.Path, g.Cell(q.Goal))
				}
			}
		}
	}
}

func TestItPreparesOnlyWhenThatPays(t *testing.T) {
	source := random.New(3, 0)
	size := grid.Size{W: 100, H: 100}
	tiles := scatter(size, 20, source)
	far := jps.Ends{Start: 0, Goal: grid.Cell(size.Cells() - 1)}
	for y := range size.H { // so that the two are joined, by a long way round
		tiles.Set(grid.Pos{Y: y}, grid.Floor)
		tiles.Set(grid.Pos{X: y, Y: size.H - 1}, grid.Floor)
	}
	g := grid.NewGraph(tiles, grid.Eight)
	for name, c := range map[string]struct {
		queries []jps.Ends
		want    bool
	}{
		"no queries":       {},
		"a few long ones":  {queries: slices.Repeat([]jps.Ends{far}, 20)},
		"many short ones":  {queries: slices.Repeat([]jps.Ends{{Goal: grid.Cell(size.W)}}, 5000)},
		"many off the map": {queries: slices.Repeat([]jps.Ends{{Start: -1}}, 5000)},
		"many long ones":   {queries: slices.Repeat([]jps.Ends{far}, 5000), want: true},
	} {
		search := gridtest.Must(jps.New(g))
		prepared := search.PrepareFor(c.queries, nil)
		result := gridtest.Must(planners.Find(search, far.Start, far.Goal))
		if prepared != c.want || !result.Found || (result.Expanded == 0) != c.want {
			t.Errorf("%s: prepared %v, and then found %v in %d", name, prepared, result.Found, result.Expanded)
		}
	}
}

func TestAMapWithTooManyCornersIsRefusedAtOnce(t *testing.T) {
	tiles := grid.New(grid.Size{W: 2100, H: 2100})
	for y := 1; y < tiles.H; y += 3 {
		for x := 1; x < tiles.W; x += 3 {
			tiles.Set(grid.Pos{X: x, Y: y}, grid.Obstacle)
		}
	}
	search := gridtest.Must(jps.New(grid.NewGraph(tiles, grid.Eight)))
	yields := 0
	if search.Prepare(func() { yields++ }) || yields > 0 {
		t.Errorf("it was prepared, or refused only after %d yields", yields)
	}
	if got := gridtest.Must(planners.Find(search, 0, 9)); got.Path.Length() != 9 {
		t.Errorf("the search then gave %v", got.Path)
	}
}

// Each corner of these few obstacles sees so many others that the hierarchy would be slower than the search.
func TestAnOpenMapIsLeftToTheSearch(t *testing.T) {
	tiles := scatter(grid.Size{W: 512, H: 512}, 1, random.New(4, 0))
	if gridtest.Must(jps.New(grid.NewGraph(tiles, grid.Eight))).Prepare(nil) {
		t.Error("it was prepared")
	}
}

func TestPreparingLeavesARunningQueryAlone(t *testing.T) {
	g := grid.NewGraph(gridtest.Draw(".#...", ".#.#.", "...#."), grid.Eight)
	search := gridtest.Must(jps.New(g))
	search.Start(0, 14, nil)
	search.Advance(1)
	prepared := search.Prepare(nil)
	search.Advance(math.MaxInt)
	got := gridtest.Must(search.Result())
	if !prepared || got.Path.Length() != 10 {
		t.Errorf("prepared %v, and the path measures %v, not 10", prepared, got.Path.Length())
	}
}
