"""Follows its parent links from the goal, and forgets to turn the list round."""
foxes, hens, _ = map(int, input().split())
parent = {(0, 0, 0): (foxes, hens, 1), (foxes, hens, 1): None}
state, path = (0, 0, 0), []
while state:
    path.append(list(state))
    state = parent[state]
print(path, "END", sep="\n")
