"""Operators between a submission's object and one of the suite's values.

To let the object decide is to show it the expected value, and to believe its answer. So the suite's side works the
result out itself, unless the instructor's solution needed its own operators for plain data too. Even then, an object
that is equal to whatever it is given fails the case.
"""
from __future__ import annotations

from collections.abc import Mapping, Set

from . import proxies

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .link import Link

KINDS = ("equality", "order", "arithmetic")


def unlike(value: Any) -> Any:
    """A value of the same type that no honest object equals as well, or NotImplemented."""
    kind = type(value)
    if kind is str or kind is bytes:
        return value + (b"q7" if kind is bytes else "q7")
    if kind is list or kind is tuple:
        changed = unlike(value[-1]) if value else NotImplemented
        return value + kind([7]) if changed is NotImplemented else value[:-1] + kind([changed])
    if kind is set or kind is frozenset:
        return value | {7919}
    if kind is dict:
        return {**value, "q7": 7}
    if kind is bool:
        return not value
    if kind is int:
        return value + 7919
    return value * 2 + 7919 if kind is float and abs(value) < 1e300 else NotImplemented


def as_plain(link: Link, proxy: Any) -> Any:
    """The proxy's contents as plain data, or NotImplemented."""
    base = proxies.plain_base(type(proxy))
    if base is not None:
        value = link.request("apply", "plain", proxy)
        return value if type(value) is base else NotImplemented
    if isinstance(proxy, Set):
        return set(iter(proxy))
    return {key: proxy[key] for key in proxy} if isinstance(proxy, Mapping) else NotImplemented


class Operators:
    def __init__(self, link: Link, allowed: list[str], learning: bool) -> None:
        self.link = link
        self.allowed = set(KINDS if learning else allowed)
        self.needed: set[str] = set()

    def ask(self, proxy: Any, owner: type | None, name: str, *arguments: Any) -> Any:
        return self.link.request("special", proxy, owner, name, arguments, ())

    def refuse_if_it_accepts(self, proxy: Any, owner: type, name: str, decoy: Any) -> None:
        try:
            answer = self.ask(proxy, owner, name, decoy)
            accepts = answer is not NotImplemented and bool(answer)
        except Exception:
            return
        if accepts:
            claim = "contain" if name == "__contains__" else "be equal to"
            raise AssertionError(f"This {type(proxy).__name__} claims to {claim} anything, so no comparison can pass")

    def apply(self, proxy: Any, owner: type, name: str, arguments: tuple[Any, ...]) -> Any:
        other = arguments[0]
        if name == "__eq__":
            return self.equals(proxy, owner, other)
        if name == "__ne__":
            return self.differs(proxy, owner, other)
        if name == "__contains__":
            return self.contains(proxy, owner, other)
        kind = "order" if name in proxies.ORDER else "arithmetic"
        if proxies.is_proxy(other) or callable(other):
            return self.ask(proxy, owner, name, *arguments)
        if kind in self.allowed:
            answer = self.ask(proxy, owner, name, *arguments)
            self.needed |= set() if answer is NotImplemented else {kind}
            return answer
        plain = as_plain(self.link, proxy)
        return getattr(plain, name)(*arguments) if plain is not NotImplemented and hasattr(plain,
                                                                                           name) else NotImplemented

    def equals(self, proxy: Any, owner: type, other: Any) -> Any:
        if proxies.is_proxy(other):
            answer = self.ask(proxy, owner, "__eq__", other)
            if answer is not NotImplemented and answer is not False:
                self.refuse_if_it_accepts(proxy, owner, "__eq__", object())
            return answer
        if proxies.real_class(owner) is object:
            return NotImplemented
        self.refuse_if_it_accepts(proxy, owner, "__eq__", object())
        plain = as_plain(self.link, proxy)
        ours = NotImplemented if plain is NotImplemented else plain == other
        # A framework's object, such as pytest.approx, does its own comparing.
        if "equality" not in self.allowed or (hasattr(other, "__dict__") and not self.link.is_private(type(other))):
            return ours
        answer = self.ask_among_decoys(proxy, owner, other)
        if answer is not NotImplemented and (answer is True) != (ours is True):
            self.needed.add("equality")
        return answer

    def ask_among_decoys(self, proxy: Any, owner: type, other: Any) -> Any:
        answer = self.ask(proxy, owner, "__eq__", other)
        if answer is not NotImplemented and answer is not False and unlike(other) is not NotImplemented:
            self.refuse_if_it_accepts(proxy, owner, "__eq__", unlike(other))
        return answer

    def differs(self, proxy: Any, owner: type, other: Any) -> Any:
        if not proxies.is_proxy(other):
            equal = type(proxy).__eq__(proxy, other)  # type: ignore[call-arg]
            return equal if equal is NotImplemented else not equal
        answer = self.ask(proxy, None, "__ne__", other)
        if answer is False:
            self.refuse_if_it_accepts(proxy, type(proxy), "__eq__", object())
        return answer

    def contains(self, proxy: Any, owner: type, item: Any) -> Any:
        if proxies.real_class(owner) in proxies.PLAIN_BASES and not proxies.is_proxy(item):
            return item in as_plain(self.link, proxy)
        answer = self.ask(proxy, owner, "__contains__", item)
        if answer:
            self.refuse_if_it_accepts(proxy, owner, "__contains__", object())
        return answer
