"""Runs a suite's cases with unittest."""
from __future__ import annotations

import io
import os
import sys
import traceback
import unittest
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .suite import SuiteRun

RUNNER = os.path.dirname(__file__)


def describe(error: BaseException) -> str:
    """The traceback, without the frames of unittest and of this runner."""
    report = traceback.TracebackException.from_exception(error, limit=-40)
    part: traceback.TracebackException | None = report
    while part is not None:
        part.stack[:] = [frame for frame in part.stack if not frame.filename.startswith((RUNNER, "<frozen"))
                         and "/unittest/" not in frame.filename]
        part = part.__cause__ or part.__context__
    return "".join(report.format())


def cases_in(tests: Any) -> Iterator[unittest.TestCase]:
    for test in tests:
        if isinstance(test, unittest.TestSuite):
            yield from cases_in(test)
        else:
            yield test


def load_module(file: str) -> Any:
    """Imports the file as pytest would: as part of the packages around it, if it is in any."""
    folder, name = os.path.split(os.path.abspath(file[:-len(".py")]))
    while os.path.exists(folder + "/__init__.py"):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    if folder not in sys.path:
        sys.path.insert(0, folder)
    loaded = sys.modules.get(name)
    if loaded is not None and loaded.__file__ != os.path.abspath(file):  # two folders have a file of this name
        del sys.modules[name]
    return import_module(name)


def enable(test: Any) -> None:
    """Undoes @unittest.skip."""
    kind = type(test)
    kind.__unittest_skip__ = False
    method = getattr(kind, test._testMethodName, None)
    if getattr(method, "__unittest_skip__", False) and hasattr(method, "__wrapped__"):
        setattr(kind, test._testMethodName, method.__wrapped__)  # type: ignore[union-attr]


class Result(unittest.TestResult):
    """A case has passed only if unittest says so, and says nothing else of it."""

    def __init__(self, suite: SuiteRun, names: dict[int, tuple[str, str]], tests: list[unittest.TestCase]) -> None:
        super().__init__()
        self.suite, self.names, self.waiting = suite, names, {id(test): test for test in tests}
        self.outcomes: list[tuple[str, str]] = []
        self.printed = io.StringIO()
        self.last: unittest.TestCase | None = None

    def startTest(self, test: unittest.TestCase) -> None:
        self.last = test
        self.waiting.pop(id(test), None)
        name, file = self.names[id(test)]
        self.suite.reports.start(name, name, file)
        self.outcomes = []
        self.streams = sys.stdout, sys.stderr
        sys.stdout = sys.stderr = self.printed = io.StringIO()

    def stopTest(self, test: unittest.TestCase) -> None:
        sys.stdout, sys.stderr = self.streams
        faults = [outcome for outcome in self.outcomes if outcome[0] != "passed"]
        status = faults[0][0] if faults else "passed" if self.outcomes else "failed"
        self.suite.reports.end(status, "\n".join(message for _, message in faults[:5]), self.printed.getvalue())

    def add(self, test: Any, status: str, message: str) -> None:
        if self.suite.reports.current is not None:
            return self.outcomes.append((status, message))
        # A class's or a module's setup fails all its cases, and its teardown fails the last.
        step, _, owner = str(test).rstrip(")").partition(" (")
        touched = self.waiting.values() if step.startswith("setUp") else [self.last] if self.last else []
        for one in [one for one in touched if one.id().startswith(owner + ".")]:
            self.startTest(one)
            self.outcomes.append((status, message))
            self.stopTest(one)

    def add_error(self, test: Any, error: Any, heading: str = "") -> None:
        status = "failed" if issubclass(error[0], AssertionError) else "raised"
        trace = self.suite.submissions_trace(error[1])
        self.add(test, status, heading + describe(error[1]) + trace)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.add_error(test, err)

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.add_error(test, err)

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        if err is not None:
            self.add_error(test, err, f"In the subtest {subtest._subDescription()}:\n")

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.add(test, "passed", "")

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.add(test, "skipped", reason)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.add(test, "skipped", "It is expected to fail.")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.add(test, "skipped", "It is expected to fail.")


class FileOfCases(unittest.TestSuite):
    def _handleClassSetUp(self, test: unittest.TestCase, result: Any) -> None:
        if type(test) is not result._previousTestClass:
            result.suite.reports.report("scope", f"{result.names[id(test)][1]}::{type(test).__qualname__}::")
        super()._handleClassSetUp(test, result)  # type: ignore[misc]


def run_cases(suite: SuiteRun, flags: list[str]) -> None:
    files = suite.test_files()
    suite.offer_submission()
    tests = []
    names: dict[int, tuple[str, str]] = {}
    for file in files:
        suite.reports.load(file)
        try:
            found = list(cases_in(unittest.defaultTestLoader.loadTestsFromModule(load_module(file))))
        except BaseException as error:
            suite.report_broken(file, error, describe(error))
            continue
        for test in found:
            name = f"{file}::{type(test).__qualname__}::{test.id().rpartition(type(test).__qualname__ + '.')[2]}"
            if suite.reports.wants(name):
                names[id(test)] = name, file
                tests.append(test)
    if suite.include_disabled:
        for test in tests:
            enable(test)
    for file in files:
        own = [test for test in tests if names[id(test)][1] == file]
        if own:
            suite.reports.report("scope", file + "::")
            FileOfCases(own).run(Result(suite, names, own))
