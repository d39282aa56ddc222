% A* with the best costs in an association list and the open list in a heap.
:- use_module(library(assoc)).
:- use_module(library(heaps)).

plan(Start, Goal, Path) :-
    singleton_heap(Open, 0, 0-[Start]),
    list_to_assoc([Start-0], Best),
    astar(Open, Best, Goal, Cost-Reversed),
    format("cost ~D~n", [Cost]),
    reverse(Reversed, Path).

astar(Open, Best, Goal, Result) :-
    get_from_heap(Open, _, G-[Tile|Rest], Open1),
    (   Tile == Goal
    ->  Result = G-[Tile|Rest]
    ;   findall(Next-Cost, move(Tile, Next, Cost), Moves),
        foldl(relax(G, [Tile|Rest], Goal), Moves, Open1-Best, Open2-Best2),
        astar(Open2, Best2, Goal, Result)
    ).

relax(G, Path, Goal, Next-Cost, Open0-Best0, Open-Best) :-
    G1 is G + Cost,
    (   get_assoc(Next, Best0, Old), Old =< G1
    ->  Open = Open0, Best = Best0
    ;   put_assoc(Next, Best0, G1, Best),
        h(Next, Goal, H),
        F is G1 + H,
        add_to_heap(Open0, F, G1-[Next|Path], Open)
    ).

h(A, B, H) :- position(A, X1, Y1), position(B, X2, Y2), H is 15994428 * (abs(X1 - X2) + abs(Y1 - Y2)).
