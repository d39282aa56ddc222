% Association lists, as AVL trees. A tree is t if it is empty, and otherwise t(Key, Value, Height, Left, Right).

empty_assoc(t).
is_assoc(Tree) :- nonvar(Tree), ( Tree = t -> true ; Tree = t(_, _, _, _, _) ).
'$tree'(Tree) :- ( is_assoc(Tree) -> true ; must_be(nonvar, Tree), type_error(assoc, Tree) ).

get_assoc(Key, Tree, Value) :- '$tree'(Tree), '$get'(Tree, Key, Value).
'$get'(t(K, V, _, Left, Right), Key, Value) :-
    (   Key @< K -> '$get'(Left, Key, Value)
    ;   Key @> K -> '$get'(Right, Key, Value)
    ;   Value = V
    ).
get_assoc(Key, Tree, Old, Changed, New) :- get_assoc(Key, Tree, Old), put_assoc(Key, Tree, New, Changed).

put_assoc(Key, Tree, Value, Changed) :- '$tree'(Tree), '$put'(Tree, Key, Value, Changed).
'$put'(t, Key, Value, t(Key, Value, 1, t, t)).
'$put'(t(K, V, Height, Left, Right), Key, Value, Tree) :-
    (   Key @< K -> '$put'(Left, Key, Value, New), '$balance'(K, V, New, Right, Tree)
    ;   Key @> K -> '$put'(Right, Key, Value, New), '$balance'(K, V, Left, New, Tree)
    ;   Tree = t(K, Value, Height, Left, Right)
    ).

del_assoc(Key, t(K, V, _, Left, Right), Value, Tree) :-
    (   Key @< K -> del_assoc(Key, Left, Value, New), '$balance'(K, V, New, Right, Tree)
    ;   Key @> K -> del_assoc(Key, Right, Value, New), '$balance'(K, V, Left, New, Tree)
    ;   Value = V,
        ( del_min_assoc(Right, NextK, NextV, New) -> '$balance'(NextK, NextV, Left, New, Tree) ; Tree = Left )
    ).
del_min_assoc(Tree, Key, Value, Rest) :- min_assoc(Tree, Key, Value), '$del_min'(Tree, Rest).
'$del_min'(t(_, _, _, t, Right), Right) :- !.
'$del_min'(t(K, V, _, Left, Right), Tree) :- '$del_min'(Left, New), '$balance'(K, V, New, Right, Tree).
del_max_assoc(Tree, Key, Value, Rest) :- max_assoc(Tree, Key, Value), del_assoc(Key, Tree, _, Rest).
min_assoc(t(K, V, _, Left, _), Key, Value) :- ( Left == t -> Key-Value = K-V ; min_assoc(Left, Key, Value) ).
max_assoc(t(K, V, _, _, Right), Key, Value) :- ( Right == t -> Key-Value = K-V ; max_assoc(Right, Key, Value) ).

% Joins two trees under a key, with a rotation if their heights differ by two.
'$balance'(K, V, Left, Right, Tree) :-
    ( Left = t(_, _, L, _, _) -> true ; L = 0 ),
    ( Right = t(_, _, R, _, _) -> true ; R = 0 ),
    (   L > R + 1 -> '$rotate_right'(K, V, Left, Right, Tree)
    ;   R > L + 1 -> '$rotate_left'(K, V, Left, Right, Tree)
    ;   Height is max(L, R) + 1, Tree = t(K, V, Height, Left, Right)
    ).
'$rotate_right'(K, V, t(LK, LV, _, Outer, Inner), Right, Tree) :-
    (   '$taller'(Inner, Outer)
    ->  Inner = t(IK, IV, _, A, B),
        '$balance'(LK, LV, Outer, A, NewLeft),
        '$balance'(K, V, B, Right, NewRight),
        '$balance'(IK, IV, NewLeft, NewRight, Tree)
    ;   '$balance'(K, V, Inner, Right, NewRight),
        '$balance'(LK, LV, Outer, NewRight, Tree)
    ).
'$rotate_left'(K, V, Left, t(RK, RV, _, Inner, Outer), Tree) :-
    (   '$taller'(Inner, Outer)
    ->  Inner = t(IK, IV, _, A, B),
        '$balance'(K, V, Left, A, NewLeft),
        '$balance'(RK, RV, B, Outer, NewRight),
        '$balance'(IK, IV, NewLeft, NewRight, Tree)
    ;   '$balance'(K, V, Left, Inner, NewLeft),
        '$balance'(RK, RV, NewLeft, Outer, Tree)
    ).
'$taller'(t(_, _, Height, _, _), Other) :- ( Other = t(_, _, Less, _, _) -> Height > Less ; true ).

list_to_assoc(Pairs, Tree) :-
    sort(1, @<, Pairs, Distinct),
    ( same_length(Pairs, Distinct) -> true ; domain_error(unique_key_pairs, Pairs) ),
    foldl('$put_pair', Pairs, t, Tree).
ord_list_to_assoc(Pairs, Tree) :- list_to_assoc(Pairs, Tree).
'$put_pair'(Key-Value, Tree, Changed) :- '$put'(Tree, Key, Value, Changed).

assoc_to_list(Tree, Pairs) :- '$tree'(Tree), '$in_order'(Tree, [], Pairs).
'$in_order'(t, Pairs, Pairs).
'$in_order'(t(K, V, _, Left, Right), Rest, Pairs) :-
    '$in_order'(Right, Rest, Back),
    '$in_order'(Left, [K-V|Back], Pairs).
assoc_to_keys(Tree, Keys) :- assoc_to_list(Tree, Pairs), pairs_keys(Pairs, Keys).
assoc_to_values(Tree, Values) :- assoc_to_list(Tree, Pairs), pairs_values(Pairs, Values).
gen_assoc(Key, Tree, Value) :- assoc_to_list(Tree, Pairs), member(Key-Value, Pairs).
map_assoc(Goal, Tree) :- assoc_to_values(Tree, Values), maplist(Goal, Values).
map_assoc(_, t, t).
map_assoc(Goal, t(K, V, Height, Left, Right), t(K, NewV, Height, NewLeft, NewRight)) :-
    map_assoc(Goal, Left, NewLeft),
    call(Goal, V, NewV),
    map_assoc(Goal, Right, NewRight).
