"""Keeps the two working folders alike in the files that a case writes, as the two processes share no disk."""
from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Stamp = tuple[int, int]  # a file's time and size; a folder has FOLDER

OPEN = open  # a case may patch it
FOLDER = (-1, -1)
CODE = (".py", ".pyc", ".so", ".pth")  # the suite's process could import these, so they never cross
WRITING_EVENTS = frozenset({"os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.truncate", "sqlite3.connect"})


class SharedFiles:
    def __init__(self, root: str, is_suite: bool) -> None:
        self.root = root
        self.known = self.scan()
        # The suite's own files stay on its side, until it passes one's name as an argument.
        self.withheld = set(self.known) if is_suite else set()
        self.offered = {name for name in self.withheld if not name.endswith(CODE)}
        self.watching = False  # nothing is scanned until something is written
        sys.addaudithook(self.notice)

    def notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self.watching |= bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))
        elif event in WRITING_EVENTS:
            self.watching = True

    def scan(self, folder: str = "") -> dict[str, Stamp]:
        found: dict[str, Stamp] = {}
        try:
            for entry in list(os.scandir(f"{self.root}/{folder}")):
                if entry.is_dir(follow_symlinks=False):
                    found[folder + entry.name] = FOLDER
                    found.update(self.scan(f"{folder}{entry.name}/"))
                elif entry.is_file(follow_symlinks=False):
                    info = entry.stat()
                    found[folder + entry.name] = (info.st_mtime_ns, info.st_size)
        except OSError:
            pass
        return found

    def hand_over(self, value: Any, depth: int = 4) -> None:
        """Shares each of the suite's data files, or folders of them, that a request names."""
        if type(value) in (tuple, list) and depth > 0 and len(value) < 100:
            for item in value:
                self.hand_over(item, depth - 1)
            return
        is_path = type(value).__module__.startswith("pathlib")
        if not is_path and (type(value) is not str or not 0 < len(value) < 1000):
            return
        name = os.path.relpath(str(value).replace("\0", "?"), self.root)
        if name not in self.offered or (self.known.get(name) == FOLDER and not is_path and "/" not in value):
            return
        for one in [one for one in self.offered if f"{one}/".startswith(f"{name}/")]:
            self.offered.remove(one)
            self.withheld.remove(one)
            self.known.pop(one, None)
        self.watching = True

    def withhold_those_named_in(self, line: bytes) -> None:
        """A name that came from the submission may be passed back to it, which must not hand the file over."""
        self.offered -= {name for name in self.offered if os.fsencode(os.path.basename(name)) in line}

    def changes(self) -> tuple[tuple[str, bytes | bool], ...]:
        """Each changed path with its bytes, or True for a new folder, or False if it is gone."""
        if not self.watching:
            return ()
        before, self.known = self.known, self.scan()
        changes: list[tuple[str, bytes | bool]] = [(name, False) for name in reversed(before) if name not in self.known]
        for name, stamp in self.known.items():
            if stamp != before.get(name):
                changes.append((name, True if stamp == FOLDER else self.read(name)))
        return tuple(change for change in changes if change[0] not in self.withheld and not change[0].endswith(CODE))

    def read(self, name: str) -> bytes:
        try:
            with OPEN(f"{self.root}/{name}", "rb") as file:
                return file.read()
        except OSError:
            return b""

    def apply(self, changes: tuple[tuple[str, bytes | bool], ...]) -> None:
        watching = self.watching
        for name, content in changes:
            path = f"{self.root}/{name}"
            if os.path.normpath(path) != path or name in self.withheld or name.endswith(CODE):
                continue
            try:
                if os.path.islink(path):
                    os.remove(path)
                if os.path.realpath(path) != path:
                    continue
                self.change(path, content)
            except OSError:  # the other side has done what cannot be done here, and the case will show it
                continue
        self.watching = watching
        if changes:
            self.known = self.scan()

    @staticmethod
    def change(path: str, content: bytes | bool) -> None:
        if content is True:
            os.makedirs(path, exist_ok=True)
        elif content is False:
            (os.rmdir if os.path.isdir(path) else os.remove)(path)
        else:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with OPEN(path, "wb") as file:
                file.write(content)
