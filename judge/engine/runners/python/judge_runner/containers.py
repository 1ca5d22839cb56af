"""Keeps both sides' copies of a list, dict, set or array equal, so that a change to an argument or a result shows."""
from __future__ import annotations

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from itertools import chain
from operator import is_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

KINDS: dict[str, Any] = {kind.__name__: kind
                         for kind in (list, dict, set, bytearray, deque, OrderedDict, Counter, defaultdict)}
# Looking for changes takes time at every message. So between calls only the latest containers are kept, up to this
# many items, where a container itself counts as OVERHEAD. An older or larger one is sent again as a new copy.
BUDGET = 10000
OVERHEAD = 20


def is_array(value: Any) -> bool:
    numpy = sys.modules.get("numpy")
    return type(value) is getattr(numpy, "ndarray", None) and value.dtype.kind in "biufcSUMm"


def items_of(container: Any) -> list[Any]:
    if isinstance(container, dict):
        return list(chain.from_iterable(container.items()))
    if isinstance(container, (list, set, deque)):
        return list(container)
    return [bytes(container) if type(container) is bytearray else container.tobytes()]


def shape_of(container: Any) -> Any:
    """What an empty container of its kind is made from."""
    if type(container) is deque:
        return container.maxlen
    if type(container) is defaultdict:
        return container.default_factory
    return (container.dtype.str, container.shape) if is_array(container) else None


def empty(kind: str, shape: Any) -> Any:
    if kind == "ndarray":
        numpy = __import__("numpy")
        if numpy.dtype(str(shape[0])).kind not in "biufcSUMm":
            raise ValueError("an array of objects cannot be copied")
        return numpy.zeros(shape[1], str(shape[0]))
    return deque(maxlen=shape) if kind == "deque" else defaultdict(shape) if kind == "defaultdict" else KINDS[kind]()


def fill(container: Any, items: list[Any]) -> None:
    if is_array(container):
        container[...] = sys.modules["numpy"].frombuffer(items[0], container.dtype).reshape(container.shape)
        return
    container.clear()
    if isinstance(container, dict):
        for key, value in zip(items[::2], items[1::2]):
            container[key] = value
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items[0] if type(container) is bytearray else items)


class SharedContainers:
    """The containers that both sides hold, by number, each with its items as the other side knows them."""

    def __init__(self, first_number: int) -> None:
        self.entries: dict[int, list[Any]] = {}  # the latest used comes last
        self.numbers: dict[int, int] = {}  # by id()
        self.next_number = first_number
        self.dropped: list[int] = []  # since the last message
        self.used: set[int] = set()  # in the message that is being written

    def add(self, container: Any, number: int | None = None) -> int:
        if number is None:
            number = self.next_number
            self.next_number += 2
        self.entries[number] = [container, None]
        self.numbers[id(container)] = number
        return number

    def use(self, number: int) -> None:
        self.entries[number] = self.entries.pop(number)
        self.used.add(number)

    def forget(self, number: int) -> None:
        container = self.entries.pop(number)[0]
        if self.numbers.get(id(container)) == number:
            del self.numbers[id(container)]

    def within_budget(self) -> Iterator[int]:
        left = BUDGET
        for number in self.entries.__reversed__():  # a suite may forbid `reversed`
            items = self.entries[number][1]
            size = OVERHEAD + (len(items[0]) // 64 if items and type(items[0]) is bytes else 0) + len(items)
            if size <= left:
                left -= size
                yield number
            elif left < OVERHEAD:
                return

    def drop_beyond_budget(self) -> None:
        for number in self.entries.keys() - self.within_budget():
            self.forget(number)
            self.dropped.append(number)

    def changed(self, whole: bool) -> list[int]:
        numbers = list(self.entries) if whole else self.used.union(self.within_budget())
        self.used = set()
        return [number for number in numbers if self.differs(*self.entries[number])]

    @staticmethod
    def differs(container: Any, known: list[Any]) -> bool:
        now = items_of(container)
        if not isinstance(container, (list, dict, set, deque)):
            return now != known
        return len(now) != len(known) or not all(map(is_, now, known))

    def drop_unused(self, whole: bool) -> None:
        """Drops those that nothing else on this side refers to."""
        for number in list(self.entries) if whole else list(self.within_budget())[::-1]:
            if sys.getrefcount(self.entries[number][0]) == 2:
                self.forget(number)
                self.dropped.append(number)
