% Counts expansions in a term that it changes in place.
plan(S, G, Path) :-
    Stats = stats(0, 0),
    once(dfs(S, G, [S], Stats, Path)),
    Stats = stats(Tried, Kept),
    format("tried ~d, kept ~d~n", [Tried, Kept]).

dfs(G, G, _, _, [G]).
dfs(T, G, Seen, Stats, [T|P]) :-
    move(T, N),
    arg(1, Stats, Tried), Tried1 is Tried + 1, nb_setarg(1, Stats, Tried1),
    \+ memberchk(N, Seen),
    arg(2, Stats, Kept), Kept1 is Kept + 1, setarg(2, Stats, Kept1),
    dfs(N, G, [N|Seen], Stats, P).
