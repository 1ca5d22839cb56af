"""The suite's process: it makes the submission importable, and has the framework run the cases."""
from __future__ import annotations

import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

from .remote_modules import RemoteFinder, SuiteLink
from .reports import Reports
from .submission_files import put_on_path, top_modules, trace_in


class SuiteRun:
    """What the two frameworks' runners share."""

    def __init__(self, provides: list[str], options: list[str]) -> None:
        self.reports = Reports()
        self.provides = provides
        self.include_disabled = "include-disabled" in options
        self.link = None if "same-process" in options else SuiteLink(self.reports, options)
        self.program = os.path.normpath(self.reports.root + "/../program")

    def offer_submission(self) -> None:
        """Called once the framework has imported all that it needs, which a submission's modules must not replace."""
        self.reports.load("")
        if self.link is not None:
            RemoteFinder(self.link, self.provides).install()
        else:
            put_on_path(self.program, self.provides, len(sys.path))
            sys.meta_path.insert(0, ProvidedFirst(self))

    def test_files(self) -> list[str]:
        if self.reports.only:
            return list(dict.fromkeys(self.reports.files.values()))
        found = []
        for folder, _, names in sorted(os.walk(".")):
            for path in sorted(os.path.normpath(f"{folder}/{name}") for name in names if name.endswith(".py")):
                with open(path, "rb") as file:
                    text = file.read()
                if (b"def test" in text or b"TestCase" in text) and not path.endswith(("conftest.py", "__init__.py")):
                    found.append(path)
        return [path for path in found if self.reports.wants(path)]

    def submissions_trace(self, error: BaseException | None) -> str:
        """Where in the submission the error arose, which the suite's own traceback cannot show."""
        if self.link is None or error is None or self.link.last_raised[0] is not error or not self.link.last_raised[1]:
            return ""
        return "\nIn the submission:\n" + self.link.last_raised[1]

    def report_broken(self, file: str, error: BaseException, details: str) -> None:
        """Students are told why a file cannot be imported, unless the submission may know a secret by then."""
        trace = trace_in(self.program,
                         error) if self.link is None else self.submissions_trace(error).partition(":\n")[2]
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        is_missing_name = type(error) is ImportError and text.startswith("cannot import name") and not trace
        if is_missing_name:
            text = text.partition(" (")[0]
        if isinstance(error, SystemExit):
            text = "it exits as it is imported. Put the main program under `if __name__ == \"__main__\":`"
        elif isinstance(error, (EOFError, OSError)) and "input(" in trace:
            text = "it reads input as it is imported. Put the main program under `if __name__ == \"__main__\":`"
        if self.link is None:
            is_public = "in <module>" in trace or isinstance(error, (ImportError, SyntaxError))
        else:
            is_public = not self.link.has_seen_values and (
                self.link.last_raised[0] is error or isinstance(error, ImportError))
        shown = f"{trace}{type(error).__name__}: {text}" if is_public else ""
        self.reports.broken(file, shown, details + self.submissions_trace(error))


class ProvidedFirst:
    """In one process, finds the provided modules in the submission. Its other files replace no library's."""

    def __init__(self, suite: SuiteRun) -> None:
        self.modules = top_modules(suite.provides)
        self.places = [place for place in sys.path if place.startswith(suite.program)]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self.places) if name in self.modules else None


def run(framework: str, provides: list[str], options: list[str], flags: list[str]) -> None:
    sys.path[0] = os.getcwd()
    del sys.argv[1:]
    suite = SuiteRun(provides, options)
    import_module(f"judge_runner.{framework}_cases").run_cases(suite, flags)
    suite.reports.report("done", " ".join(sorted(suite.link.operators.needed)) if suite.link is not None else "")
    os._exit(0)
