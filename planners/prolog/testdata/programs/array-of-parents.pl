% A term with an argument for each tile serves as an array, in which an unbound argument means unvisited.
plan(S, G, Path) :-
    functor(Parents, parents, 24),
    slot(S, Parents, root),
    flood([S|Tail], Tail, Parents),
    term_variables(Parents, Unreached), length(Unreached, N), format("~a: ~d~n", [unreached, N]),
    unwind(G, Parents, [], Path).

slot(T, Parents, P) :- I is T + 1, arg(I, Parents, P).

flood(Queue, _, _) :- var(Queue), !.
flood([T|Queue], Tail, Parents) :-
    findall(N, move(T, N), Ns),
    foldl(claim(T, Parents), Ns, Tail, Tail1),
    flood(Queue, Tail1, Parents).

claim(T, Parents, N, Tail0, Tail) :- slot(N, Parents, P), ( var(P) -> P = T, Tail0 = [N|Tail] ; Tail = Tail0 ).

unwind(root, _, Path, Path) :- !.
unwind(T, Parents, Acc, Path) :- slot(T, Parents, P), unwind(P, Parents, [T|Acc], Path).
