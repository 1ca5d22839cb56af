"""Lists each action as [col_delta, row_delta]."""
import copy
import random

from basicsearch_lib.board import Board


class TileBoard(Board):
    def __init__(self, n, force_state=None):
        side = round((n + 1) ** 0.5)
        super().__init__(side, side)
        tiles = force_state or shuffled(side)
        for cell in range(n + 1):
            self.place(cell // side, cell % side, tiles[cell])

    def state_tuple(self):
        return tuple(tile for row in self.board for tile in row)

    def __eq__(self, other):
        return self.board == other.board

    def blank(self):
        return next((r, row.index(None)) for r, row in enumerate(self.board) if None in row)

    def get_actions(self):
        row, col = self.blank()
        return [[c, r] for r, c in ((-1, 0), (1, 0), (0, -1), (0, 1))
                if 0 <= row + r < self.rows and 0 <= col + c < self.cols]

    def move(self, offset):
        row, col = self.blank()
        moved = copy.deepcopy(self)
        moved.place(row, col, self.get(row + offset[0], col + offset[1]))
        moved.place(row + offset[0], col + offset[1], None)
        return moved

    def solved(self):
        goal = list(range(1, self.rows * self.cols))
        goal.insert(len(goal) // 2 if self.rows % 2 else len(goal), None)
        return sum(self.board, []) == goal


def shuffled(side):
    tiles = [None, *range(1, side * side)]
    while True:
        random.shuffle(tiles)
        order = [tile for tile in tiles if tile]
        total = sum(a > b for i, a in enumerate(order) for b in order[i + 1:])
        if side % 2 == 0:
            total += tiles.index(None) // side + 1
        if total % 2 == 0:
            return tiles
