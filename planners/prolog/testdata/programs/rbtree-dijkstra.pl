% Dijkstra's algorithm with red-black trees for the frontier and the settled tiles.
:- use_module(library(rbtrees)).

plan(S, G, Path) :-
    rb_empty(Empty), rb_insert(Empty, 0-S, [S], Frontier), rb_new(Settled),
    run(Frontier, Settled, G, Back), reverse(Back, Path).

run(Frontier, Settled, G, Back) :-
    rb_del_min(Frontier, C-T, P, Rest),
    (   T == G -> Back = P, rb_keys(Settled, Keys), rb_size(Settled, N), writeln(N-Keys)
    ;   rb_lookup(T, _, Settled) -> run(Rest, Settled, G, Back)
    ;   rb_insert_new(Settled, T, C, Settled1),
        findall((D-N)-[N|P], ( move(T, N, W), D is C + W ), Pairs),
        foldl([K-V, A, B]>>rb_insert(A, K, V, B), Pairs, Rest, Frontier1),
        run(Frontier1, Settled1, G, Back)
    ).
