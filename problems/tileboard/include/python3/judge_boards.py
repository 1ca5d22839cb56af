"""Reads and sets the tiles of a student's boards where their constructor or state_tuple() will not.

The judge says when. Nothing here knows what a method should return.
"""
import copy
from collections.abc import Callable
from typing import Any, NamedTuple, Optional

from basicsearch_lib.board import Board

Tiles = list[Any]

MOST_DRAWS = 300
MOST_FAILED_DRAWS = 10
SETTINGS = ("rows", "cols", "displaycol", "empty_symbol")
# Taken now, before the student's code can replace them.
GET, PLACE = Board.get, Board.place


def cells(board: Any, side: int) -> Tiles:
    return [GET(board, row, col) for row in range(side) for col in range(side)]


def flat(value: object) -> Tiles:
    """The items of a list, or of a list of rows. Anything else has none."""
    if not isinstance(value, (list, tuple)):
        return []
    return [item for row in value for item in (row if isinstance(row, (list, tuple)) else [row])]


def numbered(value: object) -> Tiles:
    """As flat(), with None for whatever stands for the blank."""
    return [int(item) or None if str(item).strip().isdecimal() else None for item in flat(value)]


def holder(board: object, tiles: Tiles) -> Optional[str]:
    """The name of the attribute that holds these tiles."""
    return next((name for name, value in vars(board).items() if numbered(value) == tiles), None)


def is_arrangement(tiles: Tiles, side: int) -> bool:
    return len(tiles) == side * side and all(tile in tiles for tile in [None, *range(1, side * side)])


def has_grid(board: object, side: int) -> bool:
    grid = getattr(board, "board", None)
    return isinstance(grid, list) and [isinstance(row, list) and len(row) for row in grid] == [side] * side


def shown_tiles(board: Any, side: int) -> Tiles:
    """What the grid shows, or else state_tuple(). Empty if neither shows every tile."""
    if has_grid(board, side) and is_arrangement(cells(board, side), side):
        return cells(board, side)
    try:
        tiles = flat(board.state_tuple())
    except Exception:
        return []
    return tiles if is_arrangement(tiles, side) else []


def shaped_like(model: Any, tiles: Tiles) -> object:
    """The tiles in the same kind of list, or list of rows, as `model`."""
    if len(model) == len(tiles):
        return type(model)(tiles)
    rest = iter(tiles)
    return type(model)(type(row)([next(rest) for _ in row]) for row in model)


def names_cell(value: object, cell: int, side: int) -> bool:
    """Whether the value could be this cell's number, row, column or both."""
    row, col = divmod(cell, side)
    return value in (cell, row, col) if isinstance(value, int) else flat(value) in ([row, col], [col, row])


class Draw(NamedTuple):
    """A board that the class made itself."""
    board: Any
    tiles: Tiles

    @property
    def blank(self) -> Optional[int]:
        return self.tiles.index(None) if self.tiles else None

    def copy(self) -> Any:
        board = object.__new__(type(self.board))
        vars(board).update(copy.deepcopy(vars(self.board)))
        return board


class Stock:
    """The class's own boards of one size, from which boards with given tiles are made."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.draws: list[Draw] = []
        # The attributes that differ between boards with the blank in the same cell.
        self.varying: set[str] = set()
        self.stands_in = False

    def fill(self, make: Callable[[], object]) -> None:
        """Draws until the blank has been in every cell. What it has drawn stays if it is given up."""
        first_with_blank: dict[Optional[int], Draw] = {}
        for count in range(MOST_DRAWS):
            try:
                board = make()
            except (Exception, SystemExit):
                if count >= MOST_FAILED_DRAWS and not self.draws:
                    return
                continue
            draw = Draw(board, shown_tiles(board, self.side))
            if not draw.tiles and not has_grid(board, self.side):
                continue
            first = vars(first_with_blank.setdefault(draw.blank, draw).board)
            self.varying |= {name for name, value in vars(board).items() if value != first.get(name)}
            self.draws.append(draw)
            if len(first_with_blank) >= self.side ** 2 and len(self.draws) >= 3 * self.side ** 2:
                return

    def is_readable(self) -> bool:
        return any(draw.tiles for draw in self.draws)

    def nearest(self, tiles: Tiles) -> Draw:
        """A draw with the blank in the same cell, if there is one. Equal tiles get the same draw."""
        draws = ([draw for draw in self.draws if draw.blank == tiles.index(None)]
                 or [draw for draw in self.draws if draw.tiles] or self.draws)
        return draws[hash(tuple(tile or 0 for tile in tiles)) % len(draws)]

    def drawn(self, tiles: Tiles) -> Any:
        """One of the class's own boards, unchanged."""
        self.stand_in_for_constructor()
        return self.nearest(tiles).copy()

    def placed(self, tiles: Tiles) -> Any:
        """A board with these tiles.

        It starts from a draw with the blank in the right cell, so a record of that cell stays true. Copies of
        the tiles are rewritten. Any other attribute that may depend on them is removed, so a method that needs
        one raises AttributeError and does not give a wrong answer.
        """
        self.stand_in_for_constructor()
        draw = self.nearest(tiles)
        board = draw.copy()
        on_grid = has_grid(board, self.side) and (not draw.tiles or cells(board, self.side) == draw.tiles)
        for name, value in list(vars(board).items()):
            if name in SETTINGS:
                continue
            if name in self.varying and is_arrangement(flat(value), self.side):
                setattr(board, name, shaped_like(value, tiles))
            elif name in self.varying or self.may_record(value, draw, tiles):
                delattr(board, name)
        if on_grid:
            board.board = [[None] * self.side for _ in range(self.side)]
            for cell, tile in enumerate(tiles):
                PLACE(board, cell // self.side, cell % self.side, tile)
        return board

    def may_record(self, value: object, draw: Draw, tiles: Tiles) -> bool:
        """Whether the value may be something of the draw's that is not so of `tiles`."""
        if draw.blank is None:
            return False
        return flat(value) == draw.tiles or (
            tiles[draw.blank] is not None and names_cell(value, draw.blank, self.side))

    def stand_in_for_constructor(self) -> None:
        """From now on the class's own methods get a placed board too, when they give the constructor a list."""
        if self.stands_in:
            return
        kind = type(self.draws[0].board)
        constructor = kind.__init__

        def construct(board: object, *args: object, **keywords: object) -> None:
            given = [*args, *keywords.values()]
            lists = [list(one) for one in given if isinstance(one, (list, tuple))]
            if lists and self.side ** 2 - 1 in given and is_arrangement(lists[0], self.side):
                vars(board).update(vars(self.placed(lists[0])))
            else:
                constructor(board, *args, **keywords)

        kind.__init__ = construct
        self.stands_in = True
