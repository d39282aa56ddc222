% Beam search of width three.
width(3).
plan(S, G, P) :- beam([[S]], G, 0, R), reverse(R, P).

beam(Paths, G, _, [G|T]) :- member([G|T], Paths), !.
beam(Paths, G, Level, R) :-
    findall([N, H|T], ( member([H|T], Paths), move(H, N), \+ member(N, T) ), Longer),
    map_list_to_pairs(score(G), Longer, Scored),
    keysort(Scored, Sorted),
    pairs_values(Sorted, Ranked),
    width(W),
    first(W, Ranked, Kept),
    maplist(nth0(0), Kept, Heads),
    format("level ~w: ~w~n", [Level, Heads]),
    succ(Level, Next),
    beam(Kept, G, Next, R).

score(_, [T|_], D) :- distance(T, D).
first(N, List, Front) :- length(Front, N), append(Front, _, List), !.
first(_, List, List).
