% Uniform-cost search with Pathlab's heap, counting with a backtrackable and a plain global.
plan(S, G, Path) :-
    nb_setval(taken, 0), b_setval(last, none),
    insert(0, S-0, none),
    take_best(T-C, From), visit(T, From),
    nb_getval(taken, N), M is N + 1, nb_setval(taken, M),
    b_getval(last, Last), b_setval(last, T),
    (   T == G -> !
    ;   move(T, Next, W), C1 is C + W, insert(C1, Next-C1, T), fail
    ),
    format("~w taken, last ~w~n", [M, Last]),
    route(G, Path).
