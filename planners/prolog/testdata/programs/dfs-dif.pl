% A pure program: no cut, and dif/2 in place of negation.
plan(S, G, [S|Path]) :- path(S, G, [S], Path).

path(G, G, _, []).
path(A, G, Seen, [B|Path]) :-
    dif(A, G),
    maplist(dif(B), Seen),
    move(A, B),
    path(B, G, [B|Seen], Path).
