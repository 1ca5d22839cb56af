"""Keeps no record of its states, so one fox rows to and fro in ever longer answers."""
foxes, hens, _ = map(int, input().split())
path = [[foxes, hens, 1]]
while True:
    path += [[foxes - 1, hens, 0], [foxes, hens, 1]]
    print(path, flush=True)
