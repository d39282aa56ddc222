% A planner in the words of its own operators.
:- op(700, xfx, leads_to).
:- op(650, xfx, ==>).
:- op(200, xfy, then).
:- op(900, fy, never).
:- op(150, xf, ?).

A leads_to B :- move(A, B).
never G :- \+ G.

plan(S, G, Path) :- journey(S ==> G, [S], J), write(J), nl, writeq(never S ==> G ?), nl, as_list(J, Path).

journey(G ==> G, _, G).
journey(A ==> G, Seen, A then J) :- A leads_to B, never member(B, Seen), journey(B ==> G, [B|Seen], J).

as_list(A then J, [A|As]) :- !, as_list(J, As).
as_list(A, [A]).
