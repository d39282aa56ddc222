% Relaxes every edge until nothing changes.
:- dynamic dist/2, prev/2, changed/0.

plan(S, G, Path) :-
    reach([S], [S], Tiles),
    forall(member(T, Tiles), assertz(dist(T, inf))),
    set(S, 0, none),
    rounds(1),
    walk_back(G, [], Path).

reach([], Tiles, Tiles).
reach([T|Ts], Seen, Tiles) :-
    findall(N, move(T, N), Ns), subtract(Ns, Seen, New), union(New, Seen, Seen1), append(Ts, New, Todo),
    reach(Todo, Seen1, Tiles).

set(T, D, P) :- retractall(dist(T, _)), retractall(prev(T, _)), assert(dist(T, D)), assert(prev(T, P)).

rounds(N) :-
    retractall(changed),
    (   dist(A, DA), DA \== inf, move(A, B, C), dist(B, DB), D is DA + C, D < DB,
        set(B, D, A), assert(changed), fail
    ;   true
    ),
    ( changed -> M is N + 1, rounds(M) ; write(rounds = N), nl ).

walk_back(none, P, P) :- !.
walk_back(T, Acc, P) :- prev(T, Q), walk_back(Q, [T|Acc], P).
