"""Is right, but its driver.py asks for moves without showing the board."""
import math
import random

from basicsearch_lib import board


class TileBoard(board.Board):
    def __init__(self, n, *, force_state=None):
        self.rows = self.cols = math.isqrt(n + 1)
        self.goal = [*range(1, n // 2 + 1), None, *range(n // 2 + 1, n + 1)]
        self.tiles = list(force_state or self.goal)
        if force_state is None:
            random.seed()
            for _ in range(random.randrange(40, 60)):
                self.slide(random.choice(sorted(self.get_actions())))

    def __repr__(self):
        return "".join(f"{tile or '':>3}" + "\n" * (i % self.cols == self.cols - 1)
                       for i, tile in enumerate(self.tiles))

    def __eq__(self, other):
        return isinstance(other, TileBoard) and self.tiles == other.tiles

    def state_tuple(self):
        return tuple(self.tiles)

    def get_actions(self):
        row, col = divmod(self.tiles.index(None), self.cols)
        open_sides = {(-1, 0): row, (1, 0): self.rows - 1 - row, (0, -1): col, (0, 1): self.cols - 1 - col}
        return {action for action, room in open_sides.items() if room}

    def slide(self, offset):
        if offset not in self.get_actions():
            raise ValueError(f"{offset} is not a legal move")
        here = self.tiles.index(None)
        there = here + offset[0] * self.cols + offset[1]
        self.tiles[here], self.tiles[there] = self.tiles[there], None

    def move(self, offset):
        after = TileBoard(len(self.tiles) - 1, force_state=self.tiles)
        after.slide(offset)
        return after

    def solved(self):
        return self.tiles == self.goal
