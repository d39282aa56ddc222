:- module(planner, [plan/3]).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- set_prolog_flag(double_quotes, codes).
:- initialization(hello).
:- writeln(loading).

hello :- greeting(G), print(G), nl.
greeting("hi").

plan(S, G, Path) :- planner:nearest_first(S, G, [S], Back), lists:reverse(Back, Path).

nearest_first(G, G, Path, Path).
nearest_first(T, G, Seen, Path) :-
    findall(D-N, ( move(T, N), distance(N, D) ), Pairs),
    msort(Pairs, Sorted), pairs_values(Sorted, Tiles),
    member(Next, Tiles), \+ memberchk(Next, Seen),
    nearest_first(Next, G, [Next|Seen], Path).
