% Depth first, marking tiles in the database, and indenting by depth.
:- dynamic visited/1.

plan(Start, Goal, Path) :- retractall(visited(_)), dfs(Start, Goal, 0, Path).

dfs(Goal, Goal, Depth, [Goal]) :- !, tab(Depth), write('Goal?! Yes.'), nl.
dfs(Tile, Goal, Depth, [Tile|Path]) :-
    asserta(visited(Tile)),
    tab(Depth), write(Tile), nl,
    move(Tile, Next),
    \+ visited(Next),
    Deeper is Depth + 1,
    dfs(Next, Goal, Deeper, Path).
