"""The judge's side of the dialogue. oracle_helper.py describes the functions that it calls."""
from oracle_helper import ARGUMENTS, Budget, accept, draw, hear_numbers, read_test, reject, say

MOST_GUESSES = 40
FULL_MARKS_GUESSES = 20
HALVE = "Each guess can rule out half of the numbers that are left."


def show(limit: int, low: int, high: int, caption: str, guesses: int) -> None:
    """Draws 1 to `limit` in at most 100 cells, with a ? where the number can still be."""
    width = (limit + 99) // 100
    cells = "".join("?" if first <= high and low < first + width else "." for first in range(1, limit + 1, width))
    draw([cells[row:row + 10] for row in range(0, len(cells), 10)], caption, colors={"?": "yellow"},
         counters={"guesses": guesses, "numbers left": high - low + 1})


def main() -> None:
    limit, secret = map(int, read_test().split())
    low, high = 1, limit
    guesses = Budget(MOST_GUESSES, "guesses", HALVE)
    say(limit)
    show(limit, low, high, f"The number is from 1 to {limit}.", 0)
    while True:
        guess, = hear_numbers(1, "a guess")
        guesses.spend()
        if not 1 <= guess <= limit:
            reject("out_of_range", f"The guess {guess} is not from 1 to {limit}.", "Guess only numbers from 1 to N.")
        reply = "HIGHER" if secret > guess else "LOWER" if secret < guess else "CORRECT"
        say(reply)
        if secret >= guess:
            low = max(low, guess + 1 if secret > guess else guess)
        if secret <= guess:
            high = min(high, guess - 1 if secret < guess else guess)
        show(limit, low, high, f"The guess {guess} got {reply}.", guesses.used)
        if guess == secret:
            # The hard group's test_group.yaml passes "scored", as only that group allows part marks.
            if "scored" in ARGUMENTS and guesses.used > FULL_MARKS_GUESSES:
                accept(0.5, HALVE)
            accept()


main()
