"""The objects and classes that cross by reference. Each side numbers its own, and keeps a proxy for the other's."""
from __future__ import annotations

import sys
import types
from types import CoroutineType, FunctionType, ModuleType, TracebackType

from . import proxies
from .containers import KINDS
from .plain_types import plain_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .link import Link
    from .values import Codec

# An exception of these packages can steer the framework: one ends a case as passed.
FRAMEWORKS = frozenset({"unittest", "pytest", "_pytest", "pluggy", "doctest", "judge_runner"})
VALUE_TYPES = frozenset({*KINDS.values(), *proxies.PLAIN_BASES, bool, object, type(None)})
UNNAMED_TYPES = {kind.__name__: kind for kind in vars(types).values()
                 if isinstance(kind, type) and kind.__module__ == "builtins"}
# Through these, a submission could reach all of the suite.
INTERNALS = (types.FrameType, TracebackType, types.CodeType, types.CellType)
FUNCTIONS = (FunctionType, types.BuiltinFunctionType, types.MethodDescriptorType, types.WrapperDescriptorType)


def package_of(module: Any) -> str:
    return str(module).partition(".")[0]


def look_up(module: str, name: str, may_import: bool) -> Any:
    """What a module has under a dotted name, or None."""
    try:
        if may_import:
            __import__(module)
        found: Any = sys.modules[module]
        if type(found) is not ModuleType:
            return None
        for part in filter(None, name.split(".")):
            found = vars(found)[part]
        return found
    except (ImportError, KeyError, TypeError):
        return UNNAMED_TYPES.get(name) if module == "builtins" else None


def plain_value(value: Any) -> Any:
    """An instance of a subclass of a plain type, as that type itself."""
    kind = proxies.plain_base(type(value))
    if kind is None:
        return None
    if kind is dict:
        return dict(value.items())
    converters: dict[type, Any] = {str: str.__str__, int: int.__int__, float: float.__float__}
    return converters.get(kind, kind)(value)


class References:
    def __init__(self, link: Link, codec: Codec) -> None:
        self.link, self.codec = link, codec
        self.own: dict[int, Any] = {}  # by number
        self.own_numbers: dict[int, int] = {}  # by id()
        self.theirs: dict[int, Any] = {}
        self.their_numbers: dict[int, int] = {}
        self.classes: dict[int, type] = {}  # for each of their classes, the class of its instances' proxies
        self.hashes: dict[int, int] = {}  # of the proxies that came as keys, by id()
        self.kept: list[Any] = []  # other stand-ins that `their_numbers` knows
        self.count = 0
        self.sweep_at = 256

    def number(self, value: Any) -> int:
        self.count += 1
        self.own[self.count] = value
        self.own_numbers[id(value)] = self.count
        return self.count

    def adopt(self, number: int, proxy: Any) -> Any:
        self.theirs[number] = proxy
        self.their_numbers[id(proxy)] = number
        return proxy

    def release_unused(self) -> list[int]:
        if len(self.theirs) < self.sweep_at:
            return []
        unused = [number for number in self.theirs if sys.getrefcount(self.theirs[number]) == 2]
        for number in unused:
            self.hashes.pop(id(self.theirs[number]), None)
            self.their_numbers.pop(id(self.theirs.pop(number)), None)
        self.sweep_at = 2 * len(self.theirs) + 256
        return unused

    def forget(self, numbers: list[int]) -> None:
        for number in numbers:
            del self.own_numbers[id(self.own.pop(number))]

    def encode(self, value: Any, hashed: bool) -> Any:
        kind = type(value)
        if id(value) in self.their_numbers:
            return ["yours", self.their_numbers[id(value)]]
        if issubclass(kind, type):
            return self.encode_class(value)
        if kind is TracebackType or (self.link.is_suite and kind in INTERNALS):
            return None
        if self.link.is_suite and (name := self.importable_name(value)):
            return ["named", *name]
        key = hash(value) if hashed else None
        if id(value) in self.own_numbers:
            return ["again", self.own_numbers[id(value)], key]
        if self.link.is_suite and kind is FunctionType:
            return ["function", self.number(value), value.__name__, value.__qualname__, value.__doc__]
        if kind is CoroutineType:
            return ["coroutine", self.number(value)]
        described = self.encode_class(kind)
        if issubclass(kind, BaseException):
            state = self.encode_exception(value)
        else:
            # A mutable one may hold itself, so it is filled once it is known.
            state = self.codec.encode(plain_value(value)) if issubclass(kind, proxies.FROZEN_BASES) else None
        number = self.number(value)
        items = self.codec.encode(plain_value(value)) if issubclass(kind, (list, dict, set)) else None
        return ["object", number, described, state, items, key]

    def importable_name(self, value: Any) -> tuple[str, str] | None:
        """The student's side uses its own copy of a library's function or module, and never the suite's."""
        if issubclass(type(value), ModuleType):
            return value.__name__, ""
        if type(value) not in FUNCTIONS or self.link.is_private(value):
            return None
        module = getattr(getattr(value, "__objclass__", value), "__module__", None)
        return (module, value.__qualname__) if module and look_up(module, value.__qualname__, False) is value else None

    def encode_exception(self, error: BaseException) -> Any:
        arguments = error.args
        if isinstance(error, OSError) and error.filename is not None:
            arguments = (error.errno, error.strerror, error.filename)
        # An instance of a class of the other side's own has a proxy, through which its attributes can be read.
        shown = {} if self.link.is_private(type(error)) else getattr(error, "__dict__", {})
        if isinstance(error, ImportError):
            shown = {**shown, "name": error.name}
        return self.codec.encode((arguments, tuple(item for item in shown.items() if not item[0].startswith("_"))))

    def encode_class(self, kind: type) -> Any:
        if id(kind) in self.their_numbers:
            return ["yours", self.their_numbers[id(kind)]]
        if id(kind) in self.own_numbers:
            return ["again", self.own_numbers[id(kind)], None]
        bases = [self.encode_class(base) for base in kind.__bases__]
        private = self.link.is_private(kind)
        names = {name: member is not None for name, member in vars(kind).items()
                 if type(name) is str and (name in proxies.SPECIAL or (private and not proxies.is_dunder(name)))}
        doc = kind.__doc__ if private and type(kind.__doc__) is str else None
        return ["class", self.number(kind), str(kind.__module__), kind.__qualname__, doc, private, bases, names]

    def decode(self, value: list[Any]) -> Any:
        tag, number = value[:2]
        if tag == "yours":
            return self.own_object(number)
        if tag == "again":
            return self.with_hash(self.theirs[number], value[2])
        if tag == "class":
            return self.decode_class(*value[1:])
        if tag == "object":
            return self.decode_object(*value[1:])
        if tag == "coroutine":
            return self.adopt(number, proxies.coroutine_proxy(self.link, number))
        if self.link.is_suite:
            raise ValueError(f"a value of the unknown kind {tag!r}")
        if tag == "named":
            return look_up(value[1], value[2], True)
        return self.adopt(number, proxies.function_proxy(self.link, *value[2:]))

    def own_object(self, number: int) -> Any:
        """A library's class is known to the other side only as that of an object, and could open any file."""
        found = self.own[number]
        if self.link.is_suite and isinstance(found, type) and not self.link.is_private(found):
            if not self.is_harmless(found):
                raise ValueError(f"the suite's class {found.__name__}")
        return found

    def with_hash(self, proxy: Any, key: int | None) -> Any:
        if key is not None:
            self.hashes[id(proxy)] = int(key)
        return proxy

    @staticmethod
    def is_harmless(kind: type) -> bool:
        return package_of(kind.__module__) not in FRAMEWORKS and (
            issubclass(kind, BaseException) or kind in VALUE_TYPES or plain_name(kind) is not None)

    def proxy_class(self, described: Any) -> type:
        """The class for the proxies of a class's instances."""
        if described[0] == "yours":
            return self.own_object(described[1])  # type: ignore[no-any-return]
        self.decode(described)
        return self.classes[described[1]]

    def decode_class(self, number: int, module: str, name: str, doc: str | None, private: bool, bases: list[Any],
                     names: dict[str, bool]) -> Any:
        real = None if private else look_up(module, name, not self.link.is_suite
                                            and package_of(module) not in FRAMEWORKS)
        if not isinstance(real, type) or package_of(real.__module__) in FRAMEWORKS or self.link.is_private(real):
            real = None
        made = proxies.make_class(self.link, module, name, doc, [self.proxy_class(base) for base in bases], names, real)
        self.classes[number] = self.adopt(number, made)
        if real is not None and (not self.link.is_suite or self.is_harmless(real)):
            self.theirs[number] = real
        return self.theirs[number]

    def decode_object(self, number: int, described: Any, state: Any, items: Any, key: int | None) -> Any:
        kind = self.proxy_class(described)
        proxy = self.adopt(number, proxies.make_instance(kind, self.codec.decode(state)))
        if items is not None:
            proxies.set_items(proxy, self.codec.decode(items))
        return self.with_hash(proxy, key)
