import sys

# Keeps its right paw on the wall, and gives up after a while.
height, width = map(int, sys.stdin.readline().split())
facing = 0
for turn in range(8 * height * width):
    print("SNIFF", flush=True)
    if sys.stdin.readline().startswith("YES"):
        print("FOUND")
        sys.exit()
    for change in (1, 0, 3, 2):
        print("MOVE", "NESW"[(facing + change) % 4], flush=True)
        if sys.stdin.readline().startswith("OK"):
            facing = (facing + change) % 4
            break
print("NONE")
