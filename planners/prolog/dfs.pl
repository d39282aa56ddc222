% Depth-first search: finds some path that repeats no tile.
%
% Steps wait on a stack, so the search presses on from the newest tile
% and turns back only at a dead end. The path is rarely short.

plan(Goal, Goal, [Goal]) :- !.
plan(Start, Goal, Path) :-
    push(Start, none),
    search(Goal), !,
    route(Goal, Path).

% Backtracking is the loop. Until Next is the goal, Prolog tries the
% tile's next move, and after its last move, the top of the stack.
search(Goal) :-
    pop(Tile, From),
    visit(Tile, From),      % fails if Tile has been seen before
    move(Tile, Next),
    unvisited(Next),
    push(Next, Tile),
    Next = Goal,
    visit(Goal, Tile).
