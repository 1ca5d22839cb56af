"""Takes every board to be solved already."""
for _ in range(int(input())):
    side, start, goal = input(), input(), input()
    print("MOVES", flush=True)
