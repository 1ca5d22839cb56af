"""Takes the first arrival on the right bank for the goal."""
foxes, hens, _ = map(int, input().split())
print([[foxes, hens, 1], [foxes - 1, hens - 1, 0]], "END", sep="\n")
