plan(Start, Goal, Path) :-
    between(0, inf, Limit),
    format("Depth ~w?~n", Limit),
    limited(Start, Goal, Limit, [Start], Path), !.

limited(Goal, Goal, _, _, [Goal]).
limited(Tile, Goal, Limit, Seen, [Tile|Path]) :-
    Limit > 0, Less is Limit - 1,
    move(Tile, Next), \+ memberchk(Next, Seen),
    limited(Next, Goal, Less, [Next|Seen], Path).
