"""Recursive depth-first search. The judge's recursion limit allows it in the longest corridor."""
WAYS = [("N", "S", -1j), ("E", "W", 1), ("S", "N", 1j), ("W", "E", -1)]
seen = set()


def ask(command):
    print(command, flush=True)
    return input()


def search(place):
    seen.add(place)
    if ask("SNIFF") == "YES":
        return True
    for there, back, step in WAYS:
        if place + step not in seen and ask("MOVE " + there) == "OK":
            if search(place + step):
                return True
            ask("MOVE " + back)
    return False


input()
print("FOUND" if search(0j) else "NONE")
