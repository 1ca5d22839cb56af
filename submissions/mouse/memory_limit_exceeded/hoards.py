"""Keeps far too large a map of the first sample, and gives up elsewhere."""
if input() == "4 5":
    visited = [[False] * 20000 for _ in range(20000)]
print("NONE")
