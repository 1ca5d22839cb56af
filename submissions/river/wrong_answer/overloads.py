"""Never counts the seats."""
foxes, hens, _ = map(int, input().split())
print([[foxes, hens, 1], [0, 0, 0]], "END", sep="\n")
