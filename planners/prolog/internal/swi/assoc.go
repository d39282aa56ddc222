package swi

// An association list is an AVL tree: t if it is empty, and otherwise t(Key, Value, Height, Left, Right).

var atomTree = atom("t")

// node is the root of a tree, taken apart. That of the empty tree has height zero.
type node struct {
	key, value  Term
	height      Integer
	left, right Term
}

func (m *Machine) root(tree Term) node {
	tree = m.Resolve(tree)
	if tree == atomTree {
		return node{}
	}
	c, ok := is(tree, atomTree, 5)
	if !ok {
		m.TypeError("assoc", tree)
	}
	a := c.args
	return node{key: a[0], value: a[1], height: Integer(m.Integer(a[2])), left: a[3], right: a[4]}
}

// join makes a tree of a node's key and value over two subtrees, with a rotation if their heights differ by two.
func (m *Machine) join(left Term, n node, right Term) Term {
	l, r := m.root(left), m.root(right)
	switch {
	case l.height > r.height+1:
		if inner := m.root(l.right); inner.height > m.root(l.left).height {
			return m.join(m.join(l.left, l, inner.left), inner, m.join(inner.right, n, right))
		}
		return m.join(l.left, l, m.join(l.right, n, right))
	case r.height > l.height+1:
		if inner := m.root(r.left); inner.height > m.root(r.right).height {
			return m.join(m.join(left, n, inner.left), inner, m.join(inner.right, r, r.right))
		}
		return m.join(m.join(left, n, r.left), r, r.right)
	}
	return apply(atomTree, n.key, n.value, max(l.height, r.height)+1, left, right)
}

func (m *Machine) lookUp(tree, key Term) (value Term, found bool) {
	for n := m.root(tree); n.height != 0; {
		switch order := m.compare(key, n.key); {
		case order < 0:
			n = m.root(n.left)
		case order > 0:
			n = m.root(n.right)
		default:
			return n.value, true
		}
	}
	return nil, false
}

func (m *Machine) inserted(tree Term, entry node) Term {
	n := m.root(tree)
	if n.height == 0 {
		return m.join(atomTree, entry, atomTree)
	}
	switch order := m.compare(entry.key, n.key); {
	case order < 0:
		return m.join(m.inserted(n.left, entry), n, n.right)
	case order > 0:
		return m.join(n.left, n, m.inserted(n.right, entry))
	}
	return m.join(n.left, entry, n.right)
}

func (m *Machine) deleted(tree, key Term) Term {
	n := m.root(tree)
	if n.height == 0 {
		return tree
	}
	switch order := m.compare(key, n.key); {
	case order < 0:
		return m.join(m.deleted(n.left, key), n, n.right)
	case order > 0:
		return m.join(n.left, n, m.deleted(n.right, key))
	}
	successor := m.root(n.right)
	if successor.height == 0 {
		return n.left
	}
	for m.root(successor.left).height != 0 {
		successor = m.root(successor.left)
	}
	return m.join(n.left, successor, m.deleted(n.right, successor.key))
}

// inOrder puts the pairs of a tree in front of a list.
func (m *Machine) inOrder(tree, rest Term) Term {
	n := m.root(tree)
	if n.height == 0 {
		return rest
	}
	return m.inOrder(n.left, apply(atomCons, apply(atomMinus, n.key, n.value), m.inOrder(n.right, rest)))
}

func init() {
	defineDet(map[string]Det{
		"get_assoc/3": func(m *Machine, a []Term) bool {
			value, found := m.lookUp(a[1], a[0])
			return found && m.Unify(a[2], value)
		},
		"put_assoc/4": func(m *Machine, a []Term) bool {
			return m.Unify(a[3], m.inserted(a[1], node{key: a[0], value: a[2]}))
		},
		"del_assoc/4": func(m *Machine, a []Term) bool {
			value, found := m.lookUp(a[1], a[0])
			return found && m.Unify(a[2], value) && m.Unify(a[3], m.deleted(a[1], a[0]))
		},
		"assoc_to_list/2": func(m *Machine, a []Term) bool { return m.Unify(a[1], m.inOrder(a[0], atomNil)) },
	})
}
