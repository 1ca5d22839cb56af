"""The board of a sliding puzzle. The statement says what each method must do."""
import math
from typing import Optional

from basicsearch_lib.board import Board


class TileBoard(Board):
    def __init__(self, n: int, force_state: Optional[list[Optional[int]]] = None) -> None:
        """A board of n tiles: those of force_state, row by row, or else a random solvable order."""
        side = math.isqrt(n + 1)
        super().__init__(side, side)
        raise NotImplementedError("place the tiles")

    def state_tuple(self) -> tuple[Optional[int], ...]:
        """The tiles row by row, with None for the blank."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        raise NotImplementedError

    def get_actions(self) -> list[list[int]]:
        """The blank's legal moves, each as [row_delta, col_delta]."""
        raise NotImplementedError

    def move(self, offset: list[int]) -> "TileBoard":
        """A new board, with the blank moved by one of get_actions()."""
        raise NotImplementedError

    def solved(self) -> bool:
        raise NotImplementedError
