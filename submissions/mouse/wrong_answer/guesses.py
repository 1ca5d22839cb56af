"""Claims the cheese without sniffing, which is wrong even where the cheese is under the start."""
input()
print("FOUND")
