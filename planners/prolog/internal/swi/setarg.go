package swi

// setarg/3 and nb_setarg/3 change a term in place. Other programs share their ground terms freely, so one whose
// text mentions these is marked as mutating, and gets a copy wherever SWI-Prolog would make one.

// mutation is one call of setarg/3, in a list of them that backtracking undoes.
type mutation struct {
	place *Term
	old   Term
	older *mutation
}

// restore backtracks to earlier bindings.
func (m *Machine) restore(earlier bindings) {
	for u := m.mutations; u != earlier.mutations; u = u.older {
		*u.place = u.old
	}
	m.bindings = earlier
}

func init() {
	setting := func(set func(m *Machine, place *Term, value Term)) Det {
		return func(m *Machine, a []Term) bool {
			c, ok := a[1].(*compound)
			if !ok {
				m.TypeError("compound", a[1])
			}
			if !m.mutating {
				m.Refuse("setarg/3 and nb_setarg/3 must be named in the program's text")
			}
			i := m.natural(a[0]) - 1
			if i < 0 || i >= len(c.args) {
				return false
			}
			set(m, &c.args[i], a[2])
			return true
		}
	}
	defineDet(map[string]Det{
		"setarg/3": setting(func(m *Machine, place *Term, value Term) {
			m.mutations = &mutation{place: place, old: *place, older: m.mutations}
			*place = value
		}),
		"nb_setarg/3": setting(func(m *Machine, place *Term, value Term) { *place = m.copy(value) }),
	})
}
