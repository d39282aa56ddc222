% A* that sorts the whole open list again after each expansion.
plan(Start, Goal, Path) :- search([s(0, 0, [Start])], [], Goal, Back), reverse(Back, Path).

search([s(_, G, [Goal|Rest])|Open], Closed, Goal, [Goal|Rest]) :- !,
    length(Open, O), length(Closed, C),
    format("g = ~2f, ~d open, ~d closed~n", [G / 159944280, O, C]).
search([s(_, G, [Here|Rest])|Open], Closed, Goal, Path) :-
    findall(s(F, G1, [Next, Here|Rest]),
            ( move(Here, Next, C), \+ memberchk(Next, Closed), G1 is G + C, distance(Next, D), F is G1 + D // 2 ),
            New),
    exclude(ends_at(Here), Open, Others),
    append(New, Others, All),
    predsort(by_f, All, Sorted),
    search(Sorted, [Here|Closed], Goal, Path).

ends_at(Tile, s(_, _, [Tile|_])).
by_f(Order, s(F1, _, _), s(F2, _, _)) :- ( F1 =< F2 -> Order = < ; Order = > ).
