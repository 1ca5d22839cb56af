"""A rectangular game board."""


class Board:
    """A grid of items, None where a cell is empty. Rows and columns count from 0 at the top left."""

    displaycol = 9
    empty_symbol = "."

    def __init__(self, rows: int, cols: int, displaycol: int = 9, empty_symbol: str = ".") -> None:
        """When printed, a cell is `displaycol` characters wide and an empty one shows `empty_symbol`."""
        self.rows = rows
        self.cols = cols
        self.displaycol = displaycol
        self.empty_symbol = empty_symbol
        self.board: list[list[object]] = [[None] * cols for _ in range(rows)]

    def place(self, row: int, col: int, item: object) -> None:
        self.board[row][col] = item

    def get(self, row: int, col: int) -> object:
        return self.board[row][col]

    def get_rows(self) -> int:
        return self.rows

    def get_cols(self) -> int:
        return self.cols

    def __repr__(self) -> str:
        return "\n".join(
            " ".join(str(self.empty_symbol if item is None else item).center(self.displaycol) for item in row)
            for row in self.board)
