% Pathlab's predicates for SWI-Prolog, over the facts edge_/3, place_/3 and left_/2 that the test adds.
% They are in the module system, from which a program inherits those that it does not define.
:- dynamic system:(parent_/2), system:(queued_/1), system:(stacked_/2), system:(heaped_/3).

system:move(From, To) :- system:edge_(From, To, _).
system:move(From, To, Cost) :- system:edge_(From, To, Cost).
system:position(Tile, X, Y) :- system:place_(Tile, X, Y), !.
system:distance(Tile, Cost) :- system:left_(Tile, Cost).

system:visit(Tile, Parent) :- \+ system:parent_(Tile, _), assertz(system:parent_(Tile, Parent)).
system:unvisited(Tile) :- \+ system:parent_(Tile, _).
system:route(Tile, Path) :- back_(Tile, [], Path).
back_(none, Path, Path) :- !.
back_(Tile, Rest, Path) :- system:parent_(Tile, Parent), back_(Parent, [Tile|Rest], Path).

system:enqueue(Item) :- assertz(system:queued_(Item)).
system:dequeue(Item) :- drain_(retract(system:queued_(Taken))), Item = Taken.
system:push(Item, Note) :- asserta(system:stacked_(Item, Note)).
system:pop(Item, Note) :- drain_(retract(system:stacked_(I, N))), Item-Note = I-N.
system:insert(Priority, Item, Note) :- asserta(system:heaped_(Priority, Item, Note)).
system:take_best(Item, Note) :-
    drain_(( aggregate_all(min(P), system:heaped_(P, _, _), Least), retract(system:heaped_(Least, I, N)) )),
    Item-Note = I-N.
drain_(Take) :- repeat, ( Take -> true ; !, fail ).
