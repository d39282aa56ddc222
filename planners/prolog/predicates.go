package prolog

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/ichiban/prolog/engine"

	"pathlab/sim/grid"
)

// The interpreter passes continuations. A predicate gets its arguments, the rest of the proof as k, and the
// bindings so far as env. It returns k(env) to succeed, engine.Bool(false) to fail, or engine.Delay with
// several choices to leave a choice point, of which backtracking takes each in turn.
type (
	term    = engine.Term
	promise = *engine.Promise
	choice  = func(context.Context) promise
)

var atomNone = engine.NewAtom("none")

func (s *Search) registerPredicates() {
	vm := &s.interpreter.VM
	name := engine.NewAtom
	vm.Register2(name("move"), s.moveAtAnyCost)
	vm.Register3(name("move"), s.move)
	vm.Register3(name("position"), s.position)
	vm.Register2(name("distance"), s.distance)
	vm.Register2(name("visit"), s.visit)
	vm.Register1(name("unvisited"), s.unvisited)
	vm.Register2(name("route"), s.route)
	vm.Register1(name("enqueue"), s.enqueue)
	vm.Register1(name("dequeue"), s.dequeue)
	vm.Register2(name("push"), s.push)
	vm.Register2(name("pop"), s.pop)
	vm.Register3(name("insert"), s.insert)
	vm.Register2(name("take_best"), s.takeBest)
}

// move(+From, ?To) is move/3 without the cost.
func (s *Search) moveAtAnyCost(vm *engine.VM, from, to term, k engine.Cont, env *engine.Env) promise {
	return s.move(vm, from, to, nil, k, env)
}

// move(+From, ?To, ?Cost) lists the moves from a tile. Each call counts as one expansion.
func (s *Search) move(_ *engine.VM, from, to, cost term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	c, err := q.readTile(from, env)
	if err != nil {
		return engine.Error(err)
	}
	if err := q.spendExpansion(); err != nil {
		return engine.Error(err)
	}
	q.NoteExpanded(c)

	// One function serves as every choice, and takes the next exit each time that it is called.
	exits := q.graph.Exits(c)
	nextMove := func(context.Context) promise {
		m := q.graph.Move(c, exits.First())
		exits &= exits - 1
		q.NoteOpened(m.To)
		env, ok := env.Unify(to, engine.Integer(m.To))
		if ok && cost != nil {
			env, ok = env.Unify(cost, engine.Integer(q.graph.Cost(m)))
		}
		return succeedIf(ok, k, env)
	}
	choices := make([]choice, bits.OnesCount8(uint8(exits)))
	for i := range choices {
		choices[i] = nextMove
	}
	return engine.Delay(choices...)
}

// position(+Tile, ?X, ?Y) gives a tile's coordinates.
func (s *Search) position(_ *engine.VM, tile, x, y term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	c, err := q.readTile(tile, env)
	if err != nil {
		return engine.Error(err)
	}
	p := q.graph.Pos(c)
	return pair{engine.Integer(p.X), engine.Integer(p.Y)}.unify(x, y, k, env)
}

// distance(+Tile, ?Cost) asks the terrain oracle, and fails where the goal is out of reach.
func (s *Search) distance(vm *engine.VM, tile, cost term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	c, err := q.readTile(tile, env)
	if err != nil {
		return engine.Error(err)
	}
	if q.oracle == nil {
		if err := q.buildOracle(); err != nil {
			return engine.Error(err)
		}
	}
	distance := q.oracle.Distance(c)
	if distance == grid.Unreachable {
		return engine.Bool(false)
	}
	return engine.Unify(vm, cost, engine.Integer(distance), k, env)
}

// visit(+Tile, +Parent) records how a tile was reached, and fails if that is known already.
func (s *Search) visit(_ *engine.VM, tile, parent term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	c, err := q.readTile(tile, env)
	if err != nil {
		return engine.Error(err)
	}
	if q.parents[c] != notVisited {
		return engine.Bool(false)
	}
	if atom, ok := env.Resolve(parent).(engine.Atom); ok && atom == atomNone {
		q.parents[c] = noParent
		return k(env)
	}
	from, err := q.readTile(parent, env)
	if err != nil {
		return engine.Error(err)
	}
	q.parents[c] = linkTo(from)
	return k(env)
}

// unvisited(+Tile) holds until visit/2 records the tile.
func (s *Search) unvisited(_ *engine.VM, tile term, k engine.Cont, env *engine.Env) promise {
	c, err := s.query.readTile(tile, env)
	if err != nil {
		return engine.Error(err)
	}
	return succeedIf(s.query.parents[c] == notVisited, k, env)
}

// route(+Tile, ?Path) follows the parents back from a visited tile.
func (s *Search) route(vm *engine.VM, tile, path term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	c, err := q.readTile(tile, env)
	if err != nil {
		return engine.Error(err)
	}
	var tiles []term
	for link := linkTo(c); link != noParent; link = q.parents[link.cell()] {
		if link == notVisited {
			return engine.Bool(false)
		}
		tiles = append(tiles, engine.Integer(link.cell()))
		if len(tiles) > len(q.parents) {
			return engine.Error(errors.New("route/2: the parents given to visit/2 form a circle"))
		}
	}
	slices.Reverse(tiles)
	return engine.Unify(vm, path, engine.List(tiles...), k, env)
}

func succeedIf(ok bool, k engine.Cont, env *engine.Env) promise {
	if !ok {
		return engine.Bool(false)
	}
	return k(env)
}
