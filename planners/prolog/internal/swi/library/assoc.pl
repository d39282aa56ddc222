% Association lists. assoc.go has the trees, and get_assoc/3, put_assoc/4, del_assoc/4 and assoc_to_list/2.

empty_assoc(t).
is_assoc(Tree) :- nonvar(Tree), ( Tree = t -> true ; Tree = t(_, _, _, _, _) ).
get_assoc(Key, Tree, Old, Changed, New) :- get_assoc(Key, Tree, Old), put_assoc(Key, Tree, New, Changed).
del_min_assoc(Tree, Key, Value, Rest) :- min_assoc(Tree, Key, Value), del_assoc(Key, Tree, _, Rest).
del_max_assoc(Tree, Key, Value, Rest) :- max_assoc(Tree, Key, Value), del_assoc(Key, Tree, _, Rest).
min_assoc(t(K, V, _, Left, _), Key, Value) :- ( Left == t -> Key-Value = K-V ; min_assoc(Left, Key, Value) ).
max_assoc(t(K, V, _, _, Right), Key, Value) :- ( Right == t -> Key-Value = K-V ; max_assoc(Right, Key, Value) ).

list_to_assoc(Pairs, Tree) :-
    sort(1, @<, Pairs, Distinct),
    ( same_length(Pairs, Distinct) -> true ; domain_error(unique_key_pairs, Pairs) ),
    foldl('$put_pair', Pairs, t, Tree).
ord_list_to_assoc(Pairs, Tree) :- list_to_assoc(Pairs, Tree).
'$put_pair'(Key-Value, Tree, Changed) :- put_assoc(Key, Tree, Value, Changed).

assoc_to_keys(Tree, Keys) :- assoc_to_list(Tree, Pairs), pairs_keys(Pairs, Keys).
assoc_to_values(Tree, Values) :- assoc_to_list(Tree, Pairs), pairs_values(Pairs, Values).
gen_assoc(Key, Tree, Value) :- assoc_to_list(Tree, Pairs), member(Key-Value, Pairs).
map_assoc(Goal, Tree) :- assoc_to_values(Tree, Values), maplist(Goal, Values).
map_assoc(_, t, t).
map_assoc(Goal, t(K, V, Height, Left, Right), t(K, NewV, Height, NewLeft, NewRight)) :-
    map_assoc(Goal, Left, NewLeft),
    call(Goal, V, NewV),
    map_assoc(Goal, Right, NewRight).

% The predicates of library(rbtrees), on the same trees.
rb_new(t).
rb_empty(t).
rb_lookup(Key, Value, Tree) :- get_assoc(Key, Tree, Value).
rb_in(Key, Value, Tree) :- gen_assoc(Key, Tree, Value).
rb_insert(Tree, Key, Value, Changed) :- put_assoc(Key, Tree, Value, Changed).
rb_insert_new(Tree, Key, Value, Changed) :- \+ get_assoc(Key, Tree, _), put_assoc(Key, Tree, Value, Changed).
rb_update(Tree, Key, New, Changed) :- get_assoc(Key, Tree, _, Changed, New).
rb_update(Tree, Key, Old, New, Changed) :- get_assoc(Key, Tree, Old, Changed, New).
rb_delete(Tree, Key, Rest) :- del_assoc(Key, Tree, _, Rest).
rb_delete(Tree, Key, Value, Rest) :- del_assoc(Key, Tree, Value, Rest).
rb_min(Tree, Key, Value) :- min_assoc(Tree, Key, Value).
rb_max(Tree, Key, Value) :- max_assoc(Tree, Key, Value).
rb_del_min(Tree, Key, Value, Rest) :- del_min_assoc(Tree, Key, Value, Rest).
rb_del_max(Tree, Key, Value, Rest) :- del_max_assoc(Tree, Key, Value, Rest).
rb_keys(Tree, Keys) :- assoc_to_keys(Tree, Keys).
rb_visit(Tree, Pairs) :- assoc_to_list(Tree, Pairs).
rb_size(Tree, Size) :- assoc_to_list(Tree, Pairs), length(Pairs, Size).
list_to_rbtree(Pairs, Tree) :- list_to_assoc(Pairs, Tree).
ord_list_to_rbtree(Pairs, Tree) :- list_to_assoc(Pairs, Tree).
