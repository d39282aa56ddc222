% Every cut here is inside a branch, and the answers depend on its cutting the clause.
plan(S, G, Path) :-
    findall(N, first_step(S, N), Steps), writeln(Steps),
    findall(K, ( member(T, [0, 2, 12]), kind(T, K) ), Kinds), writeln(Kinds),
    go(S, G, [S], Path).

first_step(S, N) :- move(S, N), ( N > S, ! ; fail ).

kind(T, K) :- position(T, X, Y), ( X =:= 0 -> ( Y =:= 0 -> !, K = corner ; K = side ) ; fail ).
kind(_, any).

go(T, G, Seen, [T|Path]) :-
    (   T == G -> !, Path = []
    ;   ( move(T, N), \+ memberchk(N, Seen) *-> go(N, G, [N|Seen], Path) ; write(dead_end(T)), nl, !, fail )
    ).
go(T, _, _, _) :- write(gave_up(T)), nl, fail.
