% Finds every path, and reports on them in a table.
plan(S, G, Path) :-
    setof(Cost-P, path(S, G, [S], P, Cost), [_-Path|Others]),
    length(Others, N), format("~d other paths~n", N),
    findall(L-C, ( member(C-P, Others), length(P, L) ), Pairs),
    format("~w~t~8|~t~w~7+~t~w~10+~n", [tiles, paths, mean]),
    forall(bagof(C, member(L-C, Pairs), Cs), row(L, Cs)).

row(L, Cs) :- length(Cs, N), sum_list(Cs, Sum), Mean is Sum / N / 159944280,
    format("~d~t~8|~t~d~7+~t~3f~10+~n", [L, N, Mean]).

path(G, G, _, [G], 0).
path(A, G, Seen, [A|P], Cost) :-
    A \= G, move(A, B, C), \+ member(B, Seen), path(B, G, [B|Seen], P, Rest), Cost is C + Rest.
