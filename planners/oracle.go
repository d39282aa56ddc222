package planners

import (
	"math"

	"pathlab/sim/grid"
)

// Field holds every tile's distance to one goal. It is safe for concurrent use.
// It takes two bytes a free tile where distances are small multiples of one step, and eight otherwise.
type Field struct {
	ranks    []int32
	quantum  grid.Cost
	narrow   []uint16 // distance/quantum + 1, and 0 for unreachable
	wide     []grid.Cost
	farthest grid.Cost
}

// Distance returns the distance from c to the goal, or [grid.Unreachable].
func (f *Field) Distance(c grid.Cell) grid.Cost {
	if f.wide != nil {
		return f.wide[f.ranks[c]]
	}
	if n := f.narrow[f.ranks[c]]; n != 0 {
		return grid.Cost(n-1) * f.quantum
	}
	return grid.Unreachable
}

// Farthest returns the greatest finite distance.
func (f *Field) Farthest() grid.Cost { return f.farthest }

// Bytes is the memory that the field takes.
func (f *Field) Bytes() int { return 2*len(f.narrow) + 8*len(f.wide) }

// Surveyor makes distance fields, each in one backward pass over the graph. With [grid.MoveCount] it is
// the BFS oracle, and with [grid.TerrainCost] the Dijkstra oracle. It is not safe for concurrent use.
type Surveyor struct {
	// Pause, if set, is called every few thousand tiles, so that a caller can slice the work.
	Pause func()

	graph   *grid.Graph
	metric  grid.Metric
	quantum grid.Cost // every move costs a multiple of this; 0 with diagonals
	uniform bool      // every move costs exactly quantum
	queue   []grid.Cell
	spare   []grid.Cost // a wide table that the last field did not keep
	buckets [bucketCount][]grid.Cell
}

// The dearest move spans fewer buckets than this, at one Tenth each.
const bucketCount = 32

const tilesPerPause = 1 << 13

// NewSurveyor returns a surveyor of g.
func NewSurveyor(g *grid.Graph, metric grid.Metric) *Surveyor {
	s := &Surveyor{graph: g, metric: metric}
	switch least, most := g.EntryCosts(); {
	case metric == grid.MoveCount:
		s.quantum, s.uniform = 10*grid.Tenth, true
	case g.Moves() == grid.Four:
		// Each entry cost divides the dearer ones.
		s.quantum, s.uniform = least, least == most
	}
	return s
}

// Field measures the distance from every tile to goal.
func (s *Surveyor) Field(goal grid.Cell) *Field {
	ranks, free := s.graph.Ranks()
	f := &Field{ranks: ranks, quantum: s.quantum}
	if s.graph.Tile(goal) == grid.Obstacle || s.uniform {
		f.narrow = make([]uint16, free+1)
		if s.graph.Tile(goal) == grid.Obstacle || s.breadthFirst(f, goal) {
			return f
		}
	}
	if f.narrow, f.wide, s.spare = nil, s.spare, nil; f.wide == nil {
		f.wide = make([]grid.Cost, free+1)
	}
	s.cheapestFirst(f, goal)
	if s.quantum != 0 && f.farthest/s.quantum < math.MaxUint16 {
		f.narrow = make([]uint16, free+1)
		perQuantum := 1 / float64(s.quantum) // quicker than dividing, and exact once rounded
		for i, d := range f.wide {
			if d != grid.Unreachable {
				f.narrow[i] = uint16(float64(d)*perQuantum + 1.5)
			}
		}
		s.spare, f.wide = f.wide, nil
	}
	return f
}

// breadthFirst fills the narrow table, and reports false if the distances outgrow it.
func (s *Surveyor) breadthFirst(f *Field, goal grid.Cell) bool {
	g, ranks, counts := s.graph, f.ranks, f.narrow
	if s.queue == nil {
		s.queue = make([]grid.Cell, len(counts))
	}
	queue, end := s.queue, 1
	queue[0], counts[ranks[goal]] = goal, 1
	var buffer [4]grid.Cell
	for i := 0; i < end; i++ {
		next := counts[ranks[queue[i]]] + 1
		if next == 0 {
			return false
		}
		for _, via := range g.Entrances(buffer[:0], queue[i]) {
			for exits := g.Exits(via); exits != 0; exits &= exits - 1 {
				from := via + g.Stride(exits.First())
				if count := &counts[ranks[from]]; *count == 0 {
					*count, queue[end] = next, from
					end++
				}
			}
		}
		s.pauseAt(i)
	}
	f.farthest = grid.Cost(counts[ranks[queue[end-1]]]-1) * f.quantum
	return true
}

// cheapestFirst is Dial's algorithm. No move is cheaper than a bucket is wide,
// so the order within a bucket cannot matter.
func (s *Surveyor) cheapestFirst(f *Field, goal grid.Cell) {
	g, ranks, distances := s.graph, f.ranks, f.wide
	for i := range distances {
		distances[i] = grid.Unreachable
	}
	for i := range s.buckets {
		s.buckets[i] = s.buckets[i][:0]
	}
	var costs [8][2]grid.Cost // by tile: straight and diagonal
	for t := range grid.Obstacle {
		costs[t] = [2]grid.Cost{s.metric.Onto(t, grid.East), s.metric.Onto(t, grid.SouthEast)}
	}
	distances[ranks[goal]], s.buckets[0] = 0, append(s.buckets[0], goal)
	var buffer [4]grid.Cell
	for level, pending, settled := grid.Cost(0), 1, 0; pending > 0; level++ {
		bucket := &s.buckets[level&(bucketCount-1)]
		for _, c := range *bucket {
			distance := distances[ranks[c]]
			if distance < level*grid.Tenth {
				continue // settled earlier, by a cheaper move
			}
			f.farthest = max(f.farthest, distance)
			for _, via := range g.Entrances(buffer[:0], c) {
				costs := &costs[g.Tile(via)&7]
				for exits := g.Exits(via); exits != 0; exits &= exits - 1 {
					from, through := via+g.Stride(exits.First()), distance+costs[exits.First()/grid.SouthEast]
					if known := &distances[ranks[from]]; through < *known {
						if later := through / grid.Tenth; later != *known/grid.Tenth {
							s.buckets[later%bucketCount] = append(s.buckets[later%bucketCount], from)
							pending++
						}
						*known = through
					}
				}
			}
			settled++
			s.pauseAt(settled)
		}
		pending -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
}

func (s *Surveyor) pauseAt(tiles int) {
	if tiles%tilesPerPause == 0 && s.Pause != nil {
		s.Pause()
	}
}

// Survey makes a single field. Pause may be nil.
func Survey(g *grid.Graph, metric grid.Metric, goal grid.Cell, pause func()) *Field {
	s := NewSurveyor(g, metric)
	s.Pause = pause
	return s.Field(goal)
}
