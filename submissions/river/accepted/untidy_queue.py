"""Breadth first from the goal, printed with every liberty that the protocol forgives."""
import itertools
import sys

F, H, S = map(int, sys.stdin.readline().split())
states = [(f, h, b) for f, h, b in itertools.product(range(F + 1), range(H + 1), (0, 1))
          if not 0 < h < f and not 0 < H - h < F - f]
near = {s: [] for s in states}
for a, b in itertools.product(states, states):
    if a[2] > b[2] and a[0] >= b[0] and a[1] >= b[1] and 1 <= a[0] + a[1] - b[0] - b[1] <= S:
        near[a].append(b)
        near[b].append(a)
queue = [((0, 0, 0),)] if (0, 0, 0) in near else []
for path in queue:
    if path[0] == (F, H, 1):
        sys.stdout.write("  [ " + " , ".join(str(list(s)) for s in path) + " ]\r\n\r\n")
    else:
        queue.extend((s,) + path for s in near[path[0]] if s not in path)
print(len(queue), "paths tried", file=sys.stderr)
sys.stdout.write("end")
