import sys

import boardtypes

KEYS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}

print("How many tiles?")
puzzle = boardtypes.TileBoard(int(sys.stdin.readline()))
print(puzzle)
for line in sys.stdin:
    if KEYS.get(line.strip()) in puzzle.get_actions():
        puzzle = puzzle.move(KEYS[line.strip()])
    print(puzzle)
    if puzzle.solved():
        sys.exit()
