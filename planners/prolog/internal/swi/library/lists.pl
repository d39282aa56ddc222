% Lists, pairs and ordered sets. Where the list is whole, several of these leave the work to lists.go.

append(Front, Back, List) :- is_list(Front), !, '$append'(Front, Back, List).
append(Front, Back, List) :- '$split'(Front, Back, List).
'$split'([], List, List).
'$split'([X|Front], Back, [X|List]) :- '$split'(Front, Back, List).

append(Lists, List) :- must_be(list, Lists), '$concatenate'(Lists, List).
'$concatenate'([], []).
'$concatenate'([Front|Lists], List) :- append(Front, Back, List), '$concatenate'(Lists, Back).

prefix(Front, List) :- append(Front, _, List).
nextto(X, Y, List) :- append(_, [X, Y|_], List).
same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).
proper_length(List, N) :- is_list(List), length(List, N).

reverse(List, Reversed) :- is_list(List), !, '$reverse'(List, Reversed).
reverse(List, Reversed) :- same_length(List, Reversed), '$reverse'(List, Reversed).

last([X|Xs], Last) :- '$last'(Xs, X, Last).
'$last'([], Last, Last).
'$last'([X|Xs], _, Last) :- '$last'(Xs, X, Last).

nth0(I, List, X) :- '$place'(0, I, List, X).
nth1(I, List, X) :- '$place'(1, I, List, X).
'$place'(First, I, List, X) :- is_list(List), !, '$index'(I), '$nth'(First, I, List, X).
'$place'(First, I, List, X) :- '$place'(First, I, List, X, _).
'$index'(I) :- ( var(I) -> true ; must_be(nonneg, I) ).

nth0(I, List, X, Rest) :- '$place'(0, I, List, X, Rest).
nth1(I, List, X, Rest) :- '$place'(1, I, List, X, Rest).
'$place'(First, I, List, X, Rest) :-
    '$index'(I),
    ( var(I) -> true ; Skipped is I - First, Skipped >= 0, length(Front, Skipped) ),
    '$around'(Front, X, List, Rest),
    length(Front, N),
    I is First + N.
'$around'([], X, [X|Rest], Rest).
'$around'([Y|Front], X, [Y|List], [Y|Rest]) :- '$around'(Front, X, List, Rest).

select(X, List, Rest) :- is_list(List), !, '$select'(X, List, Rest).
select(X, List, Rest) :- '$around'(_, X, List, Rest).
selectchk(X, List, Rest) :- select(X, List, Found), !, Rest = Found.
select(X, [X|Rest], Y, [Y|Rest]).
select(X, [Z|Xs], Y, [Z|Ys]) :- select(X, Xs, Y, Ys).
selectchk(X, Xs, Y, Ys) :- select(X, Xs, Y, Ys), !.

permutation(Xs, Ys) :- same_length(Xs, Ys), '$permute'(Xs, Ys).
'$permute'([], []).
'$permute'([X|Xs], [Y|Ys]) :- select(Y, [X|Xs], Rest), '$permute'(Rest, Ys).

delete(List, X, Rest) :- '$delete'(List, X, Rest).
subtract([], _, []).
subtract([X|Xs], Ys, Left) :- ( memberchk(X, Ys) -> Left = Rest ; Left = [X|Rest] ), subtract(Xs, Ys, Rest).
intersection([], _, []).
intersection([X|Xs], Ys, Both) :- ( memberchk(X, Ys) -> Both = [X|Rest] ; Both = Rest ), intersection(Xs, Ys, Rest).
union(Xs, Ys, Union) :- subtract(Xs, Ys, New), append(New, Ys, Union).
subset([], _).
subset([X|Xs], Ys) :- memberchk(X, Ys), subset(Xs, Ys).
is_set(List) :- is_list(List), sort(List, Set), same_length(List, Set).

flatten(Nested, Flat) :- '$flatten'(Nested, [], Items), Flat = Items.
'$flatten'(X, Rest, [X|Rest]) :- var(X), !.
'$flatten'([], Rest, Rest) :- !.
'$flatten'([X|Xs], Rest, Flat) :- !, '$flatten'(Xs, Rest, Back), '$flatten'(X, Back, Flat).
'$flatten'(X, Rest, [X|Rest]).

clumped([], []).
clumped([X|Xs], [X-Count|Counts]) :- '$run'(Xs, X, 1, Count, Rest), clumped(Rest, Counts).
'$run'([Y|Ys], X, N, Count, Rest) :- Y == X, !, Next is N + 1, '$run'(Ys, X, Next, Count, Rest).
'$run'(Rest, _, Count, Count, Rest).

sum_list(Xs, Sum) :- '$sum'(Xs, 0, Sum).
sumlist(Xs, Sum) :- sum_list(Xs, Sum).
'$sum'([], Sum, Sum).
'$sum'([X|Xs], Before, Sum) :- After is Before + X, '$sum'(Xs, After, Sum).
max_list([X|Xs], Max) :- '$max'(Xs, X, Max).
'$max'([], Max, Max).
'$max'([X|Xs], Before, Max) :- After is max(Before, X), '$max'(Xs, After, Max).
min_list([X|Xs], Min) :- '$min'(Xs, X, Min).
'$min'([], Min, Min).
'$min'([X|Xs], Before, Min) :- After is min(Before, X), '$min'(Xs, After, Min).

max_member(Max, List) :- max_member(@=<, Max, List).
min_member(Min, List) :- min_member(@=<, Min, List).
max_member(AtMost, Max, [X|Xs]) :- foldl('$greater'(AtMost), Xs, X, Max).
min_member(AtMost, Min, [X|Xs]) :- foldl('$lesser'(AtMost), Xs, X, Min).
'$greater'(AtMost, X, Best, Next) :- ( call(AtMost, X, Best) -> Next = Best ; Next = X ).
'$lesser'(AtMost, X, Best, Next) :- ( call(AtMost, Best, X) -> Next = Best ; Next = X ).

pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- pairs_keys_values(Pairs, Keys, Values).
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :- pairs_keys(Pairs, Keys).
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :- pairs_values(Pairs, Values).
transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Flipped, Values, Keys),
    keysort(Flipped, Transposed).
map_list_to_pairs(KeyOf, Values, Pairs) :- maplist(KeyOf, Values, Keys), pairs_keys_values(Pairs, Keys, Values).
group_pairs_by_key(Pairs, Groups) :- '$groups'(Pairs, Groups).

list_to_ord_set(List, Set) :- sort(List, Set).
is_ordset(Set) :- is_list(Set), sort(Set, Sorted), Sorted == Set.
ord_empty([]).
ord_add_element(Set, X, Added) :- ord_union(Set, [X], Added).
ord_insert(Set, X, Added) :- ord_union(Set, [X], Added).
ord_del_element(Set, X, Rest) :- ord_subtract(Set, [X], Rest).
ord_selectchk(X, Set, Rest) :- ord_memberchk(X, Set), ord_del_element(Set, X, Rest).
ord_subset(Part, Set) :- ord_subtract(Part, Set, []).
ord_disjoint(A, B) :- ord_intersection(A, B, []).
ord_intersect(A, B) :- \+ ord_disjoint(A, B).
ord_intersect(A, B, Both) :- ord_intersection(A, B, Both).
ord_seteq(A, B) :- A == B.
ord_union(Sets, Union) :- append(Sets, All), sort(All, Union).
ord_union(A, B, Union, New) :- ord_union(A, B, Union), ord_subtract(B, A, New).
