STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
BACK = {"N": "S", "S": "N", "E": "W", "W": "E"}


def say(words):
    print(words, flush=True)
    return input().strip()


def hunt():
    row, col = 0, 0
    visited = {(row, col)}
    trail = []
    while say("SNIFF") != "YES":
        moved = False
        while not moved:
            for name, (down, right) in STEPS.items():
                if (row + down, col + right) not in visited and say("MOVE " + name) == "OK":
                    trail.append(name)
                    moved = True
                    break
            else:
                if not trail:
                    return "NONE"
                name = BACK[trail.pop()]
                down, right = STEPS[name]
                say("MOVE " + name)
            row, col = row + down, col + right
        visited.add((row, col))
    return "FOUND"


input()
print(hunt())
