% Atoms and strings.

% A is some text in one form, and B the same text in another. Either may be the one that is known.
'$convert'(A, _, B, FormB) :- nonvar(A), !, '$spelling'(A, Text), '$same_text'(Text, FormB, B).
'$convert'(A, FormA, B, _) :- '$text'(B, FormA, A).
'$spelling'(X, Text) :- ( X == [] -> Text = "[]" ; Text = X ).
'$same_text'(Text, Form, Result) :-
    ( ground(Result) -> '$text'(Text, Form, Same), '$text'(Result, Form, Same) ; '$text'(Text, Form, Result) ).

atom_codes(Atom, Codes) :- '$convert'(Atom, atom, Codes, codes).
atom_chars(Atom, Chars) :- '$convert'(Atom, atom, Chars, chars).
atom_string(Atom, String) :- '$convert'(Atom, atom, String, string).
string_codes(String, Codes) :- '$convert'(String, string, Codes, codes).
string_chars(String, Chars) :- '$convert'(String, string, Chars, chars).
string_to_atom(String, Atom) :- '$convert'(String, string, Atom, atom).
text_to_string(Text, String) :- '$text'(Text, string, String).
string_code(Place, Text, Code) :- '$text'(Text, codes, Codes), nth1(Place, Codes, Code).

number_codes(N, Codes) :- '$numeral'(N, Codes, codes).
number_chars(N, Chars) :- '$numeral'(N, Chars, chars).
'$numeral'(N, Text, Form) :- \+ ground(Text), !, '$text'(N, Form, Text).
'$numeral'(N, Text, _) :-
    '$normalize_space'(Text, Trimmed),
    ( '$number'(Trimmed, Read) -> N = Read ; throw(error(syntax_error(illegal_number), _)) ).
atom_number(Atom, N) :- ( var(Atom) -> '$text'(N, atom, Atom) ; '$number'(Atom, N) ).
number_string(N, String) :- ( var(String) -> '$text'(N, string, String) ; '$number'(String, N) ).
name(X, Codes) :- nonvar(X), !, '$text'(X, codes, Codes).
name(X, Codes) :- ( '$number'(Codes, N) -> X = N ; '$text'(Codes, atom, X) ).

term_to_atom(Term, Atom) :- ( var(Atom) -> format(atom(Atom), "~q", [Term]) ; atom_to_term(Atom, Term, _) ).
term_string(Term, String) :- ( var(String) -> format(string(String), "~q", [Term]) ; atom_to_term(String, Term, _) ).

atomic_list_concat(Pieces, Atom) :- atomic_list_concat(Pieces, '', Atom).
concat_atom(Pieces, Atom) :- atomic_list_concat(Pieces, Atom).
concat_atom(Pieces, Separator, Atom) :- atomic_list_concat(Pieces, Separator, Atom).
atomics_to_string(Pieces, String) :- atomic_list_concat(Pieces, Atom), '$text'(Atom, string, String).

atom_concat(A, B, Whole) :- '$concat'(atom, A, B, Whole).
string_concat(A, B, Whole) :- '$concat'(string, A, B, Whole).
'$concat'(Form, A, B, Whole) :- nonvar(A), nonvar(B), !, atomic_list_concat([A, B], X), '$same_text'(X, Form, Whole).
'$concat'(Form, A, B, Whole) :-
    '$as_atom'(A, AtomA),
    '$as_atom'(B, AtomB),
    '$text'(Whole, atom, Atom),
    '$atom_concat'(AtomA, AtomB, Atom),
    '$same_text'(AtomA, Form, A),
    '$same_text'(AtomB, Form, B).
'$as_atom'(Text, Atom) :- ( var(Text) -> true ; '$text'(Text, atom, Atom) ).

sub_atom(Text, Before, Length, After, Part) :- '$part'(atom, Text, Before, Length, After, Part).
sub_string(Text, Before, Length, After, Part) :- '$part'(string, Text, Before, Length, After, Part).
'$part'(Form, Text, Before, Length, After, Part) :-
    '$text'(Text, atom, Atom),
    '$as_atom'(Part, Found),
    '$sub_atom'(Atom, Before, Length, After, Found),
    '$same_text'(Found, Form, Part).

char_type(Char, Type) :- '$type'(Type, Char, chars).
code_type(Code, Type) :- '$type'(Type, Code, codes).
'$type'(Type, X, Form) :- var(X), !, between(0, 255, Code), '$text'([Code], Form, [X]), '$type'(Type, X, Form).
'$type'(digit(Weight), X, _) :- !, '$has_type'(X, digit), '$number'([X], Weight).
'$type'(upper(Lower), X, Form) :- !, '$has_type'(X, upper), downcase_atom([X], A), '$text'(A, Form, [Lower]).
'$type'(lower(Upper), X, Form) :- !, '$has_type'(X, lower), upcase_atom([X], A), '$text'(A, Form, [Upper]).
'$type'(to_lower(Lower), X, Form) :- !, downcase_atom([X], A), '$text'(A, Form, [Lower]).
'$type'(to_upper(Upper), X, Form) :- !, upcase_atom([X], A), '$text'(A, Form, [Upper]).
'$type'(Type, X, _) :- '$has_type'(X, Type).

normalize_space(Sink, Text) :- '$normalize_space'(Text, Normal), format(Sink, "~w", [Normal]).
with_output_to(Sink, Goal) :- '$capture', call_cleanup(Goal, '$captured'(Text)), format(Sink, "~w", [Text]).
current_output(current_output).
put(Code) :- put_char(Code).
put_code(Code) :- put_char(Code).
display(Term) :- write_term(Term, [ignore_ops(true)]).
ttyflush.
print_message(Kind, Message) :-
    (   memberchk(Kind, [silent, debug]) -> true
    ;   Message = format(Template, Arguments) -> format(Template, Arguments), nl
    ;   print(Message), nl
    ).
ansi_format(_, Template, Arguments) :- format(Template, Arguments).
writef(Template) :- writef(Template, []).
writef(Template, Arguments) :- atom_chars(Template, Chars), '$writef'(Chars, Arguments).
'$writef'([], _).
'$writef'(['%', C|Chars], [X|Xs]) :- memberchk(C, [w, d, p]), !, write(X), '$writef'(Chars, Xs).
'$writef'([\, C|Chars], Xs) :- memberchk(C, [n, l]), !, nl, '$writef'(Chars, Xs).
'$writef'([C|Chars], Xs) :- put_char(C), '$writef'(Chars, Xs).
