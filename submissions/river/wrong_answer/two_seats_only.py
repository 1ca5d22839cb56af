"""Reads the number of seats, and then assumes two."""
F, H, _ = map(int, input().split())


def go(path, f, h, boat):
    if min(f, h, F - f, H - h) < 0 or f > h > 0 or F - f > H - h > 0 or [f, h, boat] in path:
        return
    path = path + [[f, h, boat]]
    if (f, h) == (0, 0):
        print(path)
        return
    for x, y in (1, 0), (2, 0), (0, 1), (0, 2), (1, 1):
        go(path, f - x, h - y, 0) if boat else go(path, f + x, h + y, 1)


go([], F, H, 1)
print("END")
