% Priority queues, as pairing heaps. A heap is heap(Tree, Size), and a tree is nil or t(Item, Priority, Subtrees).

empty_heap(heap(nil, 0)).
singleton_heap(heap(t(Item, Priority, []), 1), Priority, Item).
is_heap(Heap) :- nonvar(Heap), Heap = heap(_, _).
heap_size(heap(_, Size), Size).
min_of_heap(heap(t(Item, Priority, _), _), Priority, Item).

add_to_heap(Heap, Priority, Item, Larger) :- merge_heaps(Heap, heap(t(Item, Priority, []), 1), Larger).
merge_heaps(heap(A, M), heap(B, N), heap(Tree, Size)) :- '$link'(A, B, Tree), Size is M + N.
get_from_heap(heap(t(Item, Priority, Subtrees), Size), Priority, Item, heap(Tree, Smaller)) :-
    '$link_in_pairs'(Subtrees, Tree),
    Smaller is Size - 1.

% The tree with the lesser priority adopts the other. The second wins a tie, so the newest of equal items comes first.
'$link'(A, B, Tree) :-
    (   A = t(ItemA, PriorityA, UnderA), B = t(ItemB, PriorityB, UnderB)
    ->  ( PriorityA @< PriorityB -> Tree = t(ItemA, PriorityA, [B|UnderA]) ; Tree = t(ItemB, PriorityB, [A|UnderB]) )
    ;   A == nil
    ->  Tree = B
    ;   Tree = A
    ).
'$link_in_pairs'([A, B|Trees], Tree) :-
    !,
    '$link'(A, B, Pair),
    '$link_in_pairs'(Trees, Rest),
    '$link'(Pair, Rest, Tree).
'$link_in_pairs'([Tree], Tree) :- !.
'$link_in_pairs'([], nil).

delete_from_heap(Heap, Priority, Item, Smaller) :- get_from_heap(Heap, Priority, Item, Smaller), !.
delete_from_heap(Heap, Priority, Item, Smaller) :-
    get_from_heap(Heap, OtherPriority, Other, Rest),
    delete_from_heap(Rest, Priority, Item, Without),
    add_to_heap(Without, OtherPriority, Other, Smaller).

list_to_heap(Pairs, Heap) :- foldl('$add_pair', Pairs, heap(nil, 0), Heap).
'$add_pair'(Priority-Item, Heap, Larger) :- add_to_heap(Heap, Priority, Item, Larger).
heap_to_list(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Item, Smaller)
    ->  Pairs = [Priority-Item|Rest], heap_to_list(Smaller, Rest)
    ;   Pairs = []
    ).
