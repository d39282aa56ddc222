% Tabling in each direction: right recursion round circles, mutual recursion, a lattice, and plain remembering.
:- table steps(_, _, min), even/2, odd/2.
:- table best(_, _, lattice(shorter/3)).
:- table fib/2.

steps(G, G, 0).
steps(A, G, N) :- move(A, B), steps(B, G, M), N is M + 1.

even(A, A).
even(A, C) :- move(A, B), odd(B, C).
odd(A, C) :- move(A, B), even(B, C).

best(G, G, [G]).
best(A, G, [A|P]) :- move(A, B), best(B, G, P).
shorter(P, Q, R) :- length(P, M), length(Q, N), ( M-P @=< N-Q -> R = P ; R = Q ).

fib(N, N) :- N < 2, !.
fib(N, F) :- A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.

plan(S, G, Path) :-
    findall(N, ( between(0, 23, T), steps(T, G, N) ), Ns), writeln(Ns),
    setof(T, odd(S, T), Odd), setof(T, even(G, T), Even), writeln(Odd-Even),
    fib(150, F), writeln(F),
    best(S, G, Path).
