% Control, all solutions, and errors. Throughout the library, a name that starts with $ is a helper.

not(Goal) :- \+ Goal.
ignore(Goal) :- ( Goal -> true ; true ).
forall(Condition, Action) :- \+ ( Condition, \+ Action ).
_^Goal :- Goal.
apply(Goal, Arguments) :- Call =.. [call, Goal|Arguments], Call.
time(Goal) :- Goal.
call_with_time_limit(_, Goal) :- once(Goal).

% The goal is proved once, so the cleanup need not wait for its other solutions.
setup_call_cleanup(Setup, Goal, Cleanup) :- once(Setup), call_cleanup(Goal, Cleanup).
call_cleanup(Goal, Cleanup) :-
    (   catch(Goal, Ball, true)
    ->  ignore(Cleanup), ( var(Ball) -> true ; throw(Ball) )
    ;   ignore(Cleanup), fail
    ).

phrase(Body, List) :- phrase(Body, List, []).
phrase(Body, List, Rest) :-
    must_be(nonvar, Body),
    '$translate'(('$phrase' --> Body), ('$phrase'(List, Rest) :- Goal)),
    Goal.

findall(Template, Goal, List, Tail) :- findall(Template, Goal, Found), append(Found, Tail, List).

% The solutions are grouped by the variables of the goal that are neither in the template nor marked with ^.
bagof(Template, Marked, Bag) :-
    '$unmark'(Marked, Goal, Template, Bound),
    term_variables(Bound, Local),
    term_variables(Local-Goal, All),
    append(Local, Free, All),
    (   Free == []
    ->  findall(Template, Goal, Found), Found \== [], Bag = Found
    ;   findall(Free-Template, Goal, Pairs),
        keysort(Pairs, Sorted),
        '$groups'(Sorted, Groups),
        member(Free-Bag, Groups)
    ).

'$unmark'(Marked, Goal, Bound0, Bound) :-
    (   nonvar(Marked), Marked = Variables^Inner
    ->  '$unmark'(Inner, Goal, Bound0-Variables, Bound)
    ;   Goal = Marked, Bound = Bound0
    ).

'$groups'([], []).
'$groups'([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    '$same_group'(Pairs, Key, Values, Others),
    '$groups'(Others, Groups).

'$same_group'([Other-Value|Pairs], Key, [Value|Values], Others) :-
    Other =@= Key, !,
    Other = Key,
    '$same_group'(Pairs, Key, Values, Others).
'$same_group'(Others, _, [], Others).

setof(Template, Goal, Set) :- bagof(Template, Goal, Bag), sort(Bag, Set).

aggregate_all(What, Goal, Result) :-
    '$template'(What, Template),
    findall(Template, Goal, Found),
    '$aggregate'(What, Found, Result).
aggregate_all(What, Discriminator, Goal, Result) :-
    '$template'(What, Template),
    findall(Discriminator-Template, Goal, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Found),
    '$aggregate'(What, Found, Result).
aggregate(What, Goal, Result) :-
    '$template'(What, Template),
    bagof(Template, Goal, Found),
    '$aggregate'(What, Found, Result).

'$template'(What, _) :- var(What), !, instantiation_error(What).
'$template'(count, 1) :- !.
'$template'(What, X) :- memberchk(What, [sum(X), max(X), min(X), bag(X), set(X)]), !.
'$template'(What, X-Witness) :- memberchk(What, [max(X, Witness), min(X, Witness)]), !.
'$template'(What, Templates) :- compound(What), !, What =.. [_|Parts], '$templates'(Parts, Templates).
'$template'(What, _) :- type_error(aggregate_template, What).

'$templates'([], []).
'$templates'([Part|Parts], [Template|Templates]) :- '$template'(Part, Template), '$templates'(Parts, Templates).

'$aggregate'(count, Found, Count) :- !, length(Found, Count).
'$aggregate'(sum(_), Found, Sum) :- !, sum_list(Found, Sum).
'$aggregate'(bag(_), Found, Bag) :- !, Bag = Found.
'$aggregate'(set(_), Found, Set) :- !, sort(Found, Set).
'$aggregate'(max(_), Found, Max) :- !, findall(X-X, member(X, Found), Pairs), '$extreme'(Pairs, >, Max-_).
'$aggregate'(min(_), Found, Min) :- !, findall(X-X, member(X, Found), Pairs), '$extreme'(Pairs, <, Min-_).
'$aggregate'(max(_, _), Found, Result) :- !, '$extreme'(Found, >, X-Witness), Result = max(X, Witness).
'$aggregate'(min(_, _), Found, Result) :- !, '$extreme'(Found, <, X-Witness), Result = min(X, Witness).
'$aggregate'(What, Rows, Result) :-
    What =.. [Name|Parts],
    findall(Value, (
        nth1(I, Parts, Part),
        findall(X, ( member(Row, Rows), nth1(I, Row, X) ), Column),
        '$aggregate'(Part, Column, Value)
    ), Values),
    same_length(Parts, Values),
    Result =.. [Name|Values].

% The first pair whose key is greatest or least: by value if the keys are arithmetic, and else in the standard order.
'$extreme'(Pairs, Order, Best) :-
    (   catch('$evaluate_keys'(Pairs, Keyed), error(type_error(_, _), _), fail)
    ->  true
    ;   Keyed = Pairs
    ),
    ( Order == (<) -> sort(1, @=<, Keyed, [Best|_]) ; sort(1, @>=, Keyed, [Best|_]) ).
'$evaluate_keys'(Pairs, Keyed) :- findall(N-Witness, ( member(X-Witness, Pairs), N is X ), Keyed).

% The solutions in lists of a given size, and then those that are left over.
findnsols(Size, Template, Goal, List) :-
    gensym('$chunk', Key),
    nb_setval(Key, []),
    copy_term(Template-Goal, Item-Copy),
    (   call_nth(Copy, N),
        nb_getval(Key, Before),
        ( N mod Size =:= 1 mod Size -> Chunk = [Item] ; Chunk = [Item|Before] ),
        nb_setval(Key, Chunk),
        N mod Size =:= 0
    ;   nb_getval(Key, Last), \+ length(Last, Size)
    ),
    nb_getval(Key, Backwards),
    reverse(Backwards, List).

% Unlike forall/2, it keeps the bindings of the goal's own variables.
foreach(Generator, Goal) :-
    term_variables(Generator, Generated),
    term_variables(Generated-Goal, All),
    append(Generated, Shared, All),
    findall(Shared-Goal, Generator, Instances),
    maplist('$instance'(Shared), Instances).
'$instance'(Shared, Shared-Goal) :- Goal.

limit(Most, Goal) :-
    Most > 0,
    call_nth(Goal, N),
    ( N >= Most -> ! ; true ).
offset(Skipped, Goal) :- call_nth(Goal, N), N > Skipped.
call_nth(Goal, Nth) :-
    gensym('$count', Counter),
    Goal,
    flag(Counter, Before, Before + 1),
    N is Before + 1,
    ( nonvar(Nth) -> N =:= Nth, ! ; Nth = N ).
distinct(Goal) :- distinct(Goal, Goal).
distinct(Witness, Goal) :-
    gensym('$seen', Key),
    nb_setval(Key, []),
    Goal,
    nb_getval(Key, Seen),
    \+ ( member(Old, Seen), Old =@= Witness ),
    nb_setval(Key, [Witness|Seen]).
order_by(Orders, Goal) :-
    findall(Orders-Goal, Goal, Found),
    length(Orders, Count),
    '$order_by'(Count, Orders, Found, Sorted),
    member(Orders-Goal, Sorted).

% The sort is stable, so it takes the last key first.
'$order_by'(0, _, Sorted, Sorted) :- !.
'$order_by'(N, Orders, Found, Sorted) :-
    findall(Key-Item, ( member(Item, Found), Item = Keys-_, nth1(N, Keys, Key) ), Keyed),
    ( nth1(N, Orders, desc(_)) -> sort(1, @>=, Keyed, Pairs) ; keysort(Keyed, Pairs) ),
    pairs_values(Pairs, Items),
    Before is N - 1,
    '$order_by'(Before, Orders, Items, Sorted).

A =@= B :- \+ \+ ( copy_term(A, X), copy_term(B, Y), numbervars(X, 0, N), numbervars(Y, 0, N), X == Y ).
A \=@= B :- \+ A =@= B.
numbervars(Term) :- numbervars(Term, 0, _).
duplicate_term(Term, Copy) :- copy_term(Term, Copy).
acyclic_term(Term) :- catch(copy_term(Term, _), error(type_error(acyclic_term, _), _), fail).
cyclic_term(Term) :- \+ acyclic_term(Term).
compound_name_arguments(Term, Name, Arguments) :- Term =.. [Name|Arguments].
compound_name_arity(Term, Name, Arity) :- functor(Term, Name, Arity).
sub_term(Term, Term).
sub_term(Part, Term) :- compound(Term), arg(_, Term, Argument), sub_term(Part, Argument).

current_predicate(Indicator) :-
    ( nonvar(Indicator), Indicator = _:Inner -> Inner = Name/Arity ; Indicator = Name/Arity ),
    '$defined'(Name, Arity).
current_predicate(Name, Head) :- '$defined'(Name, Arity), functor(Head, Name, Arity).
predicate_property(Head, Property) :- '$property'(Head, Properties), member(Property, Properties).
abolish(Name/Arity) :- functor(Head, Name, Arity), retractall(Head).
abolish(Name, Arity) :- abolish(Name/Arity).
listing(What) :-
    ( What = Name/Arity -> true ; Name = What ),
    '$defined'(Name, Arity),
    functor(Head, Name, Arity),
    ( predicate_property(Head, dynamic) -> format(":- dynamic ~q/~d.~n~n", [Name, Arity]) ; true ),
    \+ ( clause(Head, Body), \+ portray_clause((Head :- Body)) ),
    nl,
    fail.
listing(_).

reset_gensym(Base) :- flag(gensym(Base), _, 0).
flag(Name, Old, New) :-
    format(atom(Key), "$flag ~w", [Name]),
    ( nb_current(Key, Value) -> Old = Value ; Old = 0 ),
    ( atom(New) -> Next = New ; Next is New ),
    nb_setval(Key, Next).
gensym(Base, Atom) :- flag(gensym(Base), N, N + 1), Next is N + 1, atom_concat(Base, Next, Atom).

type_error(Type, Term) :- throw(error(type_error(Type, Term), _)).
domain_error(Domain, Term) :- throw(error(domain_error(Domain, Term), _)).
existence_error(Kind, Term) :- throw(error(existence_error(Kind, Term), _)).
instantiation_error(_) :- throw(error(instantiation_error, _)).
assertion(Goal) :- ( \+ \+ Goal -> true ; throw(error(assertion_failed(user:Goal), _)) ).

must_be(Type, X) :- is_of_type(Type, X), !.
must_be(_, X) :- var(X), !, instantiation_error(X).
must_be(list(Type), X) :- !, must_be(list, X), \+ ( member(Item, X), \+ must_be(Type, Item) ).
must_be(Type, X) :- memberchk(Type, [nonneg, positive_integer]), \+ integer(X), !, type_error(integer, X).
must_be(Type, X) :- memberchk(Type, [oneof(_), between(_, _)]), !, domain_error(Type, X).
must_be(Type, X) :- type_error(Type, X).

is_of_type(any, _) :- !.
is_of_type(nonneg, X) :- !, integer(X), X >= 0.
is_of_type(positive_integer, X) :- !, integer(X), X > 0.
is_of_type(boolean, X) :- !, ( X == true -> true ; X == false ).
is_of_type(list, X) :- !, is_list(X).
is_of_type(list(Type), X) :- !, is_list(X), \+ ( member(Item, X), \+ is_of_type(Type, Item) ).
is_of_type(oneof(Items), X) :- !, nonvar(X), memberchk(X, Items).
is_of_type(between(Low, High), X) :- !, number(X), Low =< X, X =< High.
is_of_type(Test, X) :- call(Test, X).

option(Option, Options) :- memberchk(Option, Options).
option(Option, Options, Default) :-
    Option =.. [Name, Value],
    Any =.. [Name, Given],
    ( memberchk(Any, Options) -> Value = Given ; Value = Default ).

% There is no debugger, so these are accepted and do nothing.
trace :- '$no_debugger'.
notrace.
nodebug.
debug(_).
nodebug(_).
debug(_, _, _).
garbage_collect.

get_time(Seconds) :- Seconds is cputime.
statistics(cputime, Seconds) :- !, Seconds is cputime.
statistics(Clock, [Milliseconds, Since]) :-
    must_be(oneof([runtime, walltime]), Clock),
    Milliseconds is round(cputime * 1000),
    flag(statistics(Clock), Last, Milliseconds),
    Since is Milliseconds - Last.
