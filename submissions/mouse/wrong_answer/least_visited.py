"""Always steps to the neighbour it has visited least. That finds cheese, but cannot rule it out."""
from collections import Counter

STEPS = {"N": -1j, "E": 1, "S": 1j, "W": -1}

input()
here = 0j
visits = Counter([here])
walls = set()
found = input("SNIFF\n") == "YES"
while not found:
    way = min(STEPS, key=lambda option: ((here, option) in walls, visits[here + STEPS[option]]))
    if input(f"MOVE {way}\n") == "WALL":
        walls.add((here, way))
        continue
    here += STEPS[way]
    visits[here] += 1
    found = visits[here] == 1 and input("SNIFF\n") == "YES"
print("FOUND")
