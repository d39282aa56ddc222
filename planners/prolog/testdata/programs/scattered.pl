% The clauses of step/3 and plan/3 are not together, and only one of them says so.
:- discontiguous step/3.

step(east, A, B) :- move(A, B), B =:= A + 1.
plan(G, G, [G]).
name_of(east, 'E').
step(south, A, B) :- move(A, B), B > A + 1.
name_of(south, 'S').
step(north, A, B) :- move(A, B), B < A - 1.
name_of(north, 'N').

plan(S, G, Path) :-
    steps(S, G, [S], Ways, Path),
    maplist(name_of, Ways, Names), atomic_list_concat(Names, -, Text), writeq(Text), nl.

steps(G, G, _, [], [G]).
steps(A, G, Seen, [W|Ws], [A|P]) :- step(W, A, B), \+ member(B, Seen), steps(B, G, [B|Seen], Ws, P).
