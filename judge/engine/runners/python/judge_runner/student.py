"""The student's process: it imports the submission's modules when asked, and answers until the suite is done."""
from __future__ import annotations

import os
import sys
import types

from .link import Link
from .operations import Operations
from .submission_files import put_on_path, trace_in
from .surroundings import StudentSurroundings, SuitesInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class StudentOperations(Operations):
    def do_root(self) -> str:
        return self.link.surroundings.root

    def do_import(self, name: str, again: bool) -> Any:
        if again:
            sys.modules.pop(name, None)
        __import__(name)
        return sys.modules[name]

    def do_names(self, module: types.ModuleType) -> tuple[str, ...]:
        """What `from module import *` gives."""
        return tuple(getattr(module, "__all__", None) or (name for name in vars(module) if not name.startswith("_")))

    def do_subclass(self, name: str, bases: tuple[type, ...], members: Any, options: Any) -> int:
        kinds: dict[str, Any] = {"": lambda member: member, "property": property, "classmethod": classmethod,
                                 "staticmethod": staticmethod}

        def fill(namespace: dict[str, Any]) -> None:
            for key, kind, parts in members:
                namespace[key] = kinds[kind](*parts)

        references = self.link.codec.references
        made = types.new_class(name, bases, dict(options), fill)
        return references.own_numbers.get(id(made)) or references.number(made)


class StudentLink(Link):
    def __init__(self) -> None:
        super().__init__(open(3, "rb"), open(4, "wb"), StudentSurroundings())
        self.operations = StudentOperations(self)
        self.folder = os.path.normpath(self.surroundings.root + "/../program")

    def is_private(self, value: Any) -> bool:
        module = sys.modules.get(str(value.__module__))
        return module is None or str(getattr(module, "__file__", "")).startswith(self.folder + "/")

    def trace_of(self, error: BaseException) -> str:
        return trace_in(self.folder, error)

    def give_up(self, error: Exception) -> NoReturn:
        os.write(2, f"A value cannot cross to or from the suite: {error!r}\n".encode())
        os._exit(1)


def serve(provides: list[str]) -> None:
    link = StudentLink()
    sys.stdin = SuitesInput(link.request)  # type: ignore[assignment]
    del sys.path[0]
    if "JUDGE_HOST_PACKAGES" not in os.environ:
        sys.path[:] = [path for path in sys.path if "-packages/" not in path + "/"]
    put_on_path(link.folder, provides, 0)
    link.lock.acquire()
    while True:
        _, request = link.receive()
        link.lock.release()  # the submission's threads may call back while it works
        answer = link.answer(request)
        del request
        link.lock.acquire()
        link.send(*answer, whole=True)
        del answer
