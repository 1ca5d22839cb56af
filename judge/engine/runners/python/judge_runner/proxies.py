"""Stand-ins for the other side's objects. Each of its classes has a class here, with the same bases, so `type`,
`isinstance` and `except` work without a request."""
from __future__ import annotations

from abc import ABCMeta
from types import FunctionType, MethodType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .link import Link


def dunders(names: str) -> frozenset[str]:
    return frozenset(f"__{name}__" for name in names.split())


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


ORDER = dunders("lt le gt ge")
ARITHMETIC = frozenset(f"__{side}{name}__" for side in ("", "r", "i") for name in
                       "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor".split())
SPECIAL = ORDER | ARITHMETIC | dunders(
    "eq ne hash init repr str bytes format bool len iter next reversed contains getitem setitem delitem call enter "
    "exit neg pos abs invert int float complex index round trunc floor ceil fspath aiter anext aenter aexit await")
FROZEN_BASES = (str, int, float, bytes, tuple, frozenset)
PLAIN_BASES = (*FROZEN_BASES, list, dict, set)

# What an instance's proxy answers itself. Pickling would run what the other side names, and numpy would follow a
# pointer that it gives.
OWN_ATTRIBUTES = dunders("traceback cause context suppress_context notes copy deepcopy reduce reduce_ex") | {
    "with_traceback", "add_note"}
ABSENT = dunders("array_interface array_struct array_ufunc array_function") | {"_as_parameter_"}
# The only special attributes that a class's proxy asks for.
CLASS_ATTRIBUTES = dunders("dict mro bases base members annotations dataclass_fields dataclass_params slots match_args "
                           "abstractmethods signature")


def plain_base(kind: type) -> Any:
    return next((base for base in PLAIN_BASES if issubclass(kind, base)), None)


def link_of(kind: type) -> Link:
    return type.__getattribute__(kind, "__judge_link__")  # type: ignore[no-any-return]


def real_class(kind: type) -> type | None:
    """This side's copy of the library's class that `kind` stands for, if there is one."""
    return type.__getattribute__(kind, "__dict__").get("__judge_real__")  # type: ignore[no-any-return]


def is_proxy(value: Any) -> bool:
    return issubclass(type(value), (Proxy, ProxyClass))


class ProxyClass(type):
    """The type of the classes that stand for the other side's."""

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: Any) -> None:
        super().__init__(name, bases, namespace)
        if "__judge_link__" not in namespace:
            make_subclass_there(cls, bases, namespace, options)

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: Any) -> ProxyClass:
        return super().__new__(cls, name, bases, namespace)

    def __getattribute__(cls, name: str) -> Any:
        link = link_of(cls)
        if link.busy or (is_dunder(name) and not (link.is_suite and name in CLASS_ATTRIBUTES)):
            return super().__getattribute__(name)
        if id(cls) not in link.codec.references.their_numbers:  # it is still being made
            return super().__getattribute__(name)
        return signature_of(link, cls) if name == "__signature__" else link.request("get", cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        link_of(cls).request("set", cls, name, value)

    def __delattr__(cls, name: str) -> None:
        link_of(cls).request("delete", cls, name)

    def __dir__(cls) -> Any:
        return link_of(cls).request("apply", "dir", cls)

    def __call__(cls, /, *arguments: Any, **named: Any) -> Any:
        return link_of(cls).request("call", cls, arguments, tuple(named.items()))

    def __bool__(cls) -> bool:
        return True

    # These are for enumerations and generic classes.
    def __iter__(cls) -> Any:
        return link_of(cls).request("apply", "iter", cls)

    def __len__(cls) -> Any:
        return link_of(cls).request("apply", "len", cls)

    def __getitem__(cls, key: Any) -> Any:
        return link_of(cls).request("apply", "getitem", cls, key)


class Proxy:
    """The base of every instance's proxy."""

    def __getattribute__(self, name: str) -> Any:
        kind = type(self)
        if name == "__class__":
            return real_class(kind) or kind
        link = link_of(kind)
        if name in OWN_ATTRIBUTES or name in ABSENT or link.busy:
            return object.__getattribute__(self, name)
        if name in ("__eq__", "__ne__") and link.is_suite:
            return object.__getattribute__(self, name)
        return signature_of(link, self) if name == "__signature__" else link.request("get", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in OWN_ATTRIBUTES:
            return super().__setattr__(name, value)
        link_of(type(self)).request("set", self, name, value)

    def __delattr__(self, name: str) -> None:
        link_of(type(self)).request("delete", self, name)

    def __dir__(self) -> Any:
        return link_of(type(self)).request("apply", "dir", self)

    def __copy__(self) -> Any:
        return link_of(type(self)).request("apply", "copy", self)

    def __deepcopy__(self, memo: Any) -> Any:
        return link_of(type(self)).request("apply", "deepcopy", self)

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError("an object of the other process cannot be pickled")


class Inherited:
    """A member of one of the other side's classes, as `super()` finds it in a subclass that the suite defines."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __set_name__(self, owner: type, name: str) -> None:
        self.owner = owner

    def __get__(self, instance: Any, kind: type) -> Any:
        if link_of(self.owner).busy:
            return None
        return link_of(self.owner).request("inherited", self.owner, self.name, instance, kind)


def special_method(name: str, made: list[type]) -> Any:
    def method(self: Any, /, *arguments: Any, **named: Any) -> Any:
        link = link_of(type(self))
        if not link.busy:
            return link.operate(self, made[0], name, arguments, named)
        # Keys that come in one dict or set are known to differ.
        return link.codec.references.hashes.get(id(self), 0) if name == "__hash__" else self is arguments[0]

    def awaited(self: Any) -> Any:
        yield from ()
        return link_of(type(self)).request("apply", "await", self)

    method.__name__ = name
    return awaited if name == "__await__" else method


def make_class(link: Link, module: str, name: str, doc: str | None, bases: list[type], names: dict[str, bool],
               real: type | None) -> type:
    made: list[type] = []
    namespace: dict[str, Any] = {key: Inherited(key) for key in names if not is_dunder(key)}
    namespace.update({key: special_method(key, made) if names[key] else None for key in SPECIAL & names.keys()})
    if link.is_suite and "__eq__" in namespace:
        namespace["__ne__"] = special_method("__ne__", made)
    if real is FunctionType:
        namespace["__get__"] = lambda self, instance, kind=None: (
            self if instance is None else MethodType(self, instance))
    namespace.update(__module__=module, __qualname__=name, __doc__=doc, __judge_link__=link, __judge_real__=real)
    # The root has these in any case, so that no comparison can fall to the other operand unchecked.
    if not bases:
        namespace.update({key: special_method(key, made) for key in ("__eq__", "__ne__", "__hash__")})
    if real is not None and (real in PLAIN_BASES or issubclass(real, BaseException)):
        bases = [*bases, real]
    made.append(ProxyClass(name.rpartition(".")[2], tuple(bases) or (Proxy,), namespace))
    if isinstance(real, ABCMeta):
        real.register(made[0])
    return made[0]


def make_subclass_there(kind: type, bases: tuple[type, ...], namespace: dict[str, Any],
                        options: dict[str, Any]) -> None:
    """A class that derives from one of the other side's is made there too, with methods that call back."""
    members: dict[str, Any] = {}
    for base in reversed(type.mro(kind)[1:]):
        if not isinstance(base, ProxyClass) and base is not Proxy and link_of(kind).is_private(base):
            members.update(vars(base))
    members.update(namespace)
    described: list[tuple[str, str, tuple[Any, ...]]] = []
    for name, member in members.items():
        if type(member) is property:
            described.append((name, "property", (member.fget, member.fset, member.fdel)))
        elif type(member) in (classmethod, staticmethod):
            described.append((name, type(member).__name__, (member.__func__,)))
        elif name not in dunders("classcell dict weakref orig_bases"):
            described.append((name, "", (member,)))
    link = link_of(kind)
    theirs = tuple(base for base in bases if isinstance(base, ProxyClass) or not link.is_private(base))
    number = link.request("subclass", kind.__name__, theirs, tuple(described), tuple(options.items()))
    references = link.codec.references
    references.classes[int(number)] = references.adopt(int(number), kind)


def make_instance(kind: Any, state: Any) -> Any:
    if not isinstance(kind, ProxyClass):
        raise ValueError("an object of one of this side's own classes")
    if not issubclass(kind, BaseException):
        base: Any = plain_base(kind) or object
        return base.__new__(kind, state) if base in FROZEN_BASES else base.__new__(kind)
    arguments, attributes = state
    real: Any = real_class(kind)
    if real is None:
        base = next(one for one in type.mro(kind) if one.__module__ == "builtins" and issubclass(one, BaseException)
                    and not isinstance(one, ProxyClass))
        error: Any = base.__new__(kind)
    else:
        try:
            error = real(*arguments)
            arguments = error.args if issubclass(real, OSError) else arguments
        except Exception:
            error = real.__new__(real)
        vars(error).update(item for item in attributes if not hasattr(real, item[0]))
        if issubclass(real, ImportError):
            error.name = dict(attributes).get("name")
    vars(BaseException)["args"].__set__(error, arguments)
    return error


def set_items(proxy: Any, items: Any) -> None:
    """Code in C reads the items of a list, dict or set without calling its methods."""
    base = plain_base(type(proxy))
    base.clear(proxy)
    (list.extend if base is list else base.update)(proxy, items)


def function_proxy(link: Link, name: str, qualified_name: str, doc: str | None) -> Any:
    def proxy(*arguments: Any, **named: Any) -> Any:
        return link.request("call", proxy, arguments, tuple(named.items()))

    proxy.__name__, proxy.__qualname__, proxy.__doc__ = name, qualified_name, doc
    return proxy


async def coroutine_proxy(link: Link, number: int) -> Any:
    """It runs to its end on the other side, in an event loop of its own."""
    return link.request("apply", "await", link.codec.references.theirs[number])


def signature_of(link: Link, target: Any) -> Any:
    import inspect

    parameters, returned = link.request("apply", "signature", target)
    return inspect.Signature([inspect.Parameter(name, kind, **dict(rest)) for name, kind, rest in parameters],
                             **dict(returned))
