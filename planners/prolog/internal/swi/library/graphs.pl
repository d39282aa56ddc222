% Graphs as in library(ugraphs): an ordered list of Vertex-Neighbours, where the neighbours are an ordered set.

vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    pairs_keys_values(Edges, Froms, Tos),
    ord_union([Vertices, Froms, Tos], All),
    sort(Edges, Sorted),
    group_pairs_by_key(Sorted, Groups),
    '$with_neighbours'(All, Groups, Graph).
'$with_neighbours'([], _, []).
'$with_neighbours'([V|Vs], Groups, [V-Neighbours|Graph]) :-
    ( Groups = [From-Tos|Rest], From == V -> Neighbours = Tos ; Neighbours = [], Rest = Groups ),
    '$with_neighbours'(Vs, Rest, Graph).

vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).
edges(Graph, Edges) :- findall(From-To, ( member(From-Tos, Graph), member(To, Tos) ), Edges).
neighbours(Vertex, Graph, Neighbours) :- memberchk(Vertex-Found, Graph), Neighbours = Found.
neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

add_vertices(Graph, New, Larger) :- '$edit_graph'(Graph, New, [], [], Larger).
add_edges(Graph, New, Larger) :- '$edit_graph'(Graph, [], New, [], Larger).
del_edges(Graph, Gone, Smaller) :- '$edit_graph'(Graph, [], [], Gone, Smaller).
'$edit_graph'(Graph, NewVertices, NewEdges, GoneEdges, Edited) :-
    vertices(Graph, Old), append(NewVertices, Old, Vertices),
    edges(Graph, All), subtract(All, GoneEdges, Kept), append(NewEdges, Kept, Edges),
    vertices_edges_to_ugraph(Vertices, Edges, Edited).
transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices), edges(Graph, Edges), transpose_pairs(Edges, Flipped),
    vertices_edges_to_ugraph(Vertices, Flipped, Transposed).

reachable(Vertex, Graph, Reached) :- '$reach'([Vertex], Graph, [Vertex], Reached).
'$reach'([], _, Reached, Reached).
'$reach'([V|Vs], Graph, Seen, Reached) :-
    neighbours(V, Graph, Neighbours),
    ord_union(Seen, Neighbours, More, New),
    append(New, Vs, Waiting),
    '$reach'(Waiting, Graph, More, Reached).
