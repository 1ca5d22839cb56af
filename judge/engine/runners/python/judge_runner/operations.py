"""What one side does with its own objects when the other asks."""
from __future__ import annotations

import operator
import sys
import types

from .proxies import SPECIAL, dunders, is_dunder
from .references import FRAMEWORKS, package_of, plain_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .link import Link

    Named = tuple[tuple[str, Any], ...]

READABLE = (SPECIAL - {"__init__"}) | dunders("name qualname doc module")


def describe_signature(target: Any) -> Any:
    import inspect

    def stated(**values: Any) -> Named:
        return tuple(item for item in values.items() if item[1] is not inspect.Parameter.empty)

    try:
        signature = inspect.signature(target)
    except (TypeError, ValueError) as error:
        raise AttributeError("__signature__") from error
    return (tuple((one.name, int(one.kind), stated(default=one.default, annotation=one.annotation))
                  for one in signature.parameters.values()), stated(return_annotation=signature.return_annotation))


def finish(awaitable: Any) -> Any:
    import asyncio

    async def wait() -> Any:
        return await awaitable

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(wait())
    # The running loop is held up by the request that led here, so only what never waits can be finished.
    try:
        wait().send(None)
    except StopIteration as end:
        return end.value
    raise RuntimeError("a coroutine that waits cannot be awaited across processes from inside an event loop")


FUNCTIONS: dict[str, Any] = {
    "dir": dir, "iter": iter, "len": len, "getitem": operator.getitem, "plain": plain_value, "await": finish,
    "signature": describe_signature,
    "copy": lambda value: __import__("copy").copy(value),
    "deepcopy": lambda value: __import__("copy").deepcopy(value),
}


class Operations:
    def __init__(self, link: Link) -> None:
        self.link = link

    def perform(self, operation: Any, *arguments: Any) -> Any:
        if type(operation) is not str:
            raise TypeError("an operation is named by a string")
        return getattr(self, "do_" + operation)(*arguments)

    def require_handed_over(self, target: Any) -> None:
        """Plain data needs no request, and its methods, such as str.format, could reach anything."""
        if self.link.is_suite and id(target) not in self.link.codec.references.own_numbers:
            raise TypeError("the suite has not handed this object over")

    def may_use(self, target: Any, name: Any) -> bool:
        """A submission may use what the suite wrote, and a library's public attributes, but not a framework's."""
        if type(name) is not str or is_dunder(name):
            return name in READABLE
        kind = target if isinstance(target, type) else type(target)
        libraries = [base for base in kind.__mro__ if base is not object and not self.link.is_private(base)]
        if libraries and name.startswith("_") and not any(
                name in vars(base) for base in kind.__mro__ if base not in libraries):
            return False
        frameworks = [base for base in libraries if package_of(base.__module__) in FRAMEWORKS]
        if any(name in vars(base) for base in frameworks) or (frameworks and name == "method_calls"):
            return False
        return all(base.__module__ in ("unittest.mock", "unittest.case") for base in frameworks)

    def require_usable(self, target: Any, name: Any, changes: bool = False) -> None:
        self.require_handed_over(target)
        if self.link.is_suite and (not self.may_use(target, name)
                                   or (changes and (is_dunder(name) or isinstance(target, type)))):
            kind = type(target).__name__
            raise AttributeError(f"{kind!r} object has no attribute {name!r} that a submission can use")

    def do_get(self, target: Any, name: str) -> Any:
        if name == "__dict__" and self.link.is_suite:
            self.require_handed_over(target)
            return {key: value for key, value in vars(target).items() if self.may_use(target, key)}
        if name == "__dict__" and isinstance(target, types.ModuleType):
            return {key: value for key, value in vars(target).items() if key != "__builtins__"}
        self.require_usable(target, name)
        return getattr(target, name)

    def do_set(self, target: Any, name: str, value: Any) -> None:
        self.require_usable(target, name, changes=True)
        setattr(target, name, value)

    def do_delete(self, target: Any, name: str) -> None:
        self.require_usable(target, name, changes=True)
        delattr(target, name)

    def do_call(self, target: Any, arguments: tuple[Any, ...], named: Named) -> Any:
        self.require_handed_over(target)
        if self.link.is_suite and isinstance(target, type) and not self.link.is_private(target):
            raise TypeError(f"a submission cannot make a {target.__name__} in the suite's process")
        return target(*arguments, **dict(named))

    def do_special(self, target: Any, owner: type | None, name: str, arguments: tuple[Any, ...], named: Named) -> Any:
        if self.link.is_suite:
            self.require_handed_over(target)
            if name not in SPECIAL or name == "__init__" or isinstance(target, type):
                raise TypeError(f"a submission cannot call {name} in the suite's process")
        kind = owner if owner is not None and not self.link.is_suite else type(target)
        return self.bound(kind, name, target, type(target))(*arguments, **dict(named))

    def do_apply(self, name: str, target: Any, *others: Any) -> Any:
        self.require_handed_over(target)
        if self.link.is_suite and name == "signature":
            return describe_signature(lambda *arguments, **named: None)
        return FUNCTIONS[name](target, *others)

    def do_stdin(self, method: str, *arguments: Any) -> Any:
        return {"read": sys.stdin.read, "readline": sys.stdin.readline}[method](*arguments)

    def do_inherited(self, owner: type, name: str, instance: Any, kind: type) -> Any:
        self.require_usable(owner, name)
        if self.link.is_suite and not self.link.is_private(owner):
            raise AttributeError(name)
        return self.bound(owner, name, instance, kind)

    @staticmethod
    def bound(owner: type, name: str, instance: Any, kind: type) -> Any:
        member = next(vars(base)[name] for base in owner.__mro__ if name in vars(base))
        return member.__get__(instance, kind) if hasattr(type(member), "__get__") else member
