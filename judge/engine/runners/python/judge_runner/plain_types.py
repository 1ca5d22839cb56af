"""The immutable types of the standard library that cross by value, each as the arguments that make it again."""
from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CLOCK = ("hour", "minute", "second", "microsecond", "tzinfo")


def attributes(*names: str) -> Callable[[Any], tuple[Any, ...]]:
    return lambda value: tuple(getattr(value, name) for name in names)


def as_text(value: Any) -> tuple[str]:
    return (str(value),)


PARTS: dict[str, Callable[[Any], tuple[Any, ...]]] = {
    "builtins.complex": attributes("real", "imag"),
    "builtins.range": attributes("start", "stop", "step"),
    "builtins.slice": attributes("start", "stop", "step"),
    "datetime.date": attributes("year", "month", "day"),
    "datetime.time": attributes(*CLOCK),
    "datetime.datetime": attributes("year", "month", "day", *CLOCK),
    "datetime.timedelta": attributes("days", "seconds", "microseconds"),
    "datetime.timezone": lambda zone: tuple(zone.__getinitargs__()),
    "decimal.Decimal": as_text,
    "fractions.Fraction": attributes("numerator", "denominator"),
    "pathlib.PosixPath": as_text,
    "pathlib.PurePosixPath": as_text,
    "re.Pattern": attributes("pattern", "flags"),
    "uuid.UUID": as_text,
}


def plain_name(kind: type) -> str | None:
    """The key in PARTS, if the type has one."""
    module = str(kind.__module__).partition(".")[0]
    name = f"{module}.{kind.__name__}"
    return name if name in PARTS and getattr(sys.modules.get(module), kind.__name__, None) is kind else None


def make_plain(name: str, parts: list[Any]) -> Any:
    if name not in PARTS:
        raise ValueError(f"{name} is not a plain type")
    module, _, kind = name.partition(".")
    return getattr(__import__(module), "compile" if module == "re" else kind)(*parts)
