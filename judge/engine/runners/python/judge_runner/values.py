"""Turns values into JSON and back. A string, number, boolean or None is itself, and all else is a tagged list."""
from __future__ import annotations

import sys
from binascii import a2b_base64, b2a_base64
from types import MappingProxyType

from . import containers
from .plain_types import PARTS, make_plain, plain_name
from .references import References

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .link import Link

ATOMS = frozenset({str, int, float, bool, type(None)})
CONTAINERS = frozenset(containers.KINDS.values())
CONSTANTS = {"NotImplemented": NotImplemented, "Ellipsis": Ellipsis}
# The functions of dataclasses know these by their identity.
DATACLASS_MARKS = ("MISSING", "_FIELD", "_FIELD_CLASSVAR", "_FIELD_INITVAR")


class Codec:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.shared = containers.SharedContainers(0 if link.is_suite else 1)
        self.references = References(link, self)

    def write(self, value: Any, whole: bool) -> list[Any]:
        """A message: the value, the containers that have changed, and what this side no longer holds."""
        shared = self.shared
        if whole and self.link.is_suite:
            shared.drop_beyond_budget()
        message = self.encode(value)
        changes = [[number, self.encode_items(number)] for number in shared.changed(whole)]
        shared.drop_unused(whole)
        dropped, shared.dropped = shared.dropped, []
        return [message, changes, dropped, self.references.release_unused()]

    def read(self, message: list[Any]) -> Any:
        value, changes, dropped, released = message
        value = self.decode(value)
        for number, items in changes:
            self.decode_items(number, items)
        for number in dropped:
            self.shared.forget(number)
        self.references.forget(released)
        return value

    def encode_all(self, values: Any, hashed: bool = False) -> list[Any]:
        return [value if type(value) in ATOMS else self.encode(value, hashed) for value in values]

    def decode_all(self, values: list[Any]) -> list[Any]:
        return [self.decode(value) if type(value) is list else value for value in values]

    def encode_items(self, number: int) -> list[Any]:
        entry = self.shared.entries[number]
        items = entry[1] = containers.items_of(entry[0])
        if not isinstance(entry[0], dict):
            return self.encode_all(items, hashed=type(entry[0]) is set)
        return [item if type(item) in ATOMS else self.encode(item, at % 2 == 0) for at, item in enumerate(items)]

    def decode_items(self, number: int, items: list[Any]) -> Any:
        entry = self.shared.entries[number]
        containers.fill(entry[0], self.decode_all(items))
        entry[1] = containers.items_of(entry[0])
        return entry[0]

    def encode(self, value: Any, hashed: bool = False) -> Any:
        """A `hashed` value is a key or part of one. The other side cannot ask for its hash while it reads."""
        kind = type(value)
        if kind in ATOMS:
            return value
        if kind is tuple or kind is frozenset:
            return [kind.__name__, self.encode_all(value, hashed or kind is frozenset)]
        if kind is bytes:
            return ["bytes", b2a_base64(value).decode()]
        if kind in CONTAINERS or containers.is_array(value):
            return self.encode_container(value)
        if kind is MappingProxyType and all(type(key) is str for key in value):
            return ["mapping", self.encode(dict(value))]
        if value is NotImplemented or value is Ellipsis:
            return ["constant", repr(value)]
        for mark in DATACLASS_MARKS if kind.__module__ == "dataclasses" else ():
            if value is getattr(sys.modules["dataclasses"], mark, None):
                return ["mark", DATACLASS_MARKS.index(mark)]
        if name := plain_name(kind):
            parts = PARTS[name](value)
            if all(type(part) in ATOMS or type(part) is bytes or plain_name(type(part)) for part in parts):
                return ["plain", name, self.encode_all(parts)]
        if kind.__module__ == "numpy" and isinstance(value, sys.modules["numpy"].generic) and value.dtype.kind != "V":
            return ["scalar", self.encode(sys.modules["numpy"].array(value))]
        return self.references.encode(value, hashed)

    def encode_container(self, value: Any) -> list[Any]:
        number = self.shared.numbers.get(id(value))
        if number is not None:
            self.shared.use(number)
            return ["known", number]
        shape = self.encode(containers.shape_of(value))
        number = self.shared.add(value)
        return ["new", number, type(value).__name__, shape, self.encode_items(number)]

    def decode(self, value: Any) -> Any:
        if type(value) is not list:
            return value
        tag = value[0]
        if tag == "tuple":
            return tuple(self.decode_all(value[1]))
        if tag == "new":
            self.shared.add(containers.empty(value[2], self.decode(value[3])), value[1])
            return self.decode_items(value[1], value[4])
        if tag == "known":
            return self.shared.entries[value[1]][0]
        if tag == "frozenset":
            return frozenset(self.decode_all(value[1]))
        if tag == "bytes":
            return a2b_base64(value[1])
        if tag == "mapping":
            return MappingProxyType(self.decode(value[1]))
        if tag == "constant":
            return CONSTANTS[value[1]]
        if tag == "mark":
            return getattr(__import__("dataclasses"), DATACLASS_MARKS[value[1]])
        if tag == "plain":
            return make_plain(value[1], self.decode_all(value[2]))
        if tag == "scalar":
            return self.decode(value[1])[()]
        return self.references.decode(value)
