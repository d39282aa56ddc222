/*******************************************************
 * Assignment 2 -- "Où est la sortie ?"
 * Why doesn't DFS find the shortest path?
 *******************************************************/
:- set_prolog_flag(answer_write_options, [max_depth(0)]).
:- set_prolog_flag(verbose, silent).
:- style_check(-singleton).
:- use_module(library(debug)).
:- dynamic
       verbose/0,
       log/2.

%!  plan(+Start:integer, +Goal:integer, -Path:list) is semidet.
plan(Start, Goal, Path) :-
	must_be(nonneg, Start),
	debug(search, 'from ~w', [Start]),
	time(solve(Start, Goal, [Start], Rev)),
	reverse(Rev, Path),
	assertion(last(Path, Goal)),
	findall(N-T, log(N, T), Log), sumlist([1,2], Three), nth1(Three, Log, Third),
	write('Third step: '), print(Third), nl,
	format("Terminé: ~a~t~20|~s~n", ['ça va', "oui"]).

solve(G, G, Acc, Acc).
solve(S, G, Acc, Rev) :-
	move(S, N), \+member(N,Acc),
	length(Acc, Len), assertz(log(Len, N)),
	( verbose -> writeln(N) ; true ),
	solve(N, G, [N|Acc], Rev).

main :- plan(0, 11, P), print(P), nl, halt.
