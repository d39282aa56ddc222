% Breadth first, with the list predicates written out as in a lecture.
member(X, [X|_]).
member(X, [_|T]) :- member(X, T).

append([], L, L).
append([H|T], L, [H|R]) :- append(T, L, R).

reverse([], []).
reverse([H|T], R) :- reverse(T, RT), append(RT, [H], R).

plan(Start, Goal, Path) :- breadth([[Start]], [Start], Goal, Back), reverse(Back, Path).

breadth([[Goal|Path]|_], _, Goal, [Goal|Path]).
breadth([[Tile|Path]|Paths], Visited, Goal, Solution) :-
    findall([Next, Tile|Path], (move(Tile, Next), \+ member(Next, Visited)), New),
    heads(New, Tiles),
    append(Tiles, Visited, Visited1),
    append(Paths, New, Paths1),
    breadth(Paths1, Visited1, Goal, Solution).

heads([], []).
heads([[H|_]|Ps], [H|Hs]) :- heads(Ps, Hs).
