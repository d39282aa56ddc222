% The queue is a difference list, so adding to it takes constant time.
plan(S, G, Path) :- bfs([[S]|Z]-Z, [S], G, Back), reverse(Back, Path).

bfs(Q-Z, _, _, _) :- Q == Z, !, fail.
bfs([[G|P]|_]-_, _, G, [G|P]) :- !.
bfs([[T|P]|Q]-Z, Seen, G, Path) :-
    findall(N, ( move(T, N), \+ memberchk(N, Seen) ), Ns),
    extend(Ns, [T|P], Z, Z1),
    append(Ns, Seen, Seen1),
    bfs(Q-Z1, Seen1, G, Path).

extend([], _, Z, Z).
extend([N|Ns], P, [[N|P]|Z], Z1) :- extend(Ns, P, Z, Z1).
