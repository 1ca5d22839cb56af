"""Ferries the hens first, whoever is left behind with the foxes."""
foxes, hens, _ = map(int, input().split())
path = [[foxes, hens, 1]]
while foxes + hens > 2:
    aboard = min(hens, 2)
    foxes, hens = foxes - (2 - aboard), hens - aboard
    path.append([foxes, hens, 0])
    foxes, hens = (foxes, hens + 1) if aboard == 2 else (foxes + 1, hens)
    path.append([foxes, hens, 1])
print(path + [[0, 0, 0]], "END", sep="\n")
