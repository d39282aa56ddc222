% An older style: the recorded database, and clause references.
plan(S, G, Path) :-
    recordz(open, [S]), recorda(closed, S),
    loop(G, Back), reverse(Back, Path),
    findall(T, recorded(closed, T), Closed), write(Closed), nl.

loop(G, Back) :-
    recorded(open, [T|P], Ref), !, erase(Ref),
    (   T = G -> Back = [T|P]
    ;   forall(( move(T, N), \+ recorded(closed, N) ), ( recorda(closed, N), recordz(open, [N, T|P]) )),
        loop(G, Back)
    ).
