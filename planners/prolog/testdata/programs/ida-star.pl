% Iterative deepening A*. The next bound is kept in the database.
:- dynamic next_bound/1.

plan(S, G, Path) :- h(S, G, H), ida(S, G, H, Path).

ida(S, G, Bound, Path) :-
    retractall(next_bound(_)), asserta(next_bound(99999)),
    write(bound:Bound), nl,
    (   df([S], 0, G, Bound, Back) -> reverse(Back, Path)
    ;   next_bound(Next), Next < 99999, ida(S, G, Next, Path)
    ).

df([T|P], C, G, Bound, Path) :-
    h(T, G, H), F is C + H,
    (   F > Bound -> lower(F), fail
    ;   T = G -> Path = [T|P]
    ;   move(T, N, W), \+ member(N, P), C1 is C + W // 15994428, df([N, T|P], C1, G, Bound, Path)
    ).

lower(F) :- next_bound(B), B =< F, !.
lower(F) :- retract(next_bound(_)), !, asserta(next_bound(F)).
h(A, B, H) :- position(A, X, Y), position(B, U, V), H is max(abs(X - U), abs(Y - V)).
