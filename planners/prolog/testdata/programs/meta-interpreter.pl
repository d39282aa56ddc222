% A small interpreter that limits the depth of a proof.
:- dynamic way/3.
way(G, G, [G]).
way(A, G, [A|P]) :- move(A, B), way(B, G, P).

plan(S, G, Path) :- numlist(1, 12, Depths), member(D, Depths), prove(way(S, G, Path), D), !, print(depth(D)), nl.

prove(true, _) :- !.
prove((A, B), D) :- !, prove(A, D), prove(B, D).
prove(Goal, _) :- Goal =.. [move|_], !, call(Goal).
prove(Goal, D) :- D > 0, E is D - 1, clause(Goal, Body), prove(Body, E).
