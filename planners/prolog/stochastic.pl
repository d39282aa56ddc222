% Best-first search, guided by the terrain oracle: finds the least cost.
%
% The oracle knows each tile's expected travel time to the goal along
% the quickest route. Moves wait in a heap, ordered by their own cost
% plus that time, so the best of them always lies on a cheapest path.

plan(Start, Goal, Path) :-
    insert(0, Start, none),
    take_best(Tile, From),
    visit(Tile, From),      % fails if Tile has been seen before
    expand(Tile, Goal), !,
    route(Goal, Path).

% Succeeds at the goal. Elsewhere it offers each move and then fails,
% which sends Prolog back to the heap for the best move so far.
expand(Goal, Goal).
expand(Tile, _) :-
    move(Tile, Next, Cost),
    unvisited(Next),
    distance(Next, Left),   % fails if Next cannot reach the goal
    Time is Cost + Left,
    insert(Time, Next, Tile),
    fail.
