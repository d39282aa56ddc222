% Relations between numbers, and random choices.

succ(A, B) :- nonvar(A), !, '$natural'(A), B is A + 1.
succ(A, B) :- '$natural'(B), B > 0, A is B - 1.
'$natural'(N) :- must_be(integer, N), ( N >= 0 -> true ; type_error(not_less_than_zero, N) ).

% The natural number before another, where that before zero is zero.
succ_or_zero(N, Before) :- Before is max(0, N - 1).

plus(A, B, Sum) :- var(A), !, A is Sum - B.
plus(A, B, Sum) :- var(B), !, B is Sum - A.
plus(A, B, Sum) :- Sum is A + B.
abs(X, Y) :- Y is abs(X).
truncate(X, Y) :- Y is truncate(X).
divmod(A, B, Quotient, Remainder) :- Quotient is A div B, Remainder is A mod B.

set_random(Option) :- ( Option = seed(Seed), integer(Seed) -> '$seed'(Seed) ; true ).
random(X) :- X is random_float.
random(Low, High, X) :- integer(Low), integer(High), !, X is Low + random(High - Low).
random(Low, High, X) :- X is Low + (High - Low) * random_float.
random_between(Low, High, X) :- Low =< High, X is Low + random(High - Low + 1).
maybe :- maybe(0.5).
maybe(Chance) :- random_float < Chance.
random_member(X, List) :- random_select(X, List, _).
random_select(X, List, Rest) :- length(List, N), random_between(1, N, I), nth1(I, List, X, Rest).
randseq(Count, Most, List) :-
    numlist(1, Most, All), random_permutation(All, Shuffled), length(List, Count), prefix(List, Shuffled).
randset(Count, Most, Set) :- randseq(Count, Most, List), sort(List, Set).
random_permutation(List, Shuffled) :-
    '$random_keys'(List, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Shuffled).
'$random_keys'([], []).
'$random_keys'([X|Xs], [Key-X|Keyed]) :- Key is random_float, '$random_keys'(Xs, Keyed).
