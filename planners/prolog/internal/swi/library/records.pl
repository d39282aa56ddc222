% The recorded database, kept as dynamic facts '$record'(Key, Term, Reference).

recorda(Key, Term) :- recorda(Key, Term, _).
recordz(Key, Term) :- recordz(Key, Term, _).
recorded(Key, Term) :- recorded(Key, Term, _).
recorda(Key, Term, Reference) :- gensym('$reference', Reference), asserta('$record'(Key, Term, Reference)).
recordz(Key, Term, Reference) :- gensym('$reference', Reference), assertz('$record'(Key, Term, Reference)).
recorded(Key, Term, Reference) :- clause('$record'(Key, Term, Reference), true).
erase(Reference) :- must_be(atom, Reference), once(retract('$record'(_, _, Reference))).
