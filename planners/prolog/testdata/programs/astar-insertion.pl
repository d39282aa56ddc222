/* A* with an open list kept in order by insertion.
   Uses no library predicate. */
plan(S, G, Path) :- solve([node(S, [], 0, 0)], [], G, Back), rev(Back, [], Path).

solve([node(G, P, _, _)|_], _, G, [G|P]) :- !.
solve([node(T, _, _, _)|Open], Closed, G, Path) :- in(T, Closed), !, solve(Open, Closed, G, Path).
solve([node(T, P, C, _)|Open], Closed, G, Path) :-
    findall(node(N, [T|P], C1, F), (move(T, N, Step), C1 is C + Step, estimate(N, G, H), F is C1 + H), Children),
    insert_all(Children, Open, Open1),
    solve(Open1, [T|Closed], G, Path).

insert_all([], Open, Open).
insert_all([N|Ns], Open, Out) :- put_in(N, Open, Open1), insert_all(Ns, Open1, Out).

put_in(N, [], [N]).
put_in(N, [M|Ms], [N, M|Ms]) :- better(N, M), !.
put_in(N, [M|Ms], [M|Out]) :- put_in(N, Ms, Out).

better(node(_, _, _, F1), node(_, _, _, F2)) :- F1 < F2.
estimate(A, B, H) :- position(A, X, Y), position(B, U, V), H is sqrt((X-U)**2 + (Y-V)**2) * 1.5e7.
in(X, [X|_]).
in(X, [_|T]) :- in(X, T).
rev([], A, A).
rev([H|T], A, R) :- rev(T, [H|A], R).
