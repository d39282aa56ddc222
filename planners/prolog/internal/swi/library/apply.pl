% Calling a goal for each item of a list, and lambdas.

maplist(_, []).
maplist(Goal, [A|As]) :- call(Goal, A), maplist(Goal, As).
maplist(_, [], []).
maplist(Goal, [A|As], [B|Bs]) :- call(Goal, A, B), maplist(Goal, As, Bs).
maplist(_, [], [], []).
maplist(Goal, [A|As], [B|Bs], [C|Cs]) :- call(Goal, A, B, C), maplist(Goal, As, Bs, Cs).
maplist(_, [], [], [], []).
maplist(Goal, [A|As], [B|Bs], [C|Cs], [D|Ds]) :- call(Goal, A, B, C, D), maplist(Goal, As, Bs, Cs, Ds).
maplist(_, [], [], [], [], []).
maplist(Goal, [A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es]) :-
    call(Goal, A, B, C, D, E),
    maplist(Goal, As, Bs, Cs, Ds, Es).
maplist(_, [], [], [], [], [], []).
maplist(Goal, [A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs]) :-
    call(Goal, A, B, C, D, E, F),
    maplist(Goal, As, Bs, Cs, Ds, Es, Fs).
maplist(_, [], [], [], [], [], [], []).
maplist(Goal, [A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], [G|Gs]) :-
    call(Goal, A, B, C, D, E, F, G),
    maplist(Goal, As, Bs, Cs, Ds, Es, Fs, Gs).

include(Test, List, Included) :- partition(Test, List, Included, _).
exclude(Test, List, Excluded) :- partition(Test, List, _, Excluded).
partition(_, [], [], []).
partition(Test, [X|Xs], Included, Excluded) :-
    (   call(Test, X)
    ->  Included = [X|In], partition(Test, Xs, In, Excluded)
    ;   Excluded = [X|Out], partition(Test, Xs, Included, Out)
    ).
partition(_, [], [], [], []).
partition(Compare, [X|Xs], Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order == (<) -> Less = [X|Rest], partition(Compare, Xs, Rest, Equal, Greater)
    ;   Order == (=) -> Equal = [X|Rest], partition(Compare, Xs, Less, Rest, Greater)
    ;   Greater = [X|Rest], partition(Compare, Xs, Less, Equal, Rest)
    ).
convlist(_, [], []).
convlist(Goal, [X|Xs], Results) :- ( call(Goal, X, Y) -> Results = [Y|Ys] ; Results = Ys ), convlist(Goal, Xs, Ys).

foldl(_, [], Result, Result).
foldl(Goal, [A|As], Before, Result) :- call(Goal, A, Before, After), foldl(Goal, As, After, Result).
foldl(_, [], [], Result, Result).
foldl(Goal, [A|As], [B|Bs], Before, Result) :- call(Goal, A, B, Before, After), foldl(Goal, As, Bs, After, Result).
foldl(_, [], [], [], Result, Result).
foldl(Goal, [A|As], [B|Bs], [C|Cs], Before, Result) :-
    call(Goal, A, B, C, Before, After),
    foldl(Goal, As, Bs, Cs, After, Result).
scanl(_, [], Last, [Last]).
scanl(Goal, [A|As], Before, [Before|Rest]) :- call(Goal, A, Before, After), scanl(Goal, As, After, Rest).

% Parameters>>Body is copied for each call, except for the variables of Shared in Shared/Parameters>>Body.
>>(Parameters, Body) :- '$lambda'(Parameters, Body, []).
>>(Parameters, Body, A) :- '$lambda'(Parameters, Body, [A]).
>>(Parameters, Body, A, B) :- '$lambda'(Parameters, Body, [A, B]).
>>(Parameters, Body, A, B, C) :- '$lambda'(Parameters, Body, [A, B, C]).
>>(Parameters, Body, A, B, C, D) :- '$lambda'(Parameters, Body, [A, B, C, D]).
>>(Parameters, Body, A, B, C, D, E) :- '$lambda'(Parameters, Body, [A, B, C, D, E]).

'$lambda'(Parameters, Body, Arguments) :-
    copy_term(Parameters-Body, Copied-Goal),
    ( nonvar(Parameters), Parameters = Shared/_ -> Copied = Shared/Names ; Copied = Names ),
    (   append(Names, Extra, Arguments)
    ->  apply(Goal, Extra)
    ;   length(Names, Wanted), length(Arguments, Given), Wanted > Given,
        domain_error(lambda_parameters, Parameters>>Body)
    ).
