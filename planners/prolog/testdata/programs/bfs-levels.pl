% Breadth first, a whole level at a time, with ordered sets.
:- use_module(library(ordsets)).
:- use_module(library(lists), [member/2]).

plan(S, G, Path) :- levels([S], [S], G, [], Levels), descend(Levels, [G], Path).

levels(Level, _, G, Levels, Levels) :- ord_memberchk(G, Level), !.
levels(Level, Seen, G, Acc, Levels) :-
    print(Level), nl,
    setof(N, T^( member(T, Level), move(T, N) ), Around),
    ord_subtract(Around, Seen, Next),
    ord_union(Seen, Next, Seen1),
    levels(Next, Seen1, G, [Level|Acc], Levels).

descend([], Path, Path).
descend([Level|Levels], [T|Ts], Path) :- member(P, Level), move(P, T), !, descend(Levels, [P, T|Ts], Path).
