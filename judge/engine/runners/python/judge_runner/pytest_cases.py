"""Runs a suite's cases with pytest."""
from __future__ import annotations

import os
import sys
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from .suite import SuiteRun


def hide_runners_frames() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("judge_runner."):
            vars(module)["__tracebackhide__"] = True


def first_cause(error: BaseException) -> BaseException:
    """pytest wraps a failed import in an error of its own."""
    while type(error).__module__.startswith("_pytest") and (cause := error.__cause__ or error.__context__):
        error = cause
    return error


class Plugin:
    """A case has passed only if its setup, its call and its teardown all did."""

    def __init__(self, suite: SuiteRun) -> None:
        self.suite, self.reports = suite, suite.reports
        self.outcomes: list[tuple[str, str]] = []
        self.printed = ""
        self.has_collected = False

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
    def pytest_load_initial_conftests(self) -> Generator[None, Any, None]:
        self.suite.offer_submission()
        outcome = yield
        if outcome.excinfo is not None:
            error = first_cause(outcome.excinfo[1])
            self.suite.report_broken("", error, f"conftest.py: {error!r}")
            self.reports.report("done")
            os._exit(0)

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        if isinstance(collector, pytest.Module):
            self.reports.load(collector.nodeid)
        yield

    def pytest_exception_interact(self, node: Any, call: pytest.CallInfo[Any], report: Any) -> None:
        if call.when == "collect" and call.excinfo is not None:
            file = node.nodeid.partition("::")[0]
            self.suite.report_broken(file if file.endswith(".py") else "", first_cause(call.excinfo.value),
                                     str(report.longrepr))

    @pytest.hookimpl(trylast=True)  # type: ignore[misc]
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        self.has_collected = True
        items[:] = [item for item in items if self.reports.wants(item.nodeid)]
        for item in items if self.suite.include_disabled else []:
            for node in item.listchain():
                node.own_markers[:] = [marker for marker in node.own_markers if marker.name != "skip"]
        self.reports.load("")

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.outcomes, self.printed = [], ""
        self.reports.start(nodeid, nodeid, nodeid.partition("::")[0])

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore[misc]
    def pytest_runtest_makereport(self, call: pytest.CallInfo[Any]) -> Generator[None, Any, None]:
        report = (yield).get_result()
        error = call.excinfo.value if call.excinfo is not None else None
        self.printed = report.capstdout + report.capstderr
        if report.skipped or hasattr(report, "wasxfail"):
            reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else "It is expected to fail."
            self.outcomes.append(("skipped", reason))
        elif report.failed:
            status = "failed" if error is None or isinstance(error,
                                                             (AssertionError, pytest.fail.Exception)) else "raised"
            self.outcomes.append((status, report.longreprtext + self.suite.submissions_trace(error)))
        elif report.when == "call":
            self.outcomes.append(("passed", ""))

    def pytest_runtest_logfinish(self) -> None:
        faults = [outcome for outcome in self.outcomes if outcome[0] != "passed"]
        status = faults[0][0] if faults else "passed" if self.outcomes else "failed"
        self.reports.end(status, "\n".join(message for _, message in faults), self.printed)


def run_cases(suite: SuiteRun, flags: list[str]) -> None:
    hide_runners_frames()
    plugin = Plugin(suite)
    files = suite.test_files()
    if not files:
        return
    options = ["--rootdir=.", "--capture=sys", "--tb=short", "--continue-on-collection-errors", "--no-header",
               "--no-summary", "-o", "addopts=", f"--basetemp={os.getcwd()}/.pytest-tmp"]
    for unused in ("cacheprovider", "stepwise", "faulthandler", "doctest", "junitxml", "pastebin"):
        options += ["-p", f"no:{unused}"]
    # pytest's own account of the run is not wanted.
    sys.stdout = open(os.devnull, "w")
    try:
        status = pytest.main([*options, *flags, *files], plugins=[plugin])
    except SystemExit as error:  # pytest does not catch this while it collects
        suite.report_broken(suite.reports.loading, error, repr(error))
        os._exit(0)
    if not plugin.has_collected or status in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.INTERRUPTED):
        os._exit(int(status))
