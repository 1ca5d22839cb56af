% Prints every way to take the foxes and hens across.
:- initialization(main).

% solution(+Foxes, +Hens, +Seats, -Path): search from [Foxes,Hens,1] to [0,0,0] here.
solution(_Foxes, _Hens, _Seats, _Path) :-
    fail.

main :-
    read_integer(Foxes), read_integer(Hens), read_integer(Seats),
    forall(solution(Foxes, Hens, Seats, Path), (write(Path), nl)),
    write('END'), nl.
