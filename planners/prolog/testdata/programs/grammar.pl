% The path is a phrase of a grammar, and so is its description.
plan(S, G, Path) :-
    length(Path, _), phrase(walk(S, G), Path), !,
    phrase(describe(Path), Codes), format("~s~n", [Codes]).

walk(G, G) --> [G].
walk(A, G) --> [A], { move(A, B) }, walk(B, G).

describe([_]) --> !, "stop".
describe([A, B|Rest]) --> { D is B - A }, direction(D), ", ", describe([B|Rest]).

direction(1) --> !, "east".
direction(-1) --> !, "west".
direction(D) --> ( { D > 0 } -> "south" ; "north" ).
