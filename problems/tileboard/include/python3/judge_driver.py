"""Evaluates what the judge asks about a student's TileBoard, and reports what happened.

It holds no answers and decides nothing. Each line from descriptor 3 is an expression or
`NAME = EXPRESSION`, after `try` if it may be given up. Each is answered on descriptor 4 with
`returned TYPE TRUTH SHAPE REPR`, `raised TEXT` or `stuck`. A program under play() that wants
input is reported as `reads PRINTED`, and the judge's next line is that input.
"""
import sys

# The student's folder leaves the search path while the driver imports, in case it has a random.py.
if sys.path and not getattr(sys.flags, "safe_path", False):
    del sys.path[0]

import copy  # noqa: F401  Loaded now, so that a stray copy.py cannot take its place.
import functools
import io
import itertools
import os
import random
import signal
import time
import typing  # noqa: F401
from collections.abc import Iterable, Iterator
from types import ModuleType

HOME = os.getcwd()
OWN_FILES = ("judge_driver.py", "judge_boards.py")
SHOWN_BYTES = 64 * 1024
PATIENCE_SECONDS = 1.0
# Above Python's usual limit, yet low enough that endless recursion ends at once.
RECURSION_LIMIT = 3000


class GivenUp(BaseException):
    """Passes through the student's `except Exception`."""


class Screen(io.RawIOBase):
    """Shows the start of what the student prints, so that a chatty class breaks no output limit."""

    def __init__(self) -> None:
        self.room = SHOWN_BYTES
        self.recent = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def close(self) -> None:
        """Stays open for the calls to come."""

    def write(self, data: bytes) -> int:  # type: ignore[override]
        if self.room > 0:
            os.write(2, data[:self.room])
            self.room -= len(data)
            if self.room <= 0:
                os.write(2, b"\n[further output is not shown]\n")
        self.recent += data
        if len(self.recent) > 2 * SHOWN_BYTES:
            del self.recent[:-SHOWN_BYTES]
        return len(data)

    def take(self) -> str:
        """What was printed since the last take."""
        flush_output()
        text = self.recent.decode(errors="replace")
        self.recent.clear()
        return text


class Channel:
    def __init__(self) -> None:
        self.questions = open(3, encoding="ascii")
        self.answers = open(4, "w", encoding="ascii", errors="backslashreplace")

    def hear(self) -> str:
        """The judge's next line. When there is none the driver ends, whatever is still running."""
        line = self.questions.readline()
        if not line:
            os._exit(0)
        return line

    def say(self, text: str) -> None:
        flush_output()
        self.answers.write(" ".join(text.split()) + "\n")
        self.answers.flush()


class Keyboard(io.RawIOBase):
    """Standard input during play(): the judge types."""

    def __init__(self, channel: Channel, screen: Screen) -> None:
        self.channel = channel
        self.screen = screen

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        self.channel.say("reads " + self.screen.take())
        line = self.channel.hear().encode()
        buffer[:len(line)] = line
        return len(line)


def flush_output() -> None:
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except Exception:
            pass  # the student closed or replaced it


def find(name: str) -> "str | None":
    """The shallowest file of this name, in any case, and with any `-1` that a course site added."""
    matches = []
    for folder, _, files in os.walk(HOME):
        for file in files:
            stem, extension = os.path.splitext(file.lower())
            base, _, suffix = stem.rpartition("-")
            if (base if base and suffix.isdigit() else stem) + extension == name:
                matches.append((folder.count(os.sep), file != name, os.path.join(folder, file)))
    return min(matches)[2] if matches else None


def execute(name: str, module: ModuleType) -> None:
    """Runs one of the student's files in `module`, which keeps what was defined before any error."""
    path = find(name)
    if path is None:
        raise FileNotFoundError(f"the submission has no {name}")
    folder = os.path.dirname(path)
    if folder not in sys.path:
        sys.path.insert(0, folder)
    module.__file__ = path
    sys.modules[module.__name__] = module
    sys.argv = [name]
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    exec(code, module.__dict__)


def seed(number: int) -> None:
    """Makes the student's random numbers repeat from run to run, also after they reseed."""
    entropy = random.Random(number)
    usual_seed = random.Random.seed

    def reseed(self: random.Random, a: "float | None" = None, version: int = 2) -> None:
        from_clock = isinstance(a, float) and abs(a - time.time()) < 60
        usual_seed(self, entropy.getrandbits(64) if a is None or from_clock else a, version)

    setattr(random.Random, "seed", reseed)
    setattr(random, "seed", getattr(random, "_inst").seed)
    setattr(random, "_urandom", entropy.randbytes)
    setattr(os, "urandom", entropy.randbytes)
    random.seed()


def shape(value: object, depth: int = 2) -> str:
    if value is None:
        return "None"
    if hasattr(value, "__index__") and not isinstance(value, (bool, Iterable)):
        return str(value.__index__())
    if depth == 0 or isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
        return "?"
    return "[" + ",".join(shape(item, depth - 1) for item in itertools.islice(value, 200)) + "]"


def type_name(value: object) -> str:
    return "tuple" if isinstance(value, tuple) else "_".join(type(value).__name__.split())


def describe(value: object) -> str:
    if isinstance(value, Iterator):
        value = list(itertools.islice(value, 200))
    text = value if isinstance(value, Printed) else repr(value)[:400]
    return f"{type_name(value)} {bool(value)} {shape(value)} {text}"


class Printed(str):
    """Text that is reported whole, and not as its repr."""


def describe_error(error: BaseException) -> str:
    """The exception, and the innermost line of the student's that it came through."""
    place = ""
    trace = error.__traceback__
    while trace is not None:
        code = trace.tb_frame.f_code
        name = os.path.basename(code.co_filename)
        supplied = name in OWN_FILES or code.co_filename.endswith("basicsearch_lib/board.py")
        if code.co_filename.startswith(HOME) and not supplied:
            place = f" ({name}, line {trace.tb_lineno}, in {code.co_name})"
        trace = trace.tb_next
    try:
        text = str(error)[:400].replace(HOME + os.sep, "")
    except Exception:
        text = ""
    if isinstance(error, SystemExit) and error.code is None:
        text = ""
    return type(error).__name__ + (f": {text}" if text else "") + place


def give_up(*_: object) -> None:
    raise GivenUp


class Driver:
    def __init__(self) -> None:
        self.channel = Channel()
        self.screen = Screen()
        sys.path.insert(0, HOME)
        import basicsearch_lib.board
        import judge_boards as boards
        self.loaded = ModuleType("boardtypes")
        # Some keep boardtypes.py inside the library, and import to suit; the judge moves it to the top.
        sys.path.append(os.path.join(HOME, "basicsearch_lib"))
        basicsearch_lib.__path__.append(HOME)
        self.loaded.__package__ = "basicsearch_lib"
        self.names: dict[str, object] = {
            "seed": seed, "find": find, "load": self.load, "loaded": self.loaded,
            "play": self.play, "printed": lambda: Printed(self.screen.take()),
            "cells": boards.cells, "flat": boards.flat, "numbered": boards.numbered, "holder": boards.holder,
            "stock": functools.cache(boards.Stock)}

    def load(self, name: str) -> None:
        execute(name, self.loaded)

    def play(self, name: str) -> None:
        """Runs the file as the main program, until it ends."""
        sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(self.channel, self.screen)))
        self.screen.take()
        try:
            execute(name, ModuleType("__main__"))
        except SystemExit:
            pass

    def evaluate(self, question: str) -> str:
        name, assigns, expression = question.partition(" = ")
        if not assigns:
            return describe(eval(question, self.names))
        # Nothing of the student's is called to describe a board: a broken __repr__ is not on trial.
        value = self.names[name] = eval(expression, self.names)
        return f"{type_name(value)} True {'None' if value is None else '?'} <{type_name(value)}>"

    def answer(self, question: str) -> str:
        try:
            try:
                if question.startswith("try "):
                    # It repeats, in case a bare `except` swallows the first.
                    signal.setitimer(signal.ITIMER_PROF, PATIENCE_SECONDS, 0.05)
                return "returned " + self.evaluate(question.removeprefix("try "))
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except GivenUp:
            return "stuck"
        except BaseException as error:
            return "raised " + describe_error(error)

    def serve(self) -> None:
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(self.screen, "utf-8", "backslashreplace", write_through=True)  # type: ignore
            for _ in range(2))
        sys.setrecursionlimit(RECURSION_LIMIT)
        signal.signal(signal.SIGPROF, give_up)
        while True:
            self.channel.say(self.answer(self.channel.hear().strip()))


if __name__ == "__main__":
    Driver().serve()
