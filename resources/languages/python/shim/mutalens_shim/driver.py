"""The pytest plugin that runs the tests which the engine asks for, and reports how each went."""

from __future__ import annotations

import contextlib
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Generator
from typing import Any

import pytest

from . import channel, options, runtime, switches
from .forkserver import ForkServer
from .leftovers import Leftovers
from .postponed import Postponed
from .shortcut import Shortcut
from .tracing import Tracing

_LONGEST_MESSAGE = 600
_clock = time.perf_counter


def _describe_error(error: Any) -> str:
    kind = type(error).__name__
    if kind == "MultipleDoctestFailures":
        return _describe_error(error.failures[0])
    if kind == "DocTestFailure":
        return f"{error.example.source.strip()}: expected {error.example.want.strip()}, got {error.got.strip()}"
    if kind == "UnexpectedException":
        return f"{error.example.source.strip()}: {error.exc_info[1]!r}"
    try:
        text = str(error)
    except Exception:
        text = ""
    return text if text.startswith("assert ") else f"{kind}: {text}".removesuffix(": ")


def _describe(failure: Any, style: object = None) -> str:
    """Stands in for pytest's own report, which reads and parses the source of every frame."""
    return _describe_error(failure.value)


def _last_lines(report: Any) -> str:
    lines = str(report.longrepr).strip().splitlines()
    return "\n".join([line[1:].strip() for line in lines if line.startswith("E ")] or lines[-3:])


class Driver:
    def __init__(self, server: ForkServer) -> None:
        self._server = server
        self._tracing = Tracing(server.request["probes"]) if server.request.get("probes") else None
        self._leftovers: Leftovers | None = None
        self._shortcut: Shortcut | None = None
        self._seconds = 0.0
        self._renamed: Counter[str] = Counter()
        self._shared_fixtures: list[object] = []
        self._fixture_state = ""
        self._is_observed = False
        self._outcome = ""
        self._message = ""
        self._load_failures: dict[str, str] = {}
        self._meter = self._new_meter()
        self._postponed: Postponed | None = None
        if isinstance(files := server.request.get("until"), list):
            self._postponed = Postponed(files, self._before_postponed, lambda: channel.send_last(event="too-late"))
        if self._tracing is None:
            switches.call_on_load(self._before_load)

    def run(self, arguments: list[str]) -> None:
        own = [
            "-p",
            "no:randomly",
            "-o",
            f"cache_dir={tempfile.gettempdir()}/pytest-cache",
            "--color=no",
            "--maxfail=0",
        ]
        plugins: list[object] = [plugin for plugin in (self, self._tracing, self._postponed) if plugin]
        try:
            code = pytest.main([*arguments, *own], plugins=plugins)
        finally:
            sys.stderr.flush()
        if self._tracing:
            self._tracing.report("shared")
            self._tracing.report_modules()
        channel.send_last(event="done", code=int(code))

    @property
    def _request(self) -> dict[str, Any]:
        return self._server.request

    def _new_meter(self, test: str = "") -> switches.Meter:
        budget = self._request.get("moreSteps", {}).get(test) or self._request.get("steps") or switches.UNLIMITED
        return switches.Meter(budget, lambda endless: channel.send_last(event="steps", budget=budget, endless=endless))

    def _before_load(self, file: int) -> None:
        if self._server.wants_to_stop_at(file):
            self._server.serve_stage()
            self._meter = self._new_meter()

    def _before_postponed(self) -> int:
        self._leftovers = Leftovers()
        self._server.serve_stage()
        self._meter = self._new_meter()
        return int(self._request["mutant"])

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(
        self, early_config: pytest.Config, args: list[str]
    ) -> Generator[None, None, None]:
        options.relax_arguments(early_config, args)
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport | None:
        """Leaves the files without a selected test unloaded."""
        selected = self._request.get("tests")
        if selected is None or not isinstance(collector, pytest.File) or isinstance(collector, pytest.Package):
            return None
        if any(name.startswith(collector.nodeid) for name in selected):
            return None
        return pytest.CollectReport(collector.nodeid, "passed", None, [])

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, name: str) -> list[pytest.Item] | None:
        """Makes no items for the functions and classes without a selected test."""
        selected = self._request.get("tests")
        return None if selected is None or any(f"::{name}" in test for test in selected) else []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._load_failures[report.nodeid] = _last_lines(report)
            if self._request["op"] == "run" and not self._request["keepGoing"]:
                self._report_load_failures()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        runtime.collect_garbage_as_usual()
        items = self._by_unique_name(session.items)
        load_steps = self._meter.steps()
        if self._request.get("shortcuts", True):
            self._shortcut = Shortcut(session, self._tracing.test_call if self._tracing else contextlib.nullcontext)
        if self._server.wants_to_stop_at("tests") or self._request.get("findChanges"):
            self._leftovers = Leftovers()
        if self._server.wants_to_stop_at("tests"):
            self._server.serve_stage()
        if self._request["op"] == "stage":
            channel.send_last(event="unforkable")
        if self._tracing:
            self._tracing.report("load")
        self._report_load_failures()
        self._run_tests(items, load_steps)
        session.testsfailed = 0  # Each failure has been reported; the exit code is for whatever else goes wrong.
        return True

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, Any, None]:
        outcome = yield
        if fixturedef.scope != "function" and self._request.get("observe") and outcome.excinfo is None:
            self._shared_fixtures.append(outcome.get_result())

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and self._outcome != "failed":
            self._outcome, self._message = "failed", str(report.longrepr)[:_LONGEST_MESSAGE]
        elif report.skipped and self._outcome == "passed" and not hasattr(report, "context"):
            self._outcome = "skipped"
        if not hasattr(report, "context"):
            self._seconds += report.duration
        if report.when == "call" and self._outcome != "failed":
            self._observe_fixtures()

    def _observe_fixtures(self) -> None:
        """Before the teardown, which comes early when the fixture's other tests are not selected."""
        if self._is_observed and self._leftovers:
            self._fixture_state = self._leftovers.describe(self._shared_fixtures)

    @staticmethod
    def _by_unique_name(items: list[pytest.Item]) -> dict[str, pytest.Item]:
        counts: Counter[str] = Counter()
        named = {}
        for item in items:
            counts[item.nodeid] += 1
            named[item.nodeid if counts[item.nodeid] == 1 else f"{item.nodeid} ({counts[item.nodeid]})"] = item
        return named

    def _report_load_failures(self) -> None:
        for name, message in self._load_failures.items():
            if name not in self._request["skip"]:
                channel.send(event="test", name=name, outcome="failed", message=message[:_LONGEST_MESSAGE])
                if not self._request["keepGoing"]:
                    channel.send_last(event="done", code=0)

    def _run_tests(self, items: dict[str, pytest.Item], load_steps: int) -> None:
        selected, skipped = self._request["tests"], set(self._request["skip"])
        names = [name for name in items if name not in skipped] if selected is None else selected
        if not all(name in items for name in names):
            channel.send_last(event="unknown-test")
        observed = set(self._request["observe"])
        left = ""
        if self._postponed and self._leftovers and -1 in observed:
            left = self._leftovers.fingerprint(self._postponed.names)
        channel.send(event="loaded", steps=load_steps, leftovers=left)
        # A mutant can change the id of a parametrised test that is left out. Its failure under the new id is no kill.
        self._renamed = Counter(name.partition("[")[0] for name in skipped if name not in items)
        for index, name in enumerate(names):
            self._is_observed = index in observed
            self._run_test(name, items[name], items[names[index + 1]] if index + 1 < len(names) else None)
            if self._outcome == "failed" and not self._request["keepGoing"]:
                channel.send_last(event="done", code=0)
        if selected is not None:
            channel.send_last(event="done", code=0)
        if self._shortcut:
            self._shortcut.step_aside()

    def _run_test(self, name: str, item: pytest.Item, following: pytest.Item | None) -> None:
        channel.send(event="start", name=name)
        self._outcome, self._message, self._fixture_state, self._seconds = "passed", "", "", 0.0
        meter = self._new_meter(name)
        if self._shortcut and self._request["shortcuts"] and self._shortcut.can_run(item):
            self._take_shortcut(self._shortcut, item, following)
        else:
            if self._shortcut:
                self._shortcut.step_aside()
            vars(item).update(repr_failure=_describe, _repr_failure_py=_describe)
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
        if self._tracing:
            self._tracing.report("test")
        if self._outcome == "failed" and "[" in name and self._renamed[name.partition("[")[0]]:
            self._renamed[name.partition("[")[0]] -= 1
            self._outcome = "skipped"
        is_observed = self._is_observed and self._outcome != "failed"
        channel.send(
            event="test",
            name=name,
            outcome=self._outcome,
            message=self._message,
            seconds=self._seconds,
            steps=meter.steps(),
            changed=self._leftovers.take_changed_names() if self._leftovers and self._request["findChanges"] else [],
            usedMutant=meter.was_mutant_used(),
            leftovers=self._leftovers.fingerprint(self._fixture_state) if is_observed and self._leftovers else "",
        )

    def _take_shortcut(self, shortcut: Shortcut, item: pytest.Item, following: pytest.Item | None) -> None:
        started = _clock()
        outcome, error = shortcut.run(
            item, following, self._observe_fixtures, self._request["keepGoing"] or bool(self._renamed)
        )
        self._seconds = _clock() - started
        if self._outcome != "failed":  # A subtest reports through the hook.
            self._outcome = outcome
        if error is not None:
            self._message = _describe_error(error)[:_LONGEST_MESSAGE]


def run_pytest(server: ForkServer) -> None:
    sys.argv[0] = os.path.join(os.path.dirname(pytest.__file__), "__main__.py")
    try:
        Driver(server).run(sys.argv[1:])
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)
