% Runs a goal of goals.txt, in either Prolog, and writes what came of it.
% How is called for call/1, or compiled for the body of a clause.
:- dynamic compiled/1.

try(How, Text) :-
    format("?- ~w~n", [Text]),
    catch(solutions(How, Text, Outcome), Ball, caught(Ball, Outcome)),
    numbervars(Outcome, 0, _),
    format("~N~q~n", [Outcome]).

solutions(How, Text, Solutions) :-
    atom_to_term(Text, Goal, Names),
    exclude(hidden, Names, Shown),
    findall(Shown, limit(6, prove(How, Goal, Shown)), Solutions).

hidden(Name = _) :- sub_atom(Name, 0, 1, _, '_').

prove(called, Goal, _) :- call(Goal).
prove(compiled, Goal, Shown) :- assertz((compiled(Result) :- Goal, Result = Shown)), compiled(Shown).

caught(error(Formal, _), error(Formal)) :- !.
caught(Ball, thrown(Ball)).
