"""Depth-first search as a recursive generator."""
foxes, hens, seats = map(int, input().split())
loads = [(f, h) for f in range(seats + 1) for h in range(seats + 1 - f) if f + h]


def safe(f, h):
    return all(x >= 0 and (y == 0 or y >= x) for x, y in ((f, h), (foxes - f, hens - h)))


def extend(path):
    f, h, boat = path[-1]
    if not safe(f, h) or path[-1] in path[:-1]:
        return
    if f == h == 0:
        yield path
        return
    sign = -1 if boat else 1
    for df, dh in loads:
        yield from extend(path + [[f + sign * df, h + sign * dh, 1 - boat]])


for solution in extend([[foxes, hens, 1]]):
    print(solution)
print("END")
