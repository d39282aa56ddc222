package planners

import "pathlab/sim/grid"

// breadthFirst fills a field's narrow table where every move costs the same. Tiles leave the queue in order
// of distance, so the first way found to each is the shortest. It gives up if a distance outgrows the table.
//
// The search runs backward. A move ends on a tile by stepping onto one of its entrances: the tile itself,
// or a special that lands on it. So the neighbours of those entrances are one move farther from the goal.
func (b *FieldBuilder) breadthFirst(f *Field, goal grid.Cell) (fits bool) {
	g := b.graph
	ranks := f.ranks
	levels := f.narrow // moves plus one, and 0 for a tile not yet seen
	if b.queue == nil {
		b.queue = make([]grid.Cell, len(levels))
	}
	queue := b.queue
	queue[0] = goal
	tail := 1
	levels[ranks[goal]] = 1

	var entrances [4]grid.Cell
	for head := 0; head < tail; head++ {
		tile := queue[head]
		nextLevel := levels[ranks[tile]] + 1
		if nextLevel == 0 { // it has overflowed
			return false
		}
		for _, via := range g.Entrances(entrances[:0], tile) {
			for exits := g.Exits(via); exits != 0; exits &= exits - 1 {
				from := via + g.Stride(exits.First())
				if level := &levels[ranks[from]]; *level == 0 {
					*level = nextLevel
					queue[tail] = from
					tail++
				}
			}
		}
		if head%tilesPerYield == 0 { // tested here, so that most tiles do not even load the yield
			b.yield.Now()
		}
	}
	f.farthest = f.Distance(queue[tail-1])
	f.expanded = tail
	return true
}
