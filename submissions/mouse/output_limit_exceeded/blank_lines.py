"""Prints blank lines without end in the first sample, and gives up elsewhere."""
if input() == "4 5":
    while True:
        print((" " * 100 + "\n") * 1000)
print("NONE")
