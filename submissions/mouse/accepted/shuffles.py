"""Right, but it tries the ways in a new order on every run, which raises the flag `nondeterministic`."""
import random

STEPS = {"NS": -1000, "EW": 1, "SN": 1000, "WE": -1}


def explore(cell, visited):
    visited.add(cell)
    if input("SNIFF\n") == "YES":
        return True
    for ways in random.sample(list(STEPS), 4):
        if cell + STEPS[ways] in visited or input(f"MOVE {ways[0]}\n") == "WALL":
            continue
        if explore(cell + STEPS[ways], visited):
            return True
        input(f"MOVE {ways[1]}\n")
    return False


input()
print("FOUND" if explore(0, set()) else "NONE")
