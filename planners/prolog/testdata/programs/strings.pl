% Names each tile with text, and searches over the names.
plan(S, G, Path) :-
    label(S, From), label(G, To),
    search(From, To, [From], Labels),
    atomic_list_concat(Labels, ' > ', Line), string_upper(Line, Loud), writeln(Loud),
    string_length(Loud, Length), sub_string(Loud, 0, 4, _, Start), print(Length-Start), nl,
    maplist(tile, Labels, Path).

label(T, Label) :- position(T, X, Y), format(string(Label), "x~d:~d", [X, Y]).
tile(Label, T) :-
    string_concat("x", Rest, Label), split_string(Rest, ":", "", Parts),
    maplist(number_string, [X, Y], Parts), position(T, X, Y).

search(To, To, _, [To]).
search(From, To, Seen, [From|Rest]) :-
    tile(From, T), move(T, N), label(N, Next), \+ memberchk(Next, Seen), search(Next, To, [Next|Seen], Rest).
