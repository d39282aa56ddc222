% Best-first search, guided by the terrain oracle: finds the least cost.
%
% The oracle knows each tile's expected travel time to the goal along
% the quickest route. Steps wait in a heap, ordered by the cost so far
% plus that time, so the search never leaves a cheapest path.

plan(Start, Goal, Path) :-
    insert(0, step(Start, none, 0)),
    take_best(step(Tile, From, Spent)),
    visit(Tile, From),      % fails if Tile has been seen before
    expand(Tile, Spent, Goal), !,
    route(Goal, Path).

% Succeeds at the goal. Elsewhere it offers each move and then fails,
% which sends Prolog back to the heap for the next best step.
expand(Goal, _, Goal).
expand(Tile, Spent, _) :-
    move(Tile, Next, Cost),
    unvisited(Next),
    distance(Next, Left),   % fails if Next cannot reach the goal
    Total is Spent + Cost,
    Estimate is Total + Left,
    insert(Estimate, step(Next, Tile, Total)),
    fail.
