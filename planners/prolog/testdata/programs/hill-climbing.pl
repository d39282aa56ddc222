% Always steps to the neighbour from which the rest is cheapest.
:- use_module(library(aggregate)).

plan(G, G, [G]) :- !.
plan(S, G, [S|Path]) :-
    aggregate_all(min(Total, N), ( move(S, N, C), distance(N, D), Total is C + D ), min(Best, Next)),
    aggregate_all(bag(M), move(S, M), Options),
    Seconds is round(Best / 15994428) / 10,
    format("~w -> ~w of ~w (~w left)~n", [S, Next, Options, Seconds]),
    plan(Next, G, Path).
