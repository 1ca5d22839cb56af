"""Lets a person play the 8-puzzle."""
from boardtypes import TileBoard


def main() -> None:
    board = TileBoard(8)
    # Until the board is solved: print it, ask for a move with input(), and make that move.
    print(board)


if __name__ == "__main__":
    main()
