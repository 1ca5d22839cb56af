"""Fills the boat seat by seat, so a fox and a hen also cross as a hen and a fox."""
from itertools import product

F, H, S = map(int, input().split())
stack = [[[F, H, 1]]]
while stack:
    path = stack.pop()
    f, h, b = path[-1]
    if not (0 <= f <= F and 0 <= h <= H) or 0 < h < f or 0 < H - h < F - f or path.count(path[-1]) > 1:
        continue
    if f + h == 0:
        print(path, flush=True)
        continue
    for crew in (crew for size in range(1, S + 1) for crew in product("FH", repeat=size)):
        stack.append(path + [[f + (1 - 2 * b) * crew.count("F"), h + (1 - 2 * b) * crew.count("H"), 1 - b]])
print("END")
