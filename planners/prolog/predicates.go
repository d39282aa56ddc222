package prolog

import (
	"context"
	"errors"
	"slices"

	"github.com/ichiban/prolog/engine"

	"pathlab/planners"
	"pathlab/sim/grid"
)

type (
	term    = engine.Term
	promise = *engine.Promise
	choice  = func(context.Context) promise
)

var atomNone = engine.NewAtom("none")

func (s *Search) register() {
	vm, name := &s.interpreter.VM, engine.NewAtom
	vm.Register2(name("move"), func(vm *engine.VM, from, to term, k engine.Cont, env *engine.Env) promise {
		return s.move(vm, from, to, nil, k, env)
	})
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

// move(+From, ?To, ?Cost) lists the moves from a tile. Each call counts as one expansion.
func (s *Search) move(_ *engine.VM, from, to, cost term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	c, err := q.tile(from, env)
	if err == nil {
		err = q.spend()
	}
	if err != nil {
		return engine.Error(err)
	}
	q.result.Expanded++
	q.trace.Close(c, q.result.Expanded)
	exits, choices := q.graph.Exits(c), make([]choice, 0, q.graph.Moves())
	next := func(context.Context) promise {
		m := q.graph.Move(c, exits.First())
		exits &= exits - 1
		q.trace.Open(m.To, q.result.Expanded)
		env, ok := env.Unify(to, engine.Integer(m.To))
		if ok && cost != nil {
			env, ok = env.Unify(cost, engine.Integer(q.graph.Cost(m)))
		}
		return proceedIf(ok, k, env)
	}
	for left := exits; left != 0; left &= left - 1 {
		choices = append(choices, next)
	}
	return engine.Delay(choices...)
}

// position(+Tile, ?X, ?Y) gives a tile's coordinates.
func (s *Search) position(_ *engine.VM, tile, x, y term, k engine.Cont, env *engine.Env) promise {
	c, err := s.query.tile(tile, env)
	if err != nil {
		return engine.Error(err)
	}
	p := s.graph.Pos(c)
	return pair{engine.Integer(p.X), engine.Integer(p.Y)}.unify(x, y, k, env)
}

// distance(+Tile, ?Cost) asks the terrain oracle, and fails where the goal is out of reach.
func (s *Search) distance(vm *engine.VM, tile, cost term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	c, err := q.tile(tile, env)
	if err == nil && q.field == nil {
		q.field = planners.Survey(q.graph, grid.TerrainCost, q.goal, func() {
			if err == nil && !q.park(struct{}{}) {
				err = errAbandoned
			}
		})
	}
	if err != nil {
		return engine.Error(err)
	}
	if d := q.field.Distance(c); d != grid.Unreachable {
		return engine.Unify(vm, cost, engine.Integer(d), k, env)
	}
	return engine.Bool(false)
}

// visit(+Tile, +Parent) records how a tile was reached, and fails if that is known already.
func (s *Search) visit(_ *engine.VM, tile, parent term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	c, err := q.tile(tile, env)
	if err != nil {
		return engine.Error(err)
	}
	if q.parents[c] != unseen {
		return engine.Bool(false)
	}
	if atom, ok := env.Resolve(parent).(engine.Atom); ok && atom == atomNone {
		q.parents[c] = noParent
		return k(env)
	}
	from, err := q.tile(parent, env)
	if err != nil {
		return engine.Error(err)
	}
	q.parents[c] = from + 1
	return k(env)
}

// unvisited(+Tile) holds until visit/2 records the tile.
func (s *Search) unvisited(_ *engine.VM, tile term, k engine.Cont, env *engine.Env) promise {
	c, err := s.query.tile(tile, env)
	if err != nil {
		return engine.Error(err)
	}
	return proceedIf(s.query.parents[c] == unseen, k, env)
}

// route(+Tile, ?Path) follows the parents back from a visited tile.
func (s *Search) route(vm *engine.VM, tile, path term, k engine.Cont, env *engine.Env) promise {
	q := s.query
	c, err := q.tile(tile, env)
	if err != nil {
		return engine.Error(err)
	}
	var tiles []term
	for next := c + 1; next != noParent; next = q.parents[next-1] {
		if next == unseen {
			return engine.Bool(false)
		}
		if tiles = append(tiles, engine.Integer(next-1)); len(tiles) > len(q.parents) {
			return engine.Error(errors.New("route/2: the parents given to visit/2 form a circle"))
		}
	}
	slices.Reverse(tiles)
	return engine.Unify(vm, path, engine.List(tiles...), k, env)
}

func proceedIf(ok bool, k engine.Cont, env *engine.Env) promise {
	if !ok {
		return engine.Bool(false)
	}
	return k(env)
}
