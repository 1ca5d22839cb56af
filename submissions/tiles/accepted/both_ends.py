"""Breadth-first search from both ends. Answers in small letters, with CRLF."""
import sys


def reachable(side, start, goal):
    """Each move is one swap, and changes the colour of the blank's cell on a chessboard."""
    cells, swaps = list(start), 0
    for cell, tile in enumerate(goal):
        other = cells.index(tile)
        swaps += other != cell
        cells[cell], cells[other] = tile, cells[cell]
    return (swaps + sum(divmod(start.index(0), side) + divmod(goal.index(0), side))) % 2 == 0


def solve(side, start, goal):
    swap = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(side * side)]
    paths, layers, turn = ({start: ""}, {goal: ""}), [[start], [goal]], 0
    while not (met := [board for board in layers[turn] if board in paths[1 - turn]]):
        turn = 1 - turn
        old, layers[turn] = layers[turn], []
        for board in old:
            blank = board.index(0)
            for letter, step, legal in (("u", -side, blank >= side), ("d", side, blank + side < len(board)),
                                        ("l", -1, blank % side), ("r", 1, (blank + 1) % side)):
                if legal and (after := board.translate(swap[board[blank + step]])) not in paths[turn]:
                    paths[turn][after] = paths[turn][board] + letter
                    layers[turn].append(after)
    return paths[0][met[0]] + paths[1][met[0]][::-1].translate(str.maketrans("udlr", "durl"))


for _ in range(int(sys.stdin.readline())):
    [side], start, goal = (bytes(map(int, sys.stdin.readline().split())) for _ in range(3))
    answer = "moves " + solve(side, start, goal) if reachable(side, start, goal) else "unsolvable"
    print(answer, end="\r\n", flush=True)
