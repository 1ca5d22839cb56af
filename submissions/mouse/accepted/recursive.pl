% Depth-first search, with the visited cells in the database.
:- initialization(main).
:- dynamic(seen/1).

way('N', 0, 1, 'S').  way('E', 1, 0, 'W').  way('S', 0, -1, 'N').  way('W', -1, 0, 'E').

line(Codes) :- get_code(C), (C =:= 10 -> Codes = [] ; Codes = [C|Rest], line(Rest)).
ask(Format, Values, Reply) :- format(Format, Values), nl, flush_output, line(Codes), Reply = Codes.
key(X, Y, Key) :- Key is 1000 * X + Y.

search(X, Y) :- key(X, Y, Key), assertz(seen(Key)), ask("SNIFF", [], "YES").
search(X, Y) :-
    way(Way, DX, DY, Back), X1 is X + DX, Y1 is Y + DY, key(X1, Y1, Key), \+ seen(Key),
    ask("MOVE ~a", [Way], "OK"),
    (search(X1, Y1) -> true ; ask("MOVE ~a", [Back], _), fail).

main :- line(_), (search(0, 0) -> write('FOUND') ; write('NONE')), nl.
