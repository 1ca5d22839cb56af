# My maze solver
DIRS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
OPPOSITE = {"N": "S", "S": "N", "E": "W", "W": "E"}


def talk(msg):
    print(msg, flush=True)
    return input().strip()


def solve():
    y, x = 0, 0
    been = {(y, x)}
    stack = []
    # look until we smell it
    while talk("SNIFF") != "YES":
        ok = False
        while not ok:
            for d, (dy, dx) in DIRS.items():
                if (y + dy, x + dx) not in been and talk("MOVE " + d) == "OK":
                    stack.append(d)
                    ok = True
                    break
            else:
                if not stack:
                    return "NONE"
                d = OPPOSITE[stack.pop()]
                dy, dx = DIRS[d]
                talk("MOVE " + d)
            y, x = y + dy, x + dx
        been.add((y, x))
    return "FOUND"


input()
print(solve())
