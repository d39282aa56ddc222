% Grows a tree from each end in turn, until they touch.
plan(S, G, Path) :- grow([[S]], [[G]], forward, Path).

grow(Mine, Theirs, Way, Path) :-
    member([T|A], Mine), member([T|B], Theirs), !,
    format("met at ~w going ~a~n", [T, Way]),
    ( Way = forward -> join(A, T, B, Path) ; join(B, T, A, Path) ).
grow(Mine, Theirs, Way, Path) :-
    findall([N, T|P], ( member([T|P], Mine), move(T, N), \+ memberchk(N, P) ), Longer),
    sort(1, @<, Longer, Distinct),
    other(Way, Other),
    grow(Theirs, Distinct, Other, Path).

other(forward, backward).
other(backward, forward).
join(A, T, B, Path) :- reverse(A, Front), flatten([Front, T, B], Path).
