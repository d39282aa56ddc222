% Defines its own length/2, sum_list/2, last/2 and between/3, as the exercises asked.
length([], 0).
length([_|T], N) :- length(T, M), N is M + 1.
sum_list([], 0).
sum_list([H|T], S) :- sum_list(T, R), S is H + R.
last([X], X) :- !.
last([_|T], X) :- last(T, X).
between(L, H, L) :- L =< H.
between(L, H, X) :- L < H, M is L + 1, between(M, H, X).
not(P) :- call(P), !, fail.
not(_).
writeln(X) :- write('> '), write(X), nl.

plan(S, G, Path) :-
    between(1, 20, N), length(Path, N), Path = [S|_], legal(Path), last(Path, G), !,
    sum_list(Path, Sum), writeln(sum = Sum), writeln(-(N)), writeln(1 - -1), writeln(- a * (b, c)).

legal([_]).
legal([A, B|T]) :- move(A, B), not(A = B), legal([B|T]).
