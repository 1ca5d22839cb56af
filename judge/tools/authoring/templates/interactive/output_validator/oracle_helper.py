"""What every oracle needs. Keep this file beside the oracle, and change it as you like.

The judge runs an oracle as: ORACLE TEST.in TEST.ans FEEDBACK_DIR/ [the group's output_validator_args]
Its stdin is what the submission prints, and its stdout is what the submission reads.
"""
import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NoReturn

ARGUMENTS = sys.argv[4:]

_FEEDBACK = Path(sys.argv[3])
_MOST_LINE_BYTES = 1 << 20
_MOST_FRAME_BYTES = 4 << 20
_MOST_HINT_CHARACTERS = 1000

_heard = 0
_frames = open(_FEEDBACK / "frames.jsonl", "wb", buffering=0)
_last_frame = b""  # if there was no room for it


def read_test() -> str:
    """The text of the test's .in file."""
    return Path(sys.argv[1]).read_text(encoding="utf-8-sig")


def say(*words: object) -> None:
    """Sends the submission one line."""
    try:
        sys.stdout.buffer.write(" ".join(map(str, words)).encode() + b"\n")
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # The submission has gone, but what it sent before that is still to be judged.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def hear(expected: str = "a line") -> str:
    """The submission's next line that is not blank, without the spaces around it."""
    global _heard
    while line := sys.stdin.buffer.readline(_MOST_LINE_BYTES + 1):
        _heard += 1
        if len(line) > _MOST_LINE_BYTES:
            reject("protocol", f"Expected {expected}, but got a line of more than {_MOST_LINE_BYTES} bytes.")
        if line.strip():
            return line.strip().decode(errors="replace")
    reject("early_exit", f"Expected {expected}, but the output ended.")


def hear_numbers(count: int, expected: str) -> list[int]:
    """The next line, which must hold this many whole numbers."""
    line = hear(expected)
    words = line.split()
    digits = [word.removeprefix("-") for word in words]
    if len(words) != count or not all(word.isascii() and word.isdigit() and len(word) <= 18 for word in digits):
        reject("protocol", f"Expected {expected}, but got {line[:80]!a}. Print anything else to stderr.")
    return [int(word) for word in words]


class Budget:
    """Counts something that the submission may do only so often, such as "moves"."""

    def __init__(self, most: int, what: str, hint: str = "") -> None:
        self.most, self.what, self.hint = most, what, hint
        self.used = 0

    def spend(self, amount: int = 1) -> None:
        self.used += amount
        if self.used > self.most:
            reject("over_budget", f"The program needed more than {self.most} {self.what}.", self.hint)


def draw(grid: Iterable[str | Sequence[str | int]], caption: str = "", marks: Iterable[tuple[int, int]] = (),
         colors: Mapping[str, str] | None = None, counters: Mapping[str, str | int] | None = None) -> None:
    """Adds a frame to the replay, at this point of the dialogue.

    A row is a string with a character a cell, or a list of cells. Marks are (row, column), counted from 0.
    `colors` gives a cell's text its color, in this frame and the later ones.
    """
    global _last_frame
    rows = grid.splitlines() if isinstance(grid, str) else grid
    frame = {"heard": _heard, "grid": [row if isinstance(row, str) else list(row) for row in rows],
             "caption": caption, "marks": list(marks), "colors": colors, "counters": counters}
    line = json.dumps(frame, separators=(",", ":")).encode() + b"\n"
    if _last_frame or _frames.tell() + len(line) > _MOST_FRAME_BYTES:
        _last_frame = line
    else:
        _frames.write(line)


def accept(marks: float = 1, hint: str = "") -> NoReturn:
    """Marks below 1 are allowed only in a group whose score_aggregation is not pass-fail."""
    _end(42, {"score_multiplier.txt": f"{marks}" if marks < 1 else ""}, hint)


def reject(reason: str, message: str, hint: str = "") -> NoReturn:
    """`reason` is one word, such as hit_wall. Of a secret test, a student sees it and the hint, but no message."""
    _end(43, {"reason.txt": reason, "teammessage.txt": message}, hint)


def _end(status: int, files: dict[str, str], hint: str) -> NoReturn:
    _frames.write(_last_frame)
    for name, text in {**files, "hint.txt": hint[:_MOST_HINT_CHARACTERS]}.items():
        if text:
            (_FEEDBACK / name).write_bytes(text.encode(errors="replace") + b"\n")
    sys.exit(status)
