% Breadth-first search: finds a path with the fewest moves.
%
% Tiles wait in a queue, so the search reaches every tile that is
% n moves from the start before any that is n + 1 moves away.

plan(Goal, Goal, [Goal]) :- !.
plan(Start, Goal, Path) :-
    visit(Start, none),
    enqueue(Start),
    search(Goal), !,
    route(Goal, Path).

% Backtracking is the loop. Until Next is the goal, Prolog tries the
% tile's next move, and after its last move, the next tile in the queue.
search(Goal) :-
    dequeue(Tile),
    move(Tile, Next),
    visit(Next, Tile),      % fails if Next has been seen before
    enqueue(Next),
    Next = Goal.
