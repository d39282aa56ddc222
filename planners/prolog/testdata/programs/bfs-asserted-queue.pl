% The queue and the visited set are both in the database.
:- dynamic(waiting/1).
:- dynamic([came_from/2]).

plan(S, G, Path) :-
    assertz(waiting(S)), assertz(came_from(S, start)),
    repeat,
        ( retract(waiting(T)) -> true ; !, fail ),
        forall(( move(T, N), \+ came_from(N, _) ), ( assertz(came_from(N, T)), assertz(waiting(N)) )),
    T == G, !,
    aggregate_all(count, came_from(_, _), Count),
    write('Seen '), write(Count), write(' tiles'), nl,
    listing(waiting/1),
    trace_back(G, [], Path).

trace_back(start, Path, Path).
trace_back(T, Acc, Path) :- came_from(T, P), trace_back(P, [T|Acc], Path).
