% Its append/3 and member/2 take their arguments in another order, and it has its own push/2 and insert/3.
% The library's predicates, which use the usual ones, must not notice.
append(Whole, Front, Back) :- foldl(cons, Front, [], R), foldl(cons, R, Back, Whole).
member([X|_], X).
member([_|T], X) :- member(T, X).
cons(X, T, [X|T]).
insert(X, Set, New) :- ord_add_element(Set, X, New).
push(X, [X]).
last(_, mine).

plan(S, G, Path) :-
    append(L, [1], [2]), union(L, [3], U), setof(K-V, member([b-1, a-2], K-V), Ps), last(U, Last),
    aggregate_all(max(X), member([1, 3], X), Max),
    print([L, U, Ps, Last, Max]), nl,
    push(S, Seen), go(S, G, Seen, Path).

go(G, G, _, [G]).
go(A, G, Seen, [A|P]) :- move(A, B), \+ member(Seen, B), insert(B, Seen, More), go(B, G, More, P).
