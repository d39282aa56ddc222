% Finds a path with Pathlab's queue, and draws it.
plan(S, G, Path) :-
    visit(S, none), enqueue(S),
    dequeue(T), move(T, N), visit(N, T), enqueue(N), N == G, !,
    route(G, Path),
    draw(Path).

draw(Path) :-
    format("+~`-t~7|+~n"),
    forall(between(0, 3, Y), ( write('|'), forall(between(0, 5, X), cell(X, Y, Path)), writeln('|') )),
    format("+~*c+~n", [6, 0'-]).

cell(X, Y, Path) :-
    position(T, X, Y),
    (   nth0(I, Path, T) -> Code is 0'a + I, char_code(C, Code)
    ;   unvisited(T) -> C = ?
    ;   C = '.'
    ),
    put_char(C).
