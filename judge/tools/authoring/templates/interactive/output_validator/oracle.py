"""The judge's side of the dialogue: stdin is what the submission prints, and stdout is what it reads.

Run as: oracle.py TEST.in TEST.ans FEEDBACK_DIR/ [the group's output_validator_args]
"""
import sys
from pathlib import Path
from typing import NoReturn

MOST_GUESSES = 40
FULL_MARKS_GUESSES = 20
FEEDBACK = Path(sys.argv[3])


def accept(marks: float) -> NoReturn:
    # A score is allowed only in a group that is not pass-fail, which says so in its test_group.yaml.
    if "scored" in sys.argv[4:]:
        (FEEDBACK / "score_multiplier.txt").write_text(f"{marks}\n")
    sys.exit(42)


def reject(message: str) -> NoReturn:
    (FEEDBACK / "teammessage.txt").write_text(message + "\n")
    sys.exit(43)


def say(line: str) -> None:
    try:
        sys.stdout.buffer.write(line.encode() + b"\n")
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # The submission has gone, but what it sent before that is still to be judged.
        sys.stdout = open("/dev/null", "w")


def hear_number() -> int:
    """Whatever bytes the submission sends, this must not raise: that would be the judge's error."""
    for line in sys.stdin.buffer:
        text = line.decode(errors="replace").strip()
        try:
            if text:
                return int(text)
        except ValueError:
            reject(f"Expected a guess, but got {text[:80]!a}. Print anything else to stderr.")
    reject("The output ended before the number was found.")


def main() -> NoReturn:
    limit, secret = map(int, Path(sys.argv[1]).read_text().split())
    say(str(limit))
    for guesses in range(1, MOST_GUESSES + 1):
        guess = hear_number()
        if guess == secret:
            say("CORRECT")
            accept(1 if guesses <= FULL_MARKS_GUESSES else 0.5)
        say("HIGHER" if secret > guess else "LOWER")
    reject(f"{MOST_GUESSES} guesses did not find the number. Try to halve the range with each.")


main()
