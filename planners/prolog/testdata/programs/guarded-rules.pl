% Rules with =>, conditional compilation, and a rule written out.
:- if(current_prolog_flag(bounded, false)).
infinity(X) :- X is 10 ** 30.
:- else.
infinity(1000000000000).
:- endif.

:- dynamic cheaper/2.
cheaper(C1-_, C2-_) :- C1 < C2.

plan(S, G, Path) =>
    infinity(Inf), writeln(Inf),
    clause(cheaper(A, B), Body), portray_clause((cheaper(A, B) :- Body)),
    descend(S, G, Path).

descend(G, G, Path) => Path = [G].
descend(T, G, Path), distance(T, _) =>
    findall(C-N, ( move(T, N, W), distance(N, D), C is W + D ), Options),
    least(Options, _-Next),
    Path = [T|Rest],
    descend(Next, G, Rest).

least([X], Least) => Least = X.
least([X, Y|T], Least), cheaper(Y, X) => least([Y|T], Least).
least([X, _|T], Least) => least([X|T], Least).
