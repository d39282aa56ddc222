% Keeps its right hand on the wall, and then cuts the loops out of its trail.
turn(right, n, e). turn(right, e, s). turn(right, s, w). turn(right, w, n).
turn(left, A, B) :- turn(right, B, A).
turn(ahead, A, A).
turn(back, A, C) :- turn(right, A, B), turn(right, B, C).

offset(n, (0, -1)). offset(e, (1, 0)). offset(s, (0, 1)). offset(w, (-1, 0)).

plan(S, G, Path) :- follow(S, s, G, Trail, Turns), msort(Turns, Sorted), clumped(Sorted, Counts),
    forall(member(T-N, Counts), ( upcase_atom(T, U), End is 6 + N, format('~w~t~6|~`*t~*|~n', [U, End]) )),
    shorten(Trail, Path).

follow(G, _, G, [G], []) :- !.
follow(T, Facing, G, [T|Trail], [Turn|Turns]) :-
    member(Turn, [right, ahead, left, back]), turn(Turn, Facing, Way), offset(Way, (DX, DY)),
    position(T, X, Y), plus(X, DX, NX), plus(Y, DY, NY),
    move(T, N), position(N, NX, NY), !,
    follow(N, Way, G, Trail, Turns).

shorten([], []).
shorten([T|Ts], Path) :- append(_, [T|Rest], Ts), !, shorten([T|Rest], Path).
shorten([T|Ts], [T|Path]) :- shorten(Ts, Path).
