% The fewest moves within a budget, remembering each answer.
:- dynamic known/3.

plan(S, G, Path) :- within(S, G, 12, yes(Path)), flag(hits, Hits, Hits), format("~d hits~n", [Hits]).

within(G, G, _, yes([G])) :- !.
within(_, _, 0, no) :- !.
within(T, _, K, Answer) :- known(T, K, Known), !, flag(hits, H, H + 1), Answer = Known.
within(T, G, K, Answer) :-
    succ(J, K),
    findall(L-[T|P], ( move(T, N), within(N, G, J, yes(P)), length(P, L) ), Found),
    ( keysort(Found, [_-Best|_]) -> Result = yes(Best) ; Result = no ),
    assertz(known(T, K, Result)),
    Answer = Result.
