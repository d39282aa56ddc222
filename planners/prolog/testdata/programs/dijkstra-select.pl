% Dijkstra's algorithm on a list of d(Cost, Tile, Path).
plan(S, G, Path) :- dijkstra([d(0, S, [S])], [], G, Back), reverse(Back, Path).

dijkstra(Open, Done, G, Path) :-
    min_member(d(C, T, P), Open),
    (   T =:= G
    ->  Path = P, msort(Done, Sorted), print(Sorted), nl
    ;   selectchk(d(C, T, P), Open, Rest),
        findall(N-W, ( move(T, N, W), \+ memberchk(N, Done) ), Edges),
        update(Edges, C, P, Rest, Open1),
        dijkstra(Open1, [T|Done], G, Path)
    ).

update([], _, _, Open, Open).
update([N-W|Edges], C, P, Open, Out) :-
    C1 is C + W,
    (   select(d(Old, N, _), Open, Without)
    ->  ( C1 < Old -> Open1 = [d(C1, N, [N|P])|Without] ; Open1 = Open )
    ;   Open1 = [d(C1, N, [N|P])|Open]
    ),
    update(Edges, C, P, Open1, Out).
