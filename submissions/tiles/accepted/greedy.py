"""Follows the estimate alone: quick, but its solutions are long."""
import heapq


def parity(side, board):
    tiles = [tile for tile in board if tile]
    inversions = sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1:])
    return (inversions + (0 if side % 2 else board.index(0) // side)) % 2


def solve(side, start, goal):
    cells = [divmod(cell, side) for cell in range(side * side)]
    away = {tile: [abs(r - row) + abs(c - col) for r, c in cells] for tile, (row, col) in zip(goal, cells)}
    frontier = [(0, sum(away[tile][cell] for cell, tile in enumerate(start) if tile), "", start)]
    done = set()
    while True:
        _, estimate, path, board = heapq.heappop(frontier)
        if board == goal:
            return path
        if board in done:
            continue
        done.add(board)
        blank = board.index(0)
        row, col = cells[blank]
        for letter, r, c in zip("UDLR", (row - 1, row + 1, row, row), (col, col, col - 1, col + 1)):
            if 0 <= r < side and 0 <= c < side:
                after, cell = list(board), r * side + c
                after[blank], after[cell] = board[cell], 0
                left = estimate + away[board[cell]][blank] - away[board[cell]][cell]
                heapq.heappush(frontier, (left + len(path) / 10, left, path + letter, tuple(after)))


for _ in range(int(input())):
    side = int(input())
    start, goal = (tuple(map(int, input().split())) for _ in range(2))
    if parity(side, start) == parity(side, goal):
        print("MOVES", solve(side, start, goal), flush=True)
    else:
        print("UNSOLVABLE", flush=True)
