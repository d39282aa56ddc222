% The shortest path by tabling, and a tabled count of routes.
:- table reaches/2.
:- table shortest(_, _, min).

reaches(A, B) :- move(A, B).
reaches(A, C) :- reaches(A, B), move(B, C).

shortest(A, A, 0-[A]).
shortest(A, C, Cost-[C|P]) :- shortest(A, B, Way), Way = Before-P, move(B, C, Step), Cost is Before + Step.

plan(S, G, Path) :-
    setof(T, reaches(S, T), Tiles), writeln(Tiles),
    shortest(S, G, Best), Best = _-Back, reverse(Back, Path).
