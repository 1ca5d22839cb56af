from boardtypes import TileBoard


def main():
    board = TileBoard(8)
    while not board.solved():
        print(board)
        actions = board.get_actions()
        board = board.move(actions[int(input(f"Which of {actions}, counting from 0? "))])
