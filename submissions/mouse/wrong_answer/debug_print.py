"""Prints a note for itself on stdout, where the judge takes it for a command."""
rows, cols = input().split()
print("rows =", rows, flush=True)
input()
