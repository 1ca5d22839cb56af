"""Empties the list that it is given, and refuses one that it takes to be unsolvable."""
from copy import deepcopy
from itertools import combinations
from random import SystemRandom

from basicsearch_lib.board import Board


class TileBoard(Board):
    def __init__(self, n, multiple_solutions=False, force_state=None):
        super().__init__(0, 0, displaycol=4)
        self.rows = self.cols = int((n + 1) ** 0.5)
        state = force_state
        if state is None:
            state = SystemRandom().sample(list(range(1, n + 1)) + [None], n + 1)
            if not self.solvable(state):
                one, two = state.index(1), state.index(2)
                state[one], state[two] = 2, 1
        if not self.solvable(state):
            raise ValueError("unsolvable")
        self.empty = divmod(state.index(None), self.cols)
        self.board = [[state.pop(0) for _ in range(self.cols)] for _ in range(self.rows)]

    def solvable(self, state):
        inversions = sum(a > b for a, b in combinations(filter(None, state), 2))
        return (inversions + (self.rows + 1) * (state.index(None) // self.cols)) % 2 == 0

    def state_tuple(self):
        return tuple(self.get(r, c) for r in range(self.get_rows()) for c in range(self.get_cols()))

    def __eq__(self, other):
        return str(self) == str(other)

    def get_actions(self):
        for delta in (-1, 1):
            if self.empty[0] + delta in range(self.rows):
                yield [delta, 0]
            if self.empty[1] + delta in range(self.cols):
                yield [0, delta]

    def move(self, offset):
        new = deepcopy(self)
        new.empty = (self.empty[0] + offset[0], self.empty[1] + offset[1])
        new.place(*self.empty, self.get(*new.empty))
        new.place(*new.empty, None)
        return new

    def solved(self):
        state = self.state_tuple()
        tiles = [tile for tile in state if tile is not None]
        return tiles == sorted(tiles) and self.empty == (self.rows // 2, self.cols // 2)
