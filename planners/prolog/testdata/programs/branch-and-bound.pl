% Depth first over all paths, with the best so far in a global variable.
plan(S, G, Path) :-
    nb_setval(bound, inf), nb_setval(best, []),
    ( dfs(S, G, [S], 0), fail ; nb_getval(best, Back) ),
    reverse(Back, Path).

dfs(G, G, Path, Cost) :- !, nb_setval(bound, Cost), nb_setval(best, Path), format("better: ~3e~n", [Cost]).
dfs(T, G, Path, Cost) :-
    move(T, N, C),
    not(member(N, Path)),
    Cost1 is Cost + C,
    nb_getval(bound, Bound),
    Cost1 < Bound,
    dfs(N, G, [N|Path], Cost1).
