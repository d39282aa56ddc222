% Runs a tabled predicate; tabling.go has the method.

'$tabled'(Name, Modes, Arguments) :-
    '$by_mode'(Modes, Arguments, Open, Key, Wanted, Joins, Values),
    '$table'(Name-Open, Table),
    (   '$start_table'(Table)
    ->  Goal =.. [Name|Open],
        catch('$fill'(Table, Goal, Key, Joins, Values), Ball, ( '$abandon_table', throw(Ball) ))
    ;   true
    ),
    '$answer'(Table, Key-Wanted).

% The plain arguments are an answer's key. Those with a mode are its values, and are left open in the call.
'$by_mode'([], [], [], [], [], [], []).
'$by_mode'([Mode|Modes], [X|Xs], [X|Open], [X|Key], Wanted, Joins, Values) :-
    ( var(Mode) ; Mode == index ; Mode == (+) ), !,
    '$by_mode'(Modes, Xs, Open, Key, Wanted, Joins, Values).
'$by_mode'([Mode|Modes], [X|Xs], [V|Open], Key, [X|Wanted], [Mode|Joins], [V|Values]) :-
    '$by_mode'(Modes, Xs, Open, Key, Wanted, Joins, Values).

'$fill'(Table, Goal, Key, Joins, Values) :-
    repeat,
    \+ ( Goal, '$add_answer'(Table, Key, Joins, Values), fail ),
    '$finish_table', !.

'$add_answer'(Table, Key, Joins, Values) :-
    (   '$old_answer'(Table, Key, Old)
    ->  maplist('$join', Joins, Old, Values, Joined), Joined \=@= Old, '$set_answer'(Table, Key, Joined)
    ;   '$set_answer'(Table, Key, Values)
    ).

'$join'(min, Old, New, Best) :- !, ( New @< Old -> Best = New ; Best = Old ).
'$join'(max, Old, New, Best) :- !, ( New @> Old -> Best = New ; Best = Old ).
'$join'(first, Old, _, Old) :- !.
'$join'(-, Old, _, Old) :- !.
'$join'(lattice(Join), Old, New, Best) :- !, ( Join = Name/_ -> true ; Name = Join ), once(call(Name, Old, New, Best)).
'$join'(po(Keep), Old, New, Best) :- !,
    ( Keep = Name/_ -> true ; Name = Keep ),
    ( call(Name, Old, New) -> Best = Old ; Best = New ).
'$join'(Mode, _, _, _) :- domain_error(table_mode, Mode).
