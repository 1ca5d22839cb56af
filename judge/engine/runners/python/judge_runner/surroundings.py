"""What a call takes with it besides its arguments: printed text, warnings, files, and the suite's settings."""
from __future__ import annotations

import builtins
import io
import os
import sys
import warnings

from .shared_files import SharedFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    News = tuple[tuple[Any, ...], ...]

# A suite may patch the public functions of these modules in its own process, and means the submission to see it.
PATCHABLE = ("builtins", "time", "random", "math", "itertools", "heapq", "bisect")
MOST_PRINTED = 16 << 20  # in one call; more goes to stderr, where the judge's limit ends it


class Surroundings:
    def __init__(self, is_suite: bool) -> None:
        self.root = os.getcwd()
        self.files = SharedFiles(self.root, is_suite)
        self.pending: list[tuple[Any, ...]] = []

    def news(self, request: Any) -> News:
        if changes := self.files.changes():
            self.pending.insert(0, ("files", changes))
        news, self.pending = tuple(self.pending), []
        return news

    def take(self, news: News, line: bytes) -> None:
        for kind, *details in news:
            getattr(self, "take_" + kind)(*details)

    def take_files(self, changes: Any) -> None:
        self.files.apply(changes)


class SuiteSurroundings(Surroundings):
    def __init__(self) -> None:
        super().__init__(is_suite=True)
        import random

        self.environment = dict(os.environ._data)  # type: ignore[attr-defined]
        self.settings: tuple[Any, ...] = ()
        self.warnings: list[tuple[type[Warning], str]] = []  # given once a call is over, as a filter may raise them
        seed = random.seed

        def seed_both(*arguments: Any, **named: Any) -> None:
            seed(*arguments, **named)
            self.pending.append(("random", random.getstate()))

        random.seed = seed_both
        self.originals = {name: dict(vars(__import__(name))) for name in PATCHABLE}
        self.originals["sys"] = {"exit": sys.exit}
        self.members = dict(self.originals)  # as the student's side knows them

    def add_patches(self, module: str, now: dict[str, Any]) -> None:
        known, self.members[module] = self.members[module], now.copy()
        for name, original in self.originals[module].items():
            if name in now and now[name] is not known.get(name) and not name.startswith("_"):
                self.pending.append(("patch", module, name, None if now[name] is original else now[name]))

    def news(self, request: Any) -> News:
        if self.files.offered:
            self.files.hand_over(request)
        for module, known in self.members.items():
            now = {"exit": sys.exit} if module == "sys" else sys.modules[module].__dict__
            if now != known:
                self.add_patches(module, now)
        if (variables := os.environ._data) != self.environment:  # type: ignore[attr-defined]
            changed = [name for name in {*variables, *self.environment}
                       if variables.get(name) != self.environment.get(name) and not name.startswith(b"PYTEST_")]
            self.pending += [("variable", name, variables.get(name)) for name in changed]
            self.environment = dict(variables)
        if (settings := (os.getcwd(), tuple(sys.argv))) != self.settings:
            self.settings = settings
            self.pending.append(("settings", *settings))
        return super().news(request)

    def take(self, news: News, line: bytes) -> None:
        if self.files.offered:
            self.files.withhold_those_named_in(line)
        super().take(news, line)

    def take_printed(self, to_stderr: bool, text: str) -> None:
        (sys.stderr if to_stderr else sys.stdout).write(text.encode(errors="replace").decode())

    def take_warning(self, category: type[Warning], text: str) -> None:
        self.warnings.append((category, text))


class PrintedText(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, surroundings: StudentSurroundings, to_stderr: bool) -> None:
        self.surroundings, self.to_stderr = surroundings, to_stderr

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self.surroundings.add_printed(self.to_stderr, text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2


class SuitesInput(io.TextIOBase):
    def __init__(self, request: Callable[..., Any]) -> None:
        self.request = request

    def read(self, size: int | None = -1) -> Any:
        return self.request("stdin", "read", *([] if size is None or size < 0 else [size]))

    def readline(self, size: int = -1) -> Any:  # type: ignore[override]
        return self.request("stdin", "readline")


class StudentSurroundings(Surroundings):
    def __init__(self) -> None:
        super().__init__(is_suite=False)
        self.originals: dict[tuple[str, str], Any] = {}
        self.printed: list[tuple[bool, list[str]]] = []
        self.printed_size = 0
        sys.stdout, sys.stderr = PrintedText(self, False), PrintedText(self, True)  # type: ignore[assignment]
        warnings.simplefilter("always")
        warnings.showwarning = self.add_warning

    def add_printed(self, to_stderr: bool, text: str) -> None:
        self.printed_size += len(text) + 1
        if self.printed_size > MOST_PRINTED:
            os.write(2, text.encode(errors="replace"))
        elif self.printed and self.printed[-1][0] == to_stderr:
            self.printed[-1][1].append(text)
        else:
            self.printed.append((to_stderr, [text]))

    def add_warning(self, message: Any, category: type[Warning], *others: Any, **named: Any) -> None:
        if len(self.pending) < 1000:
            self.pending.append(("warning", category, str(message)))

    def news(self, request: Any) -> News:
        self.pending += [("printed", to_stderr, "".join(texts)) for to_stderr, texts in self.printed]
        self.printed, self.printed_size = [], 0
        return super().news(request)

    def take_random(self, state: Any) -> None:
        __import__("random").setstate(state)

    def take_patch(self, module: str, name: str, value: Any) -> None:
        target = builtins if module == "builtins" else __import__(module)
        original = self.originals.setdefault((module, name), getattr(target, name))
        setattr(target, name, original if value is None else value)

    def take_variable(self, name: bytes, value: bytes | None) -> None:
        if value is None:
            os.environb.pop(name, None)
        else:
            os.environb[name] = value

    def take_settings(self, folder: str, arguments: tuple[str, ...]) -> None:
        sys.argv[:] = arguments
        if folder.startswith(self.root):
            os.makedirs(folder, exist_ok=True)
            os.chdir(folder)
