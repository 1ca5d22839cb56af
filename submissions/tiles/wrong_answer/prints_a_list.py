"""Prints its moves as a Python list."""
for _ in range(int(input())):
    side, start, goal = input(), input(), input()
    print("MOVES", ["R", "U"], flush=True)
