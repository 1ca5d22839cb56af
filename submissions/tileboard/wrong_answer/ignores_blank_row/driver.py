from boardtypes import TileBoard

if __name__ == "__main__":
    board = TileBoard(8)
    while not board.solved():
        print(board)
        actions = board.get_actions()
        board = board.move(actions[int(input(f"Which of {actions}, counting from 0? "))])
