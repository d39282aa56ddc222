% Leaves the search with throw/1 as soon as it finds the goal.
plan(S, G, Path) :-
    catch(( explore(S, G, [S]), fail ), found(Back), reverse(Back, Path)),
    catch(check(Path), error(Error, _), ( print(Error), nl )).

explore(G, G, Path) :- throw(found(Path)).
explore(T, G, Path) :- forall(( move(T, N), \+ memberchk(N, Path) ), ignore(explore(N, G, [N|Path]))).

check(Path) :- length(Path, N), Zero is N - N, Mean is N / Zero, write(Mean).
