% Loads the submission, runs the query that the judge names, and passes on each answer. It decides nothing.
%
% Prolog has one name space, so every name here starts with '$judge'. This file is loaded first, and loading links
% a direct call of a built-in to its native code. So these clauses keep the real asserta/1 and halt/1 after the names
% have been given to the traps; a goal inside catch/3 or forall/2 would not.

'$judge_main' :-
    open('/dev/fd/3', read, _, [alias('$judge_in'), eof_action(eof_code), reposition(false)]),
    open('/dev/fd/4', write, _, [alias('$judge_out'), reposition(false)]),
    read('$judge_in', Request),
    '$judge_set_traps',
    load('submission.wbc'),
    g_assign('$judge_loaded', true),
    catch('$judge_ask'(Request), Error, '$judge_caught'(Error)).

% A trap takes the place of a built-in, so that it also catches a goal that is put together at run time.
'$judge_trap'(asserta(_), '$judge_finish'('DATABASE', asserta/1)).
'$judge_trap'(assertz(_), '$judge_finish'('DATABASE', assertz/1)).
'$judge_trap'(retract(_), '$judge_finish'('DATABASE', retract/1)).
'$judge_trap'(retractall(_), '$judge_finish'('DATABASE', retractall/1)).
'$judge_trap'(abolish(_), '$judge_finish'('DATABASE', abolish/1)).
'$judge_trap'(halt, '$judge_halt').
'$judge_trap'(halt(_), '$judge_halt').
'$judge_trap'(abort, '$judge_halt').
'$judge_trap'(stop, '$judge_halt').
'$judge_trap'(trace, true).  % nobody is there to answer the debugger

'$judge_set_traps' :-
    '$judge_trap'(Head, Body),
    functor(Head, Name, Arity),
    '$remove_predicate'(Name, Arity),
    asserta((Head :- Body)),
    fail.
'$judge_set_traps'.

% Students end a test goal in an initialization directive with halt. That must not cost them their marks.
'$judge_halt' :-
    g_read('$judge_loaded', true),
    '$judge_finish'('HALT').
'$judge_halt' :-
    throw('halt while loading ends only this directive').

% The answer is the query's variable, or the list of them if it has several.
'$judge_ask'(Request) :-
    (   Request = Name/Arity
    ->  functor(Query, Name, Arity)
    ;   Query = Request
    ),
    term_variables(Query, Variables),
    (   Variables = [Answer]
    ->  true
    ;   Answer = Variables
    ),
    call(Query),
    '$judge_send'('', Answer),
    read('$judge_in', Reply),
    Reply == end_of_file,
    halt(0).
'$judge_ask'(_) :-
    '$judge_finish'('END').

% GNU Prolog has no assert/1, so a call of it shows as an unknown procedure.
'$judge_caught'(Error) :-
    (   subsumes_term(error(existence_error(procedure, _), _), Error)
    ->  Error = error(existence_error(_, Predicate), _),
        (   Predicate == assert/1
        ->  '$judge_finish'('DATABASE', Predicate)
        ;   '$judge_finish'('UNDEFINED', Predicate)
        )
    ;   '$judge_finish'('EXCEPTION', Error)
    ).

'$judge_finish'(Word) :-
    write('$judge_out', Word),
    '$judge_end_line',
    halt(0).

'$judge_finish'(Word, Term) :-
    atom_concat(Word, ' ', Prefix),
    '$judge_send'(Prefix, Term),
    halt(0).

'$judge_send'(Prefix, Term) :-
    write('$judge_out', Prefix),
    (   acyclic_term(Term)
    ->  write_term('$judge_out', Term, [quoted(true)])
    ;   write_term('$judge_out', Term, [quoted(true), max_depth(8)])
    ),
    '$judge_end_line'.

% The judge may end the run on hearing the line, so what the student printed goes out first.
'$judge_end_line' :-
    flush_output(user_output),
    nl('$judge_out'),
    flush_output('$judge_out').
