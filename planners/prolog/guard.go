package prolog

import (
	"embed"
	"fmt"

	"github.com/ichiban/prolog/engine"
)

// forbidFilesAndHalt takes away the predicates that reach outside the interpreter.
func (s *Search) forbidFilesAndHalt() {
	refuse := func(what string) promise {
		return engine.Error(fmt.Errorf("a planner may not %s", what))
	}
	vm := &s.interpreter.VM
	vm.FS = embed.FS{} // so that include/1 and ensure_loaded/1 find nothing
	vm.Register1(engine.NewAtom("halt"), func(*engine.VM, term, engine.Cont, *engine.Env) promise {
		return refuse("call halt")
	})
	vm.Register1(engine.NewAtom("consult"), func(*engine.VM, term, engine.Cont, *engine.Env) promise {
		return refuse("open files")
	})
	vm.Register4(engine.NewAtom("open"), func(*engine.VM, term, term, term, term, engine.Cont, *engine.Env) promise {
		return refuse("open files")
	})
}
