"""The suite's side of the link, and the modules that it imports in place of the submission's."""
from __future__ import annotations

import builtins
import os
import sys
import warnings
from importlib.machinery import ModuleSpec
from types import ModuleType

from . import proxies
from .link import Link
from .operators import Operators
from .reports import Reports
from .submission_files import top_modules
from .surroundings import SuiteSurroundings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

GUARDED = proxies.ORDER | proxies.ARITHMETIC | proxies.dunders("eq ne contains")
IMPORT_ATTRIBUTES = proxies.dunders("spec loader name package class")
FRAMEWORK_HOOKS = ("pytest", "test", "setup", "teardown", "load_tests")


class SuiteLink(Link):
    is_suite = True
    prefix = b">"
    surroundings: SuiteSurroundings

    def __init__(self, reports: Reports, operators: list[str]) -> None:
        super().__init__(reports.incoming, reports.outgoing, SuiteSurroundings())
        self.reports = reports
        self.operators = Operators(self, operators, learning=not reports.only)
        self.last_raised: tuple[BaseException | None, str] = (None, "")  # with the submission's traceback
        self.has_seen_values = False  # until then, nothing that the submission says can give a secret away
        self.is_greeted = False

    def request(self, operation: str, *arguments: Any) -> Any:
        if not self.is_greeted:
            self.is_greeted = True
            settings, self.surroundings.settings = self.surroundings.settings, (os.getcwd(), tuple(sys.argv))
            root = super().request("root")
            self.other_root = root if type(root) is str and root != self.surroundings.root else ""
            self.surroundings.settings = settings
        self.has_seen_values |= operation not in ("import", "get", "names")
        try:
            return super().request(operation, *arguments)
        finally:
            while self.surroundings.warnings:
                category, text = self.surroundings.warnings.pop(0)
                warnings.warn(text, category, stacklevel=3)

    def operate(self, proxy: Any, owner: type, name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        if name in GUARDED:
            return self.operators.apply(proxy, owner, name, arguments)
        return self.request("special", proxy, owner, name, arguments, tuple(named.items()))

    def raised(self, value: Any) -> BaseException:
        error = super().raised(value)
        self.last_raised = error, value[2] if type(value[2]) is str else ""
        return error

    def is_private(self, value: Any) -> bool:
        module = sys.modules.get(str(getattr(value, "__module__", "")))
        file = getattr(module, "__file__", None) if type(module) is ModuleType else None
        return str(file).startswith(self.surroundings.root + "/")

    def give_up(self, error: Exception) -> NoReturn:
        self.reports.abandon(f"A value cannot cross to or from the submission: {type(error).__name__}: {error}")


class RemoteModule(ModuleType):
    def __getattribute__(self, name: str) -> Any:
        own = object.__getattribute__(self, "__dict__")
        if name in IMPORT_ATTRIBUTES or "remote" not in own or own["finder"].link.busy:
            return super().__getattribute__(name)
        if name == "__path__" and hasattr(own["remote"], name):
            return []  # it is a package, but its folders are not the suite's to search
        if name == "__all__":
            return own["finder"].exported_names(self.__name__, own["remote"], sys._getframe(1).f_globals)
        return getattr(own["remote"], name)

    def __setattr__(self, name: str, value: Any) -> None:
        own = object.__getattribute__(self, "__dict__")
        if name in IMPORT_ATTRIBUTES or "remote" not in own:
            return super().__setattr__(name, value)
        setattr(own["remote"], name, value)

    def __delattr__(self, name: str) -> None:
        delattr(object.__getattribute__(self, "__dict__")["remote"], name)

    def __dir__(self) -> Any:
        return dir(object.__getattribute__(self, "__dict__")["remote"])


class RemoteFinder:
    """Finds and loads the modules that a submission provides."""

    def __init__(self, link: SuiteLink, provides: list[str]) -> None:
        self.link, self.provides = link, provides
        self.modules = top_modules(provides)
        self.loaded: dict[str, RemoteModule] = {}

    def install(self) -> None:
        for name in [name for name in sys.modules if name.partition(".")[0] in self.modules]:
            del sys.modules[name]
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.modules:
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> RemoteModule:
        return RemoteModule(spec.name)

    def exec_module(self, module: RemoteModule) -> None:
        name = module.__name__
        remote = self.link.request("import", name, name in self.loaded)
        self.loaded[name] = module
        object.__getattribute__(module, "__dict__").update(remote=remote, finder=self)
        numbers = self.link.codec.references.their_numbers
        if id(remote) in numbers:
            numbers[id(module)] = numbers[id(remote)]
            self.link.codec.references.kept.append(module)

    def exported_names(self, module: str, remote: Any, importer: dict[str, Any]) -> list[str]:
        """`import *` must not replace the suite's `pytest` or `range`, unless the solution has that name too."""
        def is_suites(name: str) -> bool:
            return (hasattr(builtins, name) or name.lower().startswith(FRAMEWORK_HOOKS)
                    or (name in importer and not proxies.is_proxy(importer[name])))

        names = [name for name in self.link.request("names", remote) if type(name) is str]
        return [name for name in names if f"{module}.{name}" in self.provides or not is_suites(name)]
