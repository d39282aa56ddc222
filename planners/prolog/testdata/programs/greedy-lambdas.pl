:- use_module(library(apply)).
:- use_module(library(yall)).

% Greedy best-first search, written with lambdas.
plan(Start, Goal, Path) :- greedy([0-[Start]], [Start], Goal, Back), foldl([X, T, [X|T]]>>true, Back, [], Path).

greedy([_-[Goal|P]|_], _, Goal, [Goal|P]) :- !.
greedy([_-[Tile|P]|Open], Seen, Goal, Path) :-
    findall(N, move(Tile, N), All),
    partition({Seen}/[N]>>memberchk(N, Seen), All, Old, New),
    format("~w: old ~w, new ~w~n", [Tile, Old, New]),
    maplist({Goal, Tile, P}/[M, H-[M, Tile|P]]>>manhattan(M, Goal, H), New, Children),
    append([Children, Open], Unsorted),
    sort(1, @=<, Unsorted, Sorted),
    append(New, Seen, Seen1),
    greedy(Sorted, Seen1, Goal, Path).

manhattan(A, B, D) :- maplist([T, X-Y]>>position(T, X, Y), [A, B], [AX-AY, BX-BY]), D is abs(AX-BX) + abs(AY-BY).
