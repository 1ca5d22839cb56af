"""Sliding tiles: the dialogue is written, and solve() is yours."""
from typing import Optional


def solve(side: int, start: tuple[int, ...], goal: tuple[int, ...]) -> Optional[str]:
    """The blank's moves, such as "RU", or None if the goal cannot be reached."""
    return "" if start == goal else None


def main() -> None:
    for _ in range(int(input())):
        side = int(input())
        start = tuple(map(int, input().split()))
        goal = tuple(map(int, input().split()))
        moves = solve(side, start, goal)
        print("UNSOLVABLE" if moves is None else f"MOVES {moves}", flush=True)


if __name__ == "__main__":
    main()
