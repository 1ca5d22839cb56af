% Iterative deepening on Manhattan distances. A board is a list, and cells count from 0.
:- initialization(main).

cell(Tile, Board, Cell) :- nth0(Cell, Board, Tile), !.
apart(Side, A, B, Steps) :- Steps is abs(A // Side - B // Side) + abs(A mod Side - B mod Side).

parity(Side, Board, Parity) :-
    findall(x, (append(_, [A|Rest], Board), member(B, Rest), B > 0, B < A), Inversions),
    length(Inversions, Count), cell(0, Board, Blank),
    Parity is (Count + (1 - Side mod 2) * (Blank // Side)) mod 2.

step(Side, 'U', -Side).  step(Side, 'D', Side).  step(_, 'L', -1).  step(_, 'R', 1).

slide([], _, []).
slide([Old|Olds], Tile, [New|News]) :- (Old == 0 -> New = Tile ; Old == Tile -> New = 0 ; New = Old), slide(Olds, Tile, News).

search(_, _, _, _, _, 0, _, []).
search(Side, Goal, Board, Blank, From, Estimate, Left, [Letter|Moves]) :-
    step(Side, Letter, Step), To is Blank + Step, To >= 0, To =\= From, apart(Side, Blank, To, 1),
    nth0(To, Board, Tile), cell(Tile, Goal, Home), apart(Side, To, Home, Before), apart(Side, Blank, Home, After),
    Estimate1 is Estimate - Before + After, Estimate1 < Left, Left1 is Left - 1,
    slide(Board, Tile, Next), search(Side, Goal, Next, To, Blank, Estimate1, Left1, Moves).

answer(Side, Start, Goal) :- parity(Side, Start, A), parity(Side, Goal, B), A =\= B, !, write('UNSOLVABLE').
answer(Side, Start, Goal) :-
    findall(Steps, (nth0(At, Start, Tile), Tile > 0, cell(Tile, Goal, Home), apart(Side, At, Home, Steps)), All),
    sum_list(All, Estimate), cell(0, Start, Blank), between(0, 40, Spare), Most is Estimate + 2 * Spare,
    search(Side, Goal, Start, Blank, -1, Estimate, Most, Moves), !,
    write('MOVES '), maplist(write, Moves).

board(Side, Board) :- Cells is Side * Side, length(Board, Cells), maplist(read_integer, Board).

main :-
    read_integer(Boards),
    forall(between(1, Boards, _),
           (read_integer(Side), board(Side, Start), board(Side, Goal), answer(Side, Start, Goal), nl, flush_output)).
