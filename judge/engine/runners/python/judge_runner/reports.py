"""A runner's side of a session, which judge/engine/suite/session.hpp describes."""
from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

LONGEST_FIELD = 8192


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t")


def unescaped(text: str) -> str:
    return "\\".join(part.replace("\\n", "\n").replace("\\t", "\t") for part in text.split("\\\\"))


def shortened(text: str) -> str:
    half = LONGEST_FIELD // 2
    return text if len(text) <= LONGEST_FIELD else f"{text[:half]}\n...\n{text[-half:]}"


class Reports:
    def __init__(self) -> None:
        self.incoming, self.outgoing = open(3, "rb"), open(4, "wb")
        self.errors = os.dup(2)
        self.root = os.getcwd()
        self.token, mode, *cases = iter(lambda: self.incoming.readline().decode().rstrip("\n"), "")
        self.only = mode == "only"
        self.files = {unescaped(case): unescaped(file) for case, file in (line.split("\t") for line in cases)}
        self.current: str | None = None
        self.loading = ""

    def wants(self, case: str) -> bool:
        return (case in self.files) == self.only

    def report(self, *fields: str) -> None:
        self.outgoing.write(("\n" + "\t".join([self.token, *map(escaped, fields)]) + "\n").encode(errors="replace"))
        self.outgoing.flush()

    def load(self, file: str) -> None:
        self.loading = file
        self.report("load", file)

    def start(self, case: str, name: str, file: str) -> None:
        self.current = case
        os.write(self.errors, f"\x1e{escaped(case)}\n".encode(errors="replace"))
        self.report("start", case, name, file)

    def end(self, status: str, message: str, printed: str = "") -> None:
        os.write(self.errors, shortened(printed).replace("\x1e", "?").encode(errors="replace"))
        self.report(status, self.current or "", shortened(message.replace(self.root + "/", "")))
        self.current = None

    def broken(self, file: str, for_students: str, details: str) -> None:
        self.report("broken", file, *(shortened(text.replace(self.root + "/", "")) for text in (for_students, details)))

    def abandon(self, message: str) -> NoReturn:
        """Ends the process, as a case could catch an exception."""
        if self.current is not None:
            self.end("failed", message)
        else:
            os.write(self.errors, shortened(message).encode(errors="replace"))
        os._exit(1)
