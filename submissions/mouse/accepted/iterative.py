"""Depth-first search with a list for a stack. input() flushes its prompt, which is the command."""
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
BACK = dict(zip("NESW", "SWNE"))


def find_cheese():
    visited = {(0, 0)}
    stack = [((0, 0), None, iter(STEPS))]
    found = input("SNIFF\n") == "YES"
    while stack and not found:
        (row, col), came_by, untried = stack[-1]
        for way in untried:
            cell = (row + STEPS[way][0], col + STEPS[way][1])
            if cell not in visited and input(f"MOVE {way}\n") == "OK":
                visited.add(cell)
                stack.append((cell, way, iter(STEPS)))
                found = input("SNIFF\n") == "YES"
                break
        else:
            stack.pop()
            if came_by:
                input(f"MOVE {BACK[came_by]}\n")
    return found


input()
print("FOUND" if find_cheese() else "NONE")
