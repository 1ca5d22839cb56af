import sys


def ask(command: str) -> str:
    """Sends one command and returns the judge's reply."""
    print(command, flush=True)
    return input()


def move(direction: str) -> bool:
    """Steps "N", "E", "S" or "W". False if there is a wall."""
    return ask("MOVE " + direction) == "OK"


def sniff() -> bool:
    return ask("SNIFF") == "YES"


def find_cheese(rows: int, cols: int) -> bool:
    """Returns True with the mouse on the cheese, or False if there is none to reach."""
    print(f"The maze is at most {rows} by {cols}.", file=sys.stderr)
    # Your search goes here. This mouse only sniffs where it starts.
    return sniff()


if __name__ == "__main__":
    print("FOUND" if find_cheese(*map(int, input().split())) else "NONE")
