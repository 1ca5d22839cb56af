"""Requests and answers between the two processes, one line of JSON each."""
from __future__ import annotations

import _thread
import json
import os
import sys

from .operations import Operations
from .values import Codec

TYPE_CHECKING = False  # importing typing would slow each start
if TYPE_CHECKING:
    from typing import Any, BinaryIO, NoReturn

    from .surroundings import Surroundings

NESTING = 20000  # how deep a value may be


class Link:
    """What both processes do. A subclass says what differs."""

    is_suite = False
    prefix = b""

    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO, surroundings: Surroundings) -> None:
        self.incoming, self.outgoing, self.surroundings = incoming, outgoing, surroundings
        self.codec = Codec(self)
        self.operations = Operations(self)
        self.lock = _thread.RLock()  # type: ignore[attr-defined]
        self.depth = 0  # of requests under way
        self.busy = False  # a message is being read or written, so no other can be sent
        self.other_root = ""

    def request(self, operation: str, *arguments: Any) -> Any:
        with self.lock:
            self.send("ask", (operation, *arguments), whole=self.is_suite and self.depth == 0)
            self.depth += 1
            try:
                kind, value = self.receive()
                while kind == "ask":
                    self.send(*self.answer(value), whole=False)
                    kind, value = self.receive()
            finally:
                self.depth -= 1
        if kind == "value":
            return value
        raise self.raised(value)

    def answer(self, request: Any) -> tuple[str, Any]:
        try:
            return "value", self.operations.perform(*request)
        except BaseException as error:
            return "raise", (error, error.__cause__, self.trace_of(error))

    def raised(self, value: Any) -> BaseException:
        if type(value) is not tuple or len(value) != 3 or not issubclass(type(value[0]), BaseException):
            self.give_up(ValueError("it raised something that is no exception"))
        error: BaseException = value[0]
        if issubclass(type(value[1]), BaseException):
            error.__cause__ = value[1]
        return error

    def send(self, kind: str, value: Any, whole: bool) -> None:
        """With `whole`, every container that the two sides share is brought up to date, however large."""
        news = self.surroundings.news(value if kind == "ask" else ())
        try:
            line = self.coding(lambda: json.dumps(self.codec.write((kind, value, news), whole), check_circular=False))
        except Exception as error:  # the two sides no longer agree on what they share
            self.give_up(error)
        if self.other_root:
            line = line.replace(self.surroundings.root, self.other_root)
        self.outgoing.write(self.prefix + line.encode() + b"\n")
        self.outgoing.flush()

    def receive(self) -> tuple[str, Any]:
        line = self.incoming.readline()
        if not line:
            os._exit(0)
        try:
            kind, value, news = self.coding(lambda: self.codec.read(json.loads(self.localised(line))))
            self.surroundings.take(news, line)
        except Exception as error:
            self.give_up(error)
        return kind, value

    def localised(self, line: bytes) -> bytes:
        """Where the two working folders have different paths, the suite's side turns each into the other."""
        return line.replace(self.other_root.encode(), self.surroundings.root.encode()) if self.other_root else line

    def coding(self, work: Any) -> Any:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + NESTING)
        self.busy = True
        try:
            return work()
        finally:
            self.busy = False
            try:
                sys.setrecursionlimit(limit)
            except RecursionError:  # the caller is at the limit, and the next call there will say so
                pass

    def trace_of(self, error: BaseException) -> str:
        return ""

    def is_private(self, value: Any) -> bool:
        """Whether a class or function is this side's own, so that the other cannot import it."""
        raise NotImplementedError

    def operate(self, proxy: Any, owner: type, name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """Calls a special method, such as __add__, that the class `owner` has."""
        return self.request("special", proxy, None, name, arguments, tuple(named.items()))

    def give_up(self, error: Exception) -> NoReturn:
        """Ends the process, as a message cannot be written or read."""
        raise NotImplementedError
