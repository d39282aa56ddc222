% Builds the whole graph with library(ugraphs), and searches that.
:- use_module(library(ugraphs)).

plan(S, G, Path) :-
    findall(A-B, ( between(0, 23, A), distance(A, _), move(A, B) ), Edges),
    vertices_edges_to_ugraph([], Edges, Graph),
    vertices(Graph, Vs), reachable(S, Graph, Reached), ( Vs == Reached -> writeln(connected) ; true ),
    foreach(member(V, [S, G]), memberchk(V, Vs)),
    findnsols(3, P, route_in(Graph, S, G, [S], P), Three), !,
    maplist(length, Three, Lengths), sum_list(Lengths, Total), min_list(Lengths, Least),
    Spread is Total / 3 - Least, format("~w ~4f~n", [Lengths, Spread]),
    nth1(I, Lengths, Least), nth1(I, Three, Path).

route_in(_, G, G, _, [G]).
route_in(Graph, A, G, Seen, [A|P]) :-
    neighbours(A, Graph, Ns), member(B, Ns), \+ memberchk(B, Seen), route_in(Graph, B, G, [B|Seen], P).
