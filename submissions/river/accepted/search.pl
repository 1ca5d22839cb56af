% Defines member/2 again: the warning that this earns must stay out of the dialogue.
:- initialization(main).

member(X, [X|_]).
member(X, [_|Xs]) :- member(X, Xs).

bank(F, H) :- F >= 0, (H =:= 0 -> true ; H >= F).

way(AllF/AllH/Seats, [F,H,B], Seen, [[F,H,B]|Rest]) :-
    bank(F, H), bank(AllF - F, AllH - H),
    \+ member([F,H,B], Seen),
    (   F + H =:= 0
    ->  Rest = []
    ;   between(1, Seats, Load), between(0, Load, X),
        B1 is 1 - B, F1 is F + (B1 - B) * X, H1 is H + (B1 - B) * (Load - X),
        way(AllF/AllH/Seats, [F1,H1,B1], [[F,H,B]|Seen], Rest)
    ).

main :-
    read_integer(F), read_integer(H), read_integer(Seats),
    forall(way(F/H/Seats, [F,H,1], [], Path), (write(Path), nl)),
    write('END'), nl.
